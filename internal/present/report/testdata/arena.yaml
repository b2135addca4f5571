gasctl: 1
name: arena
slots: {hand: 1}
attributes: {MaxHealth: {default: 100}, Health: {pool: MaxHealth}, Attack: {}, Zero: {}}
profiles:
  Hero: {max_level: 4}
  Beast: {max_level: 2}
curves:
  Power: {keys: {1: 10, 3: 30}}
  Stairs: {keys: {1: 5, 4: 50}, interp: step}
effects:
  Blow: {template: true, damage: source.Attack * rank}
  火球: {extends: Blow, description: "<img src=x><!--"}
  Void: {damage: 1 / source.Zero}
  Salve: {heal: 7}
  Balm: {heal: 9}
abilities:
  Swing: {max_rank: 2, cooldown: 1, effects: [火球]}
  Fizzle: {cooldown: 1, effects: [Void]}
  Mend: {target: self, cooldown: 100, effects: [Salve]}
  Pray: {target: self, cooldown: 200, effects: [Balm]}
units:
  Soldier:
    title: 士兵 </script><script>hacked=1</script><img src=x><b class=x>=1+1
    profile: Hero
    stats: {Attack: 20}
    growth: {Attack: 5}
    learn: [Swing, Swing]
  Monk: {profile: Hero, stats: {Attack: 23}, growth: {Attack: 1, MaxHealth: 10}, abilities: [Fizzle, Mend, Pray]}
  "1002": {title: 来自遥远北方冰封山脉的远古青色巨龙之王及其全部随从, profile: Beast, stats: {Attack: 9}}
  Post: {growth: {Attack: 2}}
  Dummy: {immortal: true}
items:
  "7001": {title: 青锋剑, slot: hand, add: {Attack: 3 * item_level}}
  "7002": {title: 青木杖, slot: hand, percent: {Attack: 10%}}
  Coin: {}
loot: {Chest: {entries: [Coin, "7001"]}}
scenarios: {Duel: {attackers: [Soldier@1], defenders: [Post]}}
targets:
  Broken: {fight: [Monk, Post], expect: {win_rate: {min: 50%}}}
  Coins: {loot: Chest, where: {item: Coin}, expect: {probability: 40%..60%}}
  Pace: {fight: [Soldier@1, Post], expect: {time_to_kill: 2..3}}
