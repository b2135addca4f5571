items:
  Axe: {slot: hand, tags: [Weapon], add: {Attack: 5}}
  Ring: {slot: hand, add: {Attack: 1}}
affixes:
  Keen: {kind: prefix, weight: 1, requires: [Weapon]}
  Heavy: {kind: prefix, weight: 3}
rarities:
  Magic: {counts: [{prefixes: 1}]}
counters:
  Gold: {}
  Keys: {start: 1}
loot:
  Chest: {entries: [{item: Axe, weight: 1, rarity: {Magic: 1}}], nothing: 2}
activities:
  Farm: {limit: 2, gain: {Gold: Prizes(1).gold}, loot: [Chest]}
players:
  Free: {routine: [Farm]}
