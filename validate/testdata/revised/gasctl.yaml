gasctl: 1
slots: {hand: 1}
attributes:
  MaxHealth: {default: 100, min: 1}
  Health: {pool: MaxHealth}
  Attack: {default: 10, max: 50}
  Pace: {default: 1 / (Slope(level) - 2)}
curves:
  Gap: {keys: {1: 0, 3: 1}}
  Slope: {formula: Gap(x), range: 1..3}
  Xp: {values: [0, 10, 30]}
magnitudes:
  Least: 1
  Swing: {attribute: Attack, coefficient: 1.5}
tables:
  Spoils: {key: id, columns: {id: int, gold: int}, rows: [{id: 1, gold: 1}], checks: [gold >= Least]}
effects:
  Train: {add: {Attack: 10% * target.Attack}}
  Drain: {add: {Health: -5}}
  Burn: {params: {heat: 1}, duration: 3, period: 1, damage: heat * Swing}
  Blaze: {extends: Burn, duration: 6, chance: 50%}
  Vim: {duration: infinite, params: {k: 1}, percent: {MaxHealth: 10% / k}}
abilities:
  Sap: {cooldown: 1, max_rank: 2, effects: [Drain, {effect: Blaze, with: {heat: 2}}]}
  Tough: {passive: true, effects: [{effect: Vim, with: {k: 3}}]}
profiles:
  Hero: {total_xp: Xp, points_per_level: 1}
units:
  Knight: {profile: Hero, stats: {Attack: 12}, growth: {MaxHealth: 10}, abilities: [Tough], learn: [Sap, Sap]}
items:
  Axe: {slot: hand, size: {width: 1, height: 2}, add: {Attack: 5}}
affixes:
  Keen: {kind: prefix, level: 1, max_level: 9, weight: 3}
loot:
  Chest: {picks: 1, entries: [{item: Axe, weight: 60%, count: 1}], nothing: 40%}
scenarios:
  Duel: {duration: 30, attackers: [Knight@3+Axe+Keen], defenders: [Knight], script: [{at: 1, apply: Train}]}
