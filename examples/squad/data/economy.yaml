# How people play. Every price and reward is read from the workbooks.
counters:
  Stamina: {max: Rules.max_stamina}
  Stage: {description: The last stage that was cleared.}
  Plus: {max: 15, description: The enhancement of the team's weapons.}
  # A level belongs to a place in the team, so a new hero takes over that of the old one.
  TankLevel: {min: 1}
  StrikerLevel: {min: 1}
  MageLevel: {min: 1}
  HealerLevel: {min: 1}

loot:
  Forge:
    entries:
      - {weight: Enhancement(Plus).success, gain: {Plus: 1}}
      - {weight: 1 - Enhancement(Plus).success, gain: {Plus: -Enhancement(Plus).levels_lost}}

activities:
  Rest: {limit: 1, gain: {Stamina: Rules.daily_stamina}}
  DailyQuests: {limit: 1, gain: Rules.daily_rewards}
  WeeklyQuests: {limit: 1, per: 7, gain: Rules.weekly_rewards}
  CardRewards: {limit: 1, gain: Rules.card_rewards}
  CardStamina: {limit: 1, gain: {Stamina: Rules.card_stamina}}
  Train:
    each: [Striker, Mage, Tank, Healer]
    if: "{each}Level < level"
    cost: {Gold: "TrainingGold({each}Level)", Scroll: "TrainingScrolls({each}Level)"}
    gain: {"{each}Level": 1}
  Enhance: {if: Plus < level / 4, cost: Enhancement(Plus).cost, loot: Forge}
  # Clear1 to Clear10 extend this. They are the rows of 关卡.xlsx, which give the waves and the rewards.
  Challenge:
    template: true
    cost: {Stamina: Rules.challenge_stamina}
    fight:
      duration: 1500
      attackers:
        - "Warden@{TankLevel}+Mace@{Plus + 1}"
        - "{if(StormcallerCard >= 1, 'Stormcaller', 'Archer')}@{StrikerLevel}+Blade@{Plus + 1}"
        - "Pyromancer@{MageLevel}+Staff@{Plus + 1}"
        - "Priest@{HealerLevel}+Staff@{Plus + 1}"
    set: {Stage: Stage + 1}
  Sweep:
    if: Stage >= 1
    cost: {Stamina: Rules.sweep_stamina}
    gain: Stages(Stage).rewards
    set: {xp: xp + Stages(Stage).xp}
  Buy:
    each: [OrePack, ScrollPack, GemPack]
    limit: Shop("{each}").weekly_limit
    per: 7
    cost: Shop("{each}").price
    gain: Shop("{each}").goods
  Pull: {cost: {Gems: Rules.pull_price}, loot: Banner}

players:
  Free:
    profile: Account
    routine: [Rest, DailyQuests, WeeklyQuests, Pull, Train, Enhance,
              Clear1, Clear2, Clear3, Clear4, Clear5, Clear6, Clear7, Clear8, Clear9, Clear10, Sweep, Buy]
    milestones:
      Level40: level >= 40
      Stage8: Stage >= 8
      Stage10: Stage >= 10
      Stormcaller: StormcallerCard >= 1
      Plus15: Plus >= 15
  Payer:
    description: Buys the monthly card.
    extends: Free
    routine: [Rest, CardStamina, CardRewards, DailyQuests, WeeklyQuests, Pull, Train, Enhance,
              Clear1, Clear2, Clear3, Clear4, Clear5, Clear6, Clear7, Clear8, Clear9, Clear10, Sweep, Buy]
