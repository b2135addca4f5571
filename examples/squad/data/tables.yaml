# The columns of the game's own tables. Their rows are in the workbooks.
types:
  Goods: {type: record, sep: ":", columns: {item: {type: ref, to: items}, count: {type: int, min: 1}}}
  Spawn: {type: record, sep: "@", columns: {unit: {type: ref, to: units}, level: {type: int, min: 1}}}

tables:
  Stages:
    key: id
    columns:
      id: int
      title: string
      level: {type: int, min: 1, max: 60, description: The player's level at which it opens.}
      weapon_level: {type: int, min: 1, max: 16, description: The level of the recommended weapons.}
      waves: {type: Spawn, list: 2, sep: ["|", ","]}
      first_clear: &goods {type: Goods, list: true, sep: ";"}
      xp: {type: int, description: The experience from one sweep.}
      rewards: *goods
  Enhancement:
    key: plus
    columns:
      plus: {type: int, min: 0, max: 15}
      success: {type: float, min: 0, max: 1}
      levels_lost: {type: int, min: 0, description: What a failure takes away.}
      cost: *goods
    checks: [levels_lost <= plus]
  Shop:
    key: id
    columns:
      id: string
      title: string
      goods: *goods
      price: *goods
      weekly_limit: {type: int, min: 1}
  Rules:
    single: true
    columns:
      max_stamina: int
      daily_stamina: int
      challenge_stamina: int
      sweep_stamina: int
      pull_price: int
      daily_rewards: *goods
      weekly_rewards: *goods
      card_rewards: *goods
      card_stamina: int
