rarities:
  Common: {description: No affixes.}
  Magic:
    counts:
      - {prefixes: 1}
      - {suffixes: 1, weight: 2}
      - {prefixes: 1, suffixes: 1}
  Rare:
    unidentified: true
    counts:
      - {prefixes: 2, suffixes: 1, weight: 2}
      - {prefixes: 1, suffixes: 2, weight: 2}
      - {prefixes: 2, suffixes: 2, weight: 1 + item_level / 5}

containers:
  Backpack: {size: 10x4}
  Stash: {size: 10x10}
  Belt: {shape: [XXXX, X..X]}

magnitudes:
  MagicWeight: 25 + 5 * luck
  RareWeight: 5 + 3 * luck

loot:
  # What monsters drop.
  Ghoul:
    nothing: 50
    entries:
      - {item: Gold, weight: 25, count: 5..20}
      - {loot: Supplies, weight: 15}
      - {loot: Equipment, weight: 10}
  Skeleton:
    extends: Ghoul
    nothing: 30
  Boss:
    always:
      - {item: Gold, count: 10 * level + 10d10}
      - {loot: Equipment}
      - {item: Reaper, rarity: Rare, if: chance(4%)}
    picks: 2..4
    entries:
      - {loot: Equipment, weight: 5}
      - {loot: Supplies, weight: 3}
      - {loot: Gems, weight: 2}
  # Five picks, no two from the same entry, and never more than four drops with the gold.
  Lich:
    always: [{item: Gold, count: 20 * level + 10d10}]
    picks: 5
    unique: true
    max_drops: 4
    nothing: 6
    entries:
      - {item: Reaper, rarity: Rare, weight: 1}
      - {loot: Weapons, weight: 5, with: {luck: 3}}
      - {loot: Armors, weight: 5, with: {luck: 3}}
      - {loot: Rings, weight: 3, with: {luck: 3}}
      - {loot: Gems, weight: 4, count: 2}

  # The tables that those share. `--with luck=2` reaches each one that declares it.
  Equipment:
    entries: [{loot: Weapons, weight: 4}, {loot: Armors, weight: 5}, {loot: Rings}]
  Weapons:
    params: {luck: 0}
    entries:
      - {item: Dagger, weight: 4, rarity: &usual {Common: 70, Magic: MagicWeight, Rare: RareWeight}}
      - {item: Shortbow, weight: 3, rarity: *usual}
      - {item: Staff, weight: 3, rarity: *usual}
      - {item: Longsword, weight: 3, if: level >= 5, rarity: *usual}
  Armors:
    params: {luck: 0}
    entries:
      - {item: Cap, weight: 4, rarity: *usual}
      - {item: Buckler, weight: 3, rarity: *usual}
      - {item: Jerkin, weight: 3, rarity: *usual}
      - {item: Plate, weight: 2, if: level >= 10, rarity: *usual}
  Rings:
    params: {luck: 0}
    entries: [{item: Ring, rarity: {Magic: MagicWeight, Rare: RareWeight}}]
  Supplies:
    entries: [{item: Potion, weight: 3, count: 1..2}, Scroll]
  Gems:
    entries: [{item: Opal, weight: 3}, Ruby]
