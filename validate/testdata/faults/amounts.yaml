gasctl: 1
tags: [State.Frozen]
attributes:
  MaxHealth: {default: 100}
  Health: {pool: MaxHealth}
  Mana: {pool: MaxHealth, default: 50%} # percent-as-amount at 50%
  Rage: {pool: MaxHealth, default: 0%}
  Crit: {default: 5, max: 1} # beyond-bound at 5
  Attack: {default: 10}
  fire: {}
  fire-res: {}
curves:
  Meant: {keys: {0: {value: 0, out: 2}, 1: 1}} # unused-tangents at 2
  Said: {interp: linear, keys: {0: {value: 0, out: 2}, 1: 1}}
magnitudes: {Bolt: 10, Bolt-1: 20, Zap-1: 5, res: 1}
damage_types:
  armoured: {formula: amount / 2}
  weapon: {formula: amount * source.Attack}
units:
  Hurt: {stats: {Health: 50%}} # percent-as-amount at 50%
  Half: {stats: {Health: 50% * MaxHealth}}
profiles: {Orc: {initial_effects: [Fury, Hide, Grit]}}
abilities: {Roar: {target: self, effects: [Fury, Grit]}}
effects:
  Fury: {duration: 9, add: {Attack: 1}}
  Hide: {duration: 9, add: {Attack: 1}}
  Grit: {duration: 9, add: {Attack: 1}, layer: buff}
  Minus: {damage: -20} # negative-amount at -20
  Share: {damage: 120%, damage_type: armoured} # percent-as-amount at 120%
  Weapon: {damage: 120%, damage_type: weapon}
  Mend: {heal: 20%} # percent-as-amount at 20%
  Ward: {duration: 1, absorb: -1} # negative-amount at -1
  Named: {damage: Bolt-1} # dashed-name at Bolt-1
  Stat: {damage: 2 * target.fire-res-1} # dashed-name at fire-res
  Only: {damage: Zap-1} # unknown-name at Zap-1
  Clear: {damage: "`Bolt-1` + (Bolt - 1) + (Bolt-2)"}
