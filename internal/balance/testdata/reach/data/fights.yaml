curves:
  Xp: {values: [0, 10, 30]}
magnitudes:
  Swing: {formula: source.Attack + 1d4}
damage_types:
  cut: {formula: amount * 2}
effects:
  Hit: {damage: Swing, damage_type: cut}
  Bite: {damage: 3}
  Bless: {duration: infinite, percent: {Attack: 50%}}
  Rage: {duration: infinite, add: {Attack: 4}}
abilities:
  Slash: {cooldown: 1, effects: [Hit]}
  Gnaw: {cooldown: 2, effects: [Bite]}
profiles:
  Hero: {total_xp: Xp, abilities: [Slash]}
  Idol: {max_level: 2}
units:
  Knight: {profile: Hero, growth: {Attack: 2}}
  Monk: {stats: {Attack: 8}}
  Rat: {abilities: [Gnaw]}
scenarios:
  Den: {duration: 5, attackers: [Rat], defenders: [Monk]}
