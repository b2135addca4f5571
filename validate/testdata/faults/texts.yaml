gasctl: 1
items: {Axe: {}, Bow: {}, Old: {disabled: true}}
tables:
  Loot:
    key: id
    columns: {id: string, item: {type: ref, to: items}, kind: {type: enum, values: [main, side]}, n: int}
    rows: [{id: Orc, item: Axe, kind: main, n: 1}]
    checks:
      - item != "Bow"
      - item != "Bwo" # unknown-name at "Bwo"
  Price: {key: item, columns: {item: {type: ref, to: items}, gold: int}, rows: [{item: Axe, gold: 5}]}
  Tier: {key: id, columns: {id: int, n: int}, rows: [{id: 1, n: 5}]}
magnitudes:
  Guarded: {params: [n], formula: "if(n > 0, Tier(n).n + randint(1, n), 0)"}
effects:
  Fine: {xp: 'Guarded(0) + Guarded(1) + (Loot("Elf").n ?? 0) + (Price("Bow").gold ?? 0)', if: 'Loot("Orc").item == "Bow"'}
  Beyond: {xp: Guarded(2)} # unknown-name at Guarded
  Case: {xp: 'Loot("orc").n ?? 0'} # unlikely-key at "orc"
  NoItem: {xp: 'Price("Axx").gold ?? 0'} # unknown-name at "Axx"
  Compared: {if: 'Loot("Orc").item == "axe"'} # unknown-name at "axe"
  Disabled: {if: 'i = Loot("Orc").item; "Old" == i'} # unknown-name at "Old"
  Word: {if: 'Loot("Orc").kind == "mian"'} # unknown-name at "mian"
  Wide: {xp: 10－20} # ambiguous at 10
  Ranks: {xp: 5 + 80/120/160 * rank} # number-shorthand at 80
