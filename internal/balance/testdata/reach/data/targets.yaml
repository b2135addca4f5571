targets:
  Duel: {fight: [Knight+Axe, Rat], levels: [1], expect: {time: 0..}}
  Blessed: {unit: Monk+Bless+Rage, expect: {Attack: 0..}}
  Drops: {loot: Chest, expect: {expected: 0..}}
  Farms: {progress: Free, days: 2, table: days, expect: {mean: 0..}}
