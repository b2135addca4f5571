gasctl: 1
attributes:
  MaxHealth: {}
  Health: {pool: MaxHealth}
  Attack: {default: 10}
  Resistance: {default: 90%, max: 75%}
  Speed: {default: 700, min: 0, max: 500}
  Armor: {default: -5, min: 0}
  fire: {}
  fire-res: {}
  Warded: {default: fire-res} # unknown-name at fire-res
curves: {ByLevel: {values: [100]}}
magnitudes: {Divided: 100/10/2, Subtracted: 1000-10-5, Bracketed: (3)}
damage_types: {scaled: {formula: amount * ByLevel(source.level)}}
effects:
  Share: {damage: 120%, damage_type: scaled}
  Ranged: {damage: source.Attack + 10-20} # number-shorthand at 10-20
  Worn: {duration: infinite, add: {Attack: 1}}
  Scripted: {duration: infinite, add: {Attack: 1}}
  Measured: {duration: infinite, add: {Attack: 1}}
  Removed: {duration: infinite, add: {Attack: 1}}
profiles: {Boss: {initial_effects: [Worn, Scripted, Measured, Removed]}}
units:
  Caster: {stats: {Attack: 5}}
  Hollow: {stats: {Attack: 5}}
  Dummy: {stats: {MaxHealth: 100}}
items: {Axe: {}, Bow: {}}
loot:
  Shares: {entries: [{item: Axe, weight: 30%}, {item: Bow, weight: 10%}]} # percent-weights at 30%
scenarios:
  Duel: {attackers: [Hollow], defenders: [Dummy+Worn], script: [{at: 1, apply: Scripted}, {at: 2, remove: Removed}]}
targets:
  Strong: {unit: Dummy+Measured, expect: {Attack: 1..}}
