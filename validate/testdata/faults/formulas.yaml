gasctl: 1
tags: [State.Wet]
attributes:
  MaxHealth: {default: 100}
  Health: {pool: MaxHealth}
  Attack: {default: 5}
  Regen: {}
  FromSource: {default: source.Attack} # formula at source
  Rolled: {default: 1d6} # formula at 1d6
  Twice: {default: Regen + 1} # ambiguous at Regen
  Ranked: {default: 2 * rank} # formula at rank
curves:
  Line: {keys: {1: 1, 2: 2}, after: linear}
  Levelled: {formula: x + level, range: 1..3} # formula at level
magnitudes:
  Regen: 3
  Typo: source.Atack # unknown-name at Atack
  UsesTypo: Typo + 1
  Lent: crit + amount
  Unlent: nobody_has_this # unknown-name at nobody
  Ping: Pong + 1 # cycle at Ping
  Pong: Ping + 1
  Half: {params: [a], formula: a / 2}
  Both: {formula: 1, curve: Line} # conflict at curve
  Empty: {coefficient: 2} # missing-field
  Lost: {curve: Lien} # unknown-name at Lien
  Line: 1 # duplicate at Line
  Floor: 1 # duplicate at Floor
damage_types:
  wet: {formula: 'amount * if(has(target, State.Wet) and is(State), 2, 1)'}
  ranked: {formula: amount * rank} # formula at rank
tables:
  Chart: {key: [attack, kind], columns: {attack: string, kind: int, factor: float}, rows: [{attack: fire, kind: 1, factor: 2}]}
effects:
  Two: {damage: source.Atack + target.Helth} # unknown-name at Atack; unknown-name at Helth
  Follows: {damage: UsesTypo + Ping}
  Borrows: {let: {crit: 1}, params: {amount: 2}, damage: Lent}
  CannotLend: {damage: 1 + Lent} # formula at Lent; unknown-name at Lent
  Bare: {damage: Attack} # formula at Attack
  Mixed: {damage: 1 + chance(0.5)} # formula at chance
  NotACondition: {if: source.Attack} # formula at source
  Count: {damage: 'Half(1, 2)'} # formula at Half
  Early: {damage: dealt} # formula at dealt
  Is: {if: is(State.Wet)} # formula at is
  Tag: {if: 'has(target, State.Dry)'} # unknown-name at State.Dry
  Loop: {let: {a: b, b: a}, damage: a} # cycle at a:
  Shared: {params: {a: 1}, let: {a: 2}} # duplicate at a: 2
  Shadow: {let: {a: 1}, damage: a = 2; a} # ambiguous at a}
  Late: {let: {a: source.Attack}, damage: on_create(a)} # formula at on_create
  Rerolled: {damage: r = 1d6; on_apply(r) - r} # formula at r =
  RolledOnce: {damage: r = 1d6; on_apply(r * 2)}
  Dice: {damage: 10001d6} # limit at 10001d6
  Terms: {damage: 'sum(i, 1, 1001, sum(j, 1, 1000, i * j))'} # limit at sum(i
  Span: {damage: 10-20} # ambiguous at 10-20
  Ranks: {damage: 10/20/30} # ambiguous at 10/20
  Sums: {damage: 20-10, heal: 10 - 20, xp: 2/3} # negative-amount
  Cased: {damage: 'Chart("Fire", 1).factor ?? 1'} # unlikely-key at "Fire"
  Part: {damage: 'Chart("fire", 1.5).factor ?? 1'} # unlikely-key at 1.5
  Vast: {damage: 'Chart("fire", 9007199254740993).factor ?? 1'} # formula at 9007
  Missing: {damage: 'Chart("ice", 1).factor'} # unknown-name at Chart
  Neutral: {damage: 'Chart("ice", 1).factor ?? 1'}
  Steps:
    damage: |
      raw = 10 +
        source.Attack
      max(raw, 攻击力) # formula at #
  Folded:
    damage: >
      1 +
      source.Atack
    # unknown-name one line up at Atack
