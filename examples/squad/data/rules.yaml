tags:
  - State.Stunned
  - State.Taunting
  - Effect.Attack
  - Effect.FollowUp
  - Effect.Buff
  - Effect.Debuff
  - Role.Tank
  - Role.Healer
  - Role.Mage
  - Role.Striker
  - Role.Support
  - Monster.Minion
  - Monster.Boss

attributes:
  MaxHealth: {title: 生命上限, round: floor}
  Health: {title: 生命, pool: MaxHealth}
  Attack: {title: 攻击}
  Defense: {title: 防御, min: 0}
  Speed: {title: 速度, description: At 100 a unit has a turn in every 100 units of time.}
  CritChance: {title: 暴击率, default: 5%, min: 0, max: 1}
  Aggro: {title: 仇恨, default: 100, description: The weight with which monsters pick their target.}
  MaxEnergy: {title: 能量上限, default: 100}
  Energy: {title: 能量, pool: MaxEnergy, default: 40, description: Pays for a hero's ultimate.}
  MaxSkillPoints: {title: 战技点上限, default: 5}
  SkillPoints:
    title: 战技点
    description: The whole team shares them. An attack earns one, and a skill spends one.
    pool: MaxSkillPoints
    default: 3
    shared: true
  Power:
    title: 战力
    description: The rating that players see. It plays no part in a fight.
    default: (MaxHealth / 5 + 4 * Attack * (1 + CritChance / 2) + 2 * Defense) * Speed / 100
    round: floor

magnitudes:
  Mitigation:
    description: The share of damage that passes the target's defence.
    formula: scale = 200 + 10 * source.level; scale / (scale + target.Defense)

damage_types:
  direct:
    formula: amount * Mitigation * if(chance(source.CritChance), 1.5, 1)
  over_time:
    formula: amount * Mitigation

profiles:
  Hero: {max_level: 60, points_per_level: 0, initial_effects: [Charging]}
  Monster: {max_level: 100, points_per_level: 0}
  Account: {xp_to_next: Experience, points_per_level: 0}

units:
  Dummy: {title: 木桩, stats: {MaxHealth: 10000, Defense: 100}, immortal: true}

scenarios:
  Arena:
    description: Four heroes against four others.
    duration: 5000
    attackers: [Warden@40, Archer@40, Pyromancer@40, Priest@40]
    defenders: [Duelist@40, Summoner@40, Poisoner@40, Herbalist@40]
