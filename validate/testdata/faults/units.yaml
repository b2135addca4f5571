gasctl: 1
slots: {hand: 1}
attributes:
  MaxMana: {default: 100}
  Mana: {pool: MaxMana}
  Speed: {default: 10, min: base(Speed) / 2}
  Power: {default: Speed}
  Time: {} # duplicate at Time
  Odd: {min: 2, max: 1} # conflict at 1}
  Tagged: {on_max_change: clamp} # conflict at on_max
  Bounded: {pool: MaxMana, max: 5} # conflict at max: 5
  Nested: {pool: Mana} # conflict at Mana}
  MaxRage: {default: Rage + 1} # cycle at Rage +
  Rage: {pool: MaxRage}
curves:
  Gap: {keys: {1: 0, 3: 10}} # experience at 10
  Late: {values: [5, 10]} # experience at 5
  Free: {values: [100, 0]} # experience at 0]
  Good: {values: [0, 10, 30]}
  None: {} # missing-field at None
  Loose: {formula: x} # missing-field at x}
  Reversed: {formula: x, range: 5..1} # out-of-range at 5..1
  Vague: {formula: x, range: 0..0.5} # ambiguous at 0..0.5
  Huge: {formula: x, range: 1..1000001} # limit at 1..1
  Pole: {formula: 1 / (x - 2), range: 1..3} # not-finite at 1 /
  Patched: {formula: 1 / (x - 2), range: 1..3, keys: {2: 0}}
  Echo: {formula: Echo(x), range: 1..3} # cycle at Echo(x)
effects:
  Hit: {damage: 1} # unknown-name at damage
  Kick: {damage: 2}
  Feedback: {duration: infinite, add: {Speed: source.Speed}} # cycle at source
abilities:
  Jab: {max_rank: 2} # no-effects
  Aura: {passive: true} # no-effects
  Loop: {passive: true, effects: [Feedback]}
  Broken: {cooldown: sorce.Speed} # unknown-name at sorce
profiles:
  A: {total_xp: Gap}
  B: {total_xp: Late}
  B2: {total_xp: Late}
  C: {xp_to_next: Free}
  D: {total_xp: Good, xp_to_next: Good} # conflict at xp_to_next
  E: {total_xp: Good, max_level: 5} # conflict at 5
  Hero: {total_xp: Good, max_level: 3}
items:
  Sword: {slot: hand}
  Gem: {}
units:
  Keen: {abilities: [Jab], learn: [Jab, Jab]} # conflict at Jab]}
  Idle: {abilities: [Aura], rotation: [Aura]} # conflict at Aura]}
  Hopeful: {rotation: [Jab]} # ability-not-owned at Jab
  Growing: {growth: {Mana: 5}} # conflict at Mana
  Circular: {stats: {Speed: Power}} # cycle at Power
  Looping: {abilities: [Loop]}
  Divided: {profile: Hero, abilities: [Broken], stats: {Speed: 1 / (3 - level)}} # not-finite at 1 /
  Mage: {profile: Hero}
scenarios:
  Stranger: {attackers: [Mge], script: [{use: Jab, by: Mage}]} # unknown-name at Mge
  Tall: {attackers: [Mage@4]} # out-of-range at 4
  Laden: {attackers: [Mage+Sword+Sword]} # conflict at Sword]
  Bejewelled: {attackers: [Mage+Gem]} # conflict at Gem
  Absent: {attackers: [Mage], script: [{use: Jab, by: Mage#2}]} # unknown-name at Mage#2
  Late: {duration: 5, attackers: [Mage], script: [{at: 6, use: Jab}]} # step-after-end at 6
  Busy: {attackers: [Mage], script: [{use: Jab, equip: Sword}]} # conflict at equip
  Lazy: {attackers: [Mage], script: [{at: 1}]} # missing-field
