# A game that uses as much of the model as it can.
gasctl: 1
name: arena
blocks_abilities: [State.Stunned]
slots: {weapon: 1}
tags: [State.Stunned, State.Burning, Effect.Fire, Hit.Crit, Health.Full, Item.Sword]
attributes:
  Vigor: {default: 10, min: 0, max: 99}
  Attack: {default: 20}
  Armor: {default: 5}
  MaxHealth: {default: 80 + 2.5 * Vigor + 10 * level, round: floor}
  Health: {pool: MaxHealth, full_tag: Health.Full}
  MaxMana: {default: 100}
  Mana: {pool: MaxMana, on_max_change: clamp}
curves:
  Experience: {values: [0, 10, 30]}
  Ease: {interp: cubic, after: ping_pong, keys: {0: {value: 0, out: 2, out_weight: 0.5}, 3: 9}}
magnitudes:
  Mitigate: {params: [raw, armor], formula: raw * 100 / (100 + armor)}
damage_types:
  physical:
    formula: Mitigate(amount, target.Armor) * if(is(Effect.Fire), 2, 1)
heal_types:
  normal: {formula: amount * 90%}
effects:
  Strike:
    let:
      crit: chance(30%)
    damage: |
      kind = Kinds(randint(1, 2)).kind
      bonus_damage = Odds(kind, 1).factor ?? 1
      source.Attack * if(crit, 2, 1) * bonus_damage + sum(i, 1, 3, i + 1d4)
    damage_type: physical
    tags_if: {Hit.Crit: crit}
    xp: 4
    then:
      - {effect: Rage, to: self, if: crit}
      - {effect: Drain, to: self, with: {part: dealt * 15%}}
  Drain: {params: {part: 0}, heal: part, heal_type: normal, cooldowns: {Fireball: -1}}
  Rage:
    duration: 3
    stacking: {by: target, limit: 3, expire: one, on_full: [Shield]}
    percent: {Attack: 20%}
    add: {Vigor: on_apply(target.Armor)}
  Shield: {duration: 2, absorb: 10 + base(source.Attack), immune_to: [Effect.Fire], on_expire: [Drain]}
  Burn:
    tags: [Effect.Fire]
    grants: [State.Burning]
    duration: 4
    period: 1
    paused_by: [Health.Full]
    damage: Ease(rank) + 5% * on_create(source.Attack) + stack_count(target, Rage) + remaining(target, Shield)
  Stun: {duration: 0.5, chance: 20%, grants: [State.Stunned], removes: [State.Burning]}
  Thorns:
    duration: infinite
    triggers: [{when: damage_taken, tags: [Hit.Crit], effect: Burn, cooldown: 1}]
  Dead: {duration: infinite, add: {Armor: 1}}
abilities:
  Attack: {cooldown: 1, effects: [Strike, Stun]}
  Fireball: {cost: {Mana: 30}, cooldown: 4, cast_time: 0.5, delay: 0.3, max_rank: 3, effects: [Burn]}
  Spikes: {passive: true, effects: [Thorns]}
profiles:
  Hero: {total_xp: Experience, death_effect: Dead, abilities: [Attack]}
units:
  Mage:
    profile: Hero
    growth: {Vigor: 2}
    learn: [Fireball, Fireball]
    rotation: [{ability: Fireball, if: "not has(target, State.Burning) and cooldown(Attack) < time"}, Attack]
  Knight: {profile: Hero, stats: {Armor: 20 + level}, abilities: [Spikes]}
items:
  Sword: {slot: weapon, shape: ["XX", "X."], tags: [Item.Sword], add: {Attack: "randint(5, 15) + item_level"}, effects: [Thorns]}
affixes:
  Keen:
    kind: prefix
    weight: 1 + item_level
    if: has(item, Item.Sword)
    let: {size: "randint(1, 3)", part: size * source.Vigor}
    add: {Attack: part + 1d4}
  OfSpikes: {kind: suffix, group: spikes, requires: [Item.Sword], effects: [{effect: Thorns, rank: 1d2}]}
rarities:
  Magic: {counts: [{prefixes: 1, suffixes: 1, weight: item_level}, {prefixes: 1}]}
containers:
  Bag: {size: 4x3}
loot:
  Arms: {entries: [{item: Sword, weight: level, rarity: {Magic: 2}}]}
  Chest:
    params: {luck: 1}
    always: [{item: Sword, if: chance(50%)}]
    picks: 1d2
    nothing: 1 / luck
    entries: [{loot: Arms, weight: 3 * luck, count: 1d2}]
tables:
  Kinds:
    key: id
    columns: {id: int, kind: {type: enum, values: [slash, pierce]}, drop: {type: ref, to: items, optional: true}}
    rows: [{id: 1, kind: slash, drop: Sword}, {id: 2, kind: pierce}]
  Odds:
    key: [kind, against]
    columns:
      kind: string
      against: {type: ref, to: Kinds}
      factor: float
      cost: {type: record, optional: true, columns: {item: {type: ref, to: items}, note: string}}
    rows: [{kind: slash, against: 1, factor: 1.5, cost: {item: Sword}}, {kind: slash, against: 2, factor: 1}]
