gasctl: 1
slots: {hand: 1}
tags: [Minion, Busy]
blocks_abilities: [Busy]
attributes:
  Attack: {default: 10}
  Armor: {max: Attack}
  Vigor: {default: 5}
  MaxHealth: {default: 20 * Vigor}
  Health: {pool: MaxHealth}
  Wit: {}
  MaxMana: {default: 10 * Wit}
magnitudes:
  Tenth: 10% * target.Attack
effects:
  Direct: {duration: 5, add: {Attack: 10% * target.Attack}} # cycle at 10%
  Named: {duration: 5, add: {Attack: Tenth}} # cycle at Tenth
  Derived: {duration: 5, add: {Vigor: 1% * target.MaxHealth}} # cycle at 1%
  DerivedBase: {duration: 5, add: {Vigor: 1% * base(target.MaxHealth)}} # cycle at 1%
  Bounded: {duration: 5, add: {Attack: target.Armor}} # cycle at target
  Pair: {duration: 5, add: {Attack: target.Wit, Wit: target.Attack}} # cycle at target.Wit
  AtTimes: {duration: 5, add: {Attack: "if(target.Health < 10, target.Attack, 0)"}} # cycle
  Bonus: {duration: 5, modifiers: [{attribute: Attack, magnitude: {attribute: Attack, from: target, use: bonus}}]} # cycle
  Rage: {duration: 5, add: {Attack: 20% * source.Attack}} # cycle at 20%
  Later: {duration: 5, add: {Attack: 20% * source.Attack}} # cycle at 20%
  Rally: {duration: 5, add: {Attack: 20% * source.Attack}} # cycle at 20%
  Born: {duration: infinite, add: {Wit: target.Wit}} # cycle at target
  Shout: {then: [Later]}
  Hit: {damage: 1, then: [{effect: Shout, to: self}]}
  # None of these is sure to form a cycle.
  Instant: {add: {Attack: 10% * target.Attack}}
  Ticking: {duration: 5, period: 1, modifiers: [{attribute: Attack, magnitude: target.Attack, each_tick: true}]}
  OfBase: {duration: 5, add: {Attack: 10% * base(target.Attack)}}
  Frozen: {duration: 5, let: {was: target.Attack}, add: {Attack: was + on_apply(target.Attack)}}
  Curse: {duration: 5, add: {Attack: -20% * source.Attack}}
  Command: {duration: 5, requires: [Minion], add: {Attack: 20% * source.Attack}}
  OfPool: {duration: 5, add: {MaxHealth: 10% * target.Health}}
  NotInAll: {duration: 5, add: {Wit: 1% * target.MaxMana}}
  Stance: {duration: 5, add: {Attack: "if(has(target, Minion), target.Wit, 0)", Wit: "if(has(target, Minion), 0, target.Attack)"}}
  Rest: {duration: 1, grants: [Busy]}
abilities:
  Roar: {cooldown: 1, target: self, effects: [Rage]}
  Horn: {cooldown: 1, effects: [{effect: Rally, to: allies}, {effect: Command, to: allies}, Curse]}
  Pray: {channel: 1, effects: [{effect: Rest, to: self}]}
  Chant: {channel: 1, ignores: [Busy], effects: [{effect: Rest, to: self}]}
  Daze: {channel: 1, effects: [Rest]}
  Slash: {effects: [Instant]} # no-cooldown at Slash
  Stab: {cooldown: 0, effects: [Instant]} # no-cooldown at Stab
  Unused: {effects: [Instant]}
profiles:
  Sage: {initial_effects: [Born]}
units:
  Imp: {tags: [Minion], stats: {MaxMana: 5}, abilities: [Slash]}
  Elder: {profile: Sage}
  Rogue: {abilities: [Stab, Slash]}
  Idle: {abilities: [Unused]}
items:
  Axe: {slot: hand, add: {Attack: 5% * source.Attack}} # cycle at 5%
affixes:
  Hale: {kind: prefix, add: {Vigor: 1% * source.MaxHealth}} # cycle at 1%
scenarios:
  Alone: {attackers: [Imp]}
targets:
  Duel: {fight: [Rogue, Imp], expect: {win_rate: 0..1}}
