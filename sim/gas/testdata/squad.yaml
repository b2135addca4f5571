# Four against four under a gauge, with the usual parts of a squad game's kits.
gasctl: 1
turns: {order: gauge, speed: Speed, distance: 10000}
blocks_abilities: [Frozen]
tags: [Frozen, Crit]
attributes:
  MaxHealth: {default: 4000}
  Health: {pool: MaxHealth}
  MaxEnergy: {default: 100}
  Energy: {pool: MaxEnergy, default: 30}
  Attack: {default: 300}
  Defense: {default: 400}
  CritRate: {default: 25%}
  Speed: {default: 100}
damage_types:
  physical: {formula: amount * 1000 / (1000 + target.Defense)}
effects:
  Hit:
    params: {ratio: 1}
    let: {crit: chance(source.CritRate)}
    tags_if: {Crit: crit}
    damage: "source.Attack * ratio * if(crit, 1.5, 1)"
    damage_type: physical
  Charge: {add: {Energy: 25}}
  Burn: {duration: 2, period: 1, damage: 20% * on_apply(source.Attack), stacking: {limit: 3}}
  Freeze: {duration: 1, chance: 40%, grants: [Frozen]}
  Rally: {duration: 2, counts_at: source_start, percent: {Attack: 20%, Speed: 10%}, stacking: {limit: 1}}
  Shield: {duration: 2, absorb: 50% * source.Defense}
  Mend: {heal: 10% * source.MaxHealth}
  Push: {advance: 25%}
  Again: {extra_turns: 1}
  Counter: {duration: infinite, triggers: [{when: damage_taken, cooldown: 1, effect: Hit, with: {ratio: 0.5}}]}
  Thrill: {duration: infinite, triggers: [{when: kill, effect: Again, to: self}, {when: turn_start, effect: Charge, chance: 20%}]}
abilities:
  Attack: {effects: [Hit, {effect: Charge, to: self}]}
  Ignite: {cooldown: 2, effects: [{effect: Hit, to: enemies, with: {ratio: 0.6}}, Burn, {effect: Charge, to: self}]}
  Frost: {cooldown: 3, effects: [Hit, Freeze]}
  Guard: {action: free, cooldown: 4, target: weakest_ally, effects: [Shield]}
  Song: {cooldown: 3, target: self, effects: [{effect: Rally, to: allies}, Push]}
  Heal: {cooldown: 2, target: weakest_ally, effects: [Mend]}
  Storm: {action: any_time, cost: {Energy: 100}, effects: [{effect: Hit, to: enemies, with: {ratio: 1.2}}]}
  Execute: {action: any_time, cost: {Energy: 100}, target: weakest_enemy, effects: [{effect: Hit, with: {ratio: 3}}]}
  Countering: {passive: true, effects: [Counter]}
  Hunting: {passive: true, effects: [Thrill]}
units:
  Tank: {stats: {MaxHealth: 6000, Defense: 800, Speed: 95}, abilities: [Countering, Storm, Guard, Frost, Attack]}
  Hunter: {stats: {Attack: 450, Speed: 125}, abilities: [Hunting, Execute, Attack]}
  Mage: {stats: {Attack: 400, Speed: 105}, abilities: [Storm, Ignite, Attack]}
  Bard:
    stats: {Speed: 115}
    abilities: [Storm, Heal, Song, Attack]
    rotation: [Storm, {ability: Heal, if: target.Health < 50% * target.MaxHealth}, Song, Attack]
scenarios:
  Squads: {attackers: [Tank, Hunter, Mage, Bard], defenders: [Tank, Hunter, Mage, Bard]}
