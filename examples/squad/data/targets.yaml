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
  NoHeroIsRequired:
    description: No hero is in every one of the ten best teams for stage 7.
    teams: 4
    from: tags.Role
    in: Stage7
    levels: 30
    error: 5%
    table: usage
    expect:
      share: {max: 90%}
  NoItemIsRequired:
    description: No item is in every one of the archer's ten best builds.
    gear: Archer@40
    from: [Blade@11, Mace@11, Staff@11, Plate@11, Robe@11, Amulet@11, Boots@11, Jade@11]
    in: Stage8
    error: 5%
    table: usage
    expect:
      share: {max: 80%}
