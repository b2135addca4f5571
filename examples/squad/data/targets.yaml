# What the game should feel like. `gasctl test` checks it.
targets:
  FirstStageIsEasy:
    fight: Stage1
    expect:
      win_rate: {min: 95%}
  DragonIsAWall:
    description: The recommended team can clear stage 8, but usually fails.
    fight: Stage8
    expect:
      win_rate: 5%..50%
  StormcallerIsAffordable:
    until: [Pull, StormcallerCard >= 1]
    expect: {p50: 60..80, p90: ..140}
  FullEnhancement:
    until: [Enhance, Plus == 15]
    table: totals
    where: {name: Gold}
    expect:
      spent: 200000..320000
  FreePace:
    description: A free player reaches level 40 in the sixth week.
    progress: Free
    days: 45
    where: {milestone: Level40}
    expect:
      day_p50: 36..42
  PayerPace:
    description: The monthly card saves about ten days.
    progress: Payer
    days: 35
    where: {milestone: Level40}
    expect:
      day_p50: 27..33
