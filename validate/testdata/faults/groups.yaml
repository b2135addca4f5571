gasctl: 1
groups: [client, server]
tags: {Secret.Plan: {only: [server]}, Secret.Plan.Step.One: {}}
attributes:
  Luck: {only: [server]}
tables:
  Doors: {key: id, columns: {id: int, code: {type: int, only: [server]}}, rows: [{id: 1, code: 7}]}
effects:
  Opens: {if: Doors(1).code > 0} # unknown-name at code
  Hidden: {only: [server], add: {Luck: 1}, tags: [Secret]}
  Leaks: {then: [Hidden]} # unknown-name at Hidden
  Reads: {if: source.Luck > 0} # unknown-name at Luck
  Tagged: {tags: [Secret]} # unknown-name at Secret
  Below: {tags: [Secret.Plan.Step]} # unknown-name at Secret.Plan.Step
  Stray: {only: [sever]} # unknown-name at sever
  UsesStray: {then: [Stray]}
  Boss: {only: [server], description: a spoiler}
  Middle: {template: true, extends: Boss}
  Heir: {extends: Boss}
  Shown: {extends: Boss, only: [client]} # unknown-name at Boss
  Far: {extends: Middle, only: [client, server]} # unknown-name at Middle
  Usual: {template: true, only: [server]}
  Unusual: {extends: Usual, only: [client]}
  Lends: {only: [server], let: {jackpot: 1}, xp: Doubled + Kept}
magnitudes:
  Doubled: {formula: 2 * jackpot, always_ship: true} # unknown-name at jackpot
  Kept: {formula: 3 * jackpot, only: [server]}
