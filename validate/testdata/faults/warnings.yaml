gasctl: 1
slots: {hand: 1}
tags: [State.Wet.Soaked, State.Dry]
attributes:
  MaxHealth: {default: 100}
  Health: {pool: MaxHealth}
  MaxMana: {default: 50}
  Mana: {pool: MaxMana}
  Power: {default: 10}
  Armor: {default: 1}
  Reach: {default: 2 * Power}
  Luck: {default: 25}
  Nothing: {}
  Fixed: {default: 1, max: 1}
curves:
  Three: {values: [10, 20, 30]}
  Allowed: {values: [1, 2], allow: [curve-too-short]}
  Constant: {values: [1]}
  Steep: {interp: cubic, keys: {1: 0, 2: 1, 3: 100}} # curve-overshoot at 0,
  Gentle: {interp: cubic, keys: {1: 0, 2: 1, 3: 2}}
  Hill: {interp: cubic, keys: {1: 0, 2: 100, 3: 99}}
  Hundreds: {values: [20, 30], after: linear}
damage_types:
  physical: {formula: amount / Three(target.Armor)} # curve-too-short at amount
effects:
  ByRank: {damage: {curve: Three}} # curve-too-short at {curve
  Later: {damage: Three(rank)} # curve-too-short at Three
  Capped: {damage: 'Three(min(rank, 3)) + if(rank <= 3, Three(rank), 0) + Allowed(rank) + Constant(rank)', then: [Later]}
  Learnt: {damage: Three(rank)}
  ByPower: {damage: {attribute: Power, capture: on_apply, curve: Three}} # curve-too-short at {attribute
  Lucky: {damage: 'if(chance(source.Luck), 2, 1)'} # chance-above-one at 'if
  Fair: {damage: 'if(chance(source.Luck / 100), 2, 1)'}
  Unsigned: {duration: 5, percent: {Power: {curve: Hundreds}}} # huge-percent at {curve
  Void: {duration: 5, percent: {Nothing: 20%}} # percent-of-zero at 20%
  Frozen: {duration: infinite, add: {Luck: on_apply(source.Reach)}} # frozen-capture at on_apply
  Harmless: {duration: infinite, add: {Luck: on_apply(source.Fixed)}}
  Brief: {duration: 1, period: 2, damage: 1} # never-ticks at 2
  Excused: {duration: 1, period: 2, damage: 1, allow: [never-ticks]}
  Squared: {duration: 5, period: 1, damage: 5 * stacks, stacking: {limit: 3}} # double-scaling at 5 *
  Offset: {duration: 5, period: 1, damage: 10 + stacks, stacking: {limit: 3}}
  Unscaled: {duration: 5, period: 1, damage: 5 * stacks, stacking: {limit: 3, scale: false}}
  Fifth: {duration: 5, add: {Power: 20%, Fixed: 20%}} # percent-as-amount at 20%,
  Drain: {heal: 5}
  Vampire: {duration: 5, triggers: [{when: damage_dealt, effect: Drain}]} # trigger-helps-enemy at {when
  Soak: {duration: 5, grants: [State.Wet.Soaked]}
  Shock: {requires: [State.Wet, State.Dry]} # never-granted at State.Dry
abilities:
  Five: {max_rank: 5, effects: [ByRank, Capped]}
  Small: {effects: [Learnt]}
  Dear: {cost: {Mana: 30 * rank}} # unaffordable at 30; no-effects at Dear
  Aura: {passive: true, effects: [Frozen, Harmless]}
items:
  Staff: {slot: hand, add: {Power: 5}}
profiles:
  Hero: {max_level: 5}
units:
  Mage: {profile: Hero, abilities: [Aura], learn: [Small, Dear, Small, Dear, Small, Small]}
  Knight: {profile: Hero, growth: {Armor: 1}}
  Capped: {stats: {Fixed: 5}} # beyond-bound at 5
  Brimming: {stats: {Health: 500}} # beyond-bound at 500
  Hollow: {stats: {MaxHealth: 0}}
  Swelling: {growth: {Power: 5%}} # percent-as-amount at 5%
