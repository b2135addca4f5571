package diag

// The errors that a project cannot accept.
var (
	Syntax = define(Rule{
		Code:    "syntax",
		Summary: "The YAML is not written correctly, so gasctl cannot read it.",
		Details: []string{
			"Look for a missing bracket or quote, a tab in the indentation, or a full-width colon from a Chinese keyboard. Put a " +
				"formula in quotes if it contains a colon, or if it has a comma and is inside `{ }` or `[ ]`.",
		},
		Wrong: Example{YAML: "effects:\n  Study: {xp: 5"},
		Right: Example{YAML: "effects:\n  Study: {xp: 5}"},
	})
	Unreadable = define(Rule{
		Code:    "unreadable",
		Summary: "A file cannot be read: it is damaged, has another format than its name says, or has an unexpected encoding.",
		Details: []string{
			"Excel on a Chinese Windows saves \"CSV\" in GBK. Save the file as \"CSV UTF-8\", or name its encoding in `sheets`. Save an " +
				"`.xls` workbook as `.xlsx`, without a password.",
		},
		Wrong: Example{YAML: "tables:\n  Shop: {key: id, columns: {id: int, title: string}}", CSV: "id,title\n1,长剑", Encoding: "GBK"},
		Right: Example{
			YAML: "sheets: [{file: data/Shop.csv, encoding: gbk}]\ntables:\n" +
				"  Shop: {key: id, columns: {id: int, title: string}}",
		},
	})
	Limit = define(Rule{
		Code:    "limit",
		Summary: "Something is larger than gasctl's limit for it.",
		Details: []string{
			"The message gives the limit, and the manual's page on limits lists them all. The usual cause is a number with too many " +
				"digits, or effects that apply each other without end.",
		},
		Wrong: Example{YAML: "curves:\n  Gain: {formula: 10 * x, range: 1..10000000}"},
		Right: Example{YAML: "curves:\n  Gain: {formula: 10 * x, range: 1..100}"},
	})
	CellError = define(Rule{
		Code:    "cell-error",
		Summary: "A cell holds an Excel error such as #REF!, or a formula whose saved result is missing or out of date.",
		Details: []string{
			"gasctl reads the results that Excel saved in the file. Open the workbook in Excel, fix the formula, set calculation to " +
				"automatic, and save it.",
		},
		Wrong: Example{
			YAML:      "tables:\n  Shop: {key: id, columns: {id: int, price: int}}",
			Workbooks: []Workbook{{"Shop", "id | price\n1  | #REF!"}},
		},
		Right: Example{Workbooks: []Workbook{{"Shop", "id | price\n1  | 50"}}},
	})
	UnknownField = define(Rule{
		Code:    "unknown-field",
		Summary: "A field or a column has a name that gasctl does not know in this place.",
		Details: []string{
			"Check the spelling and the indentation: a field that is indented too little or too much belongs to something else. To " +
				"keep a column of notes in a sheet, start its header with `#`. Put fields that only your game reads under `extra`.",
		},
		Wrong: Example{YAML: "effects:\n  Stun: {duraton: 2}"},
		Right: Example{YAML: "effects:\n  Stun: {duration: 2}"},
	})
	MissingField = define(Rule{
		Code:    "missing-field",
		Summary: "A required field, column or value is missing.",
		Details: []string{
			"Add what the message names. A cell may be blank only if its column has a `default` or is `optional`. A parameter with " +
				"no default must be given wherever its effect is used.",
		},
		Wrong: Example{YAML: "tables:\n  Shop: {key: id, columns: {id: int, price: int}}", CSV: "id,price\n1,"},
		Right: Example{CSV: "id,price\n1,50"},
	})
	WrongType = define(Rule{
		Code:    "wrong-type",
		Summary: "A value is not of the type that its field needs, such as text in place of a number.",
		Details: []string{
			"The message says which type is needed. Write numbers without units. A column of type `int` takes only whole numbers.",
		},
		Wrong: Example{YAML: "tables:\n  Shop: {key: id, columns: {id: int, price: int}}", CSV: "id,price\n1,50 gold"},
		Right: Example{CSV: "id,price\n1,50"},
	})
	OutOfRange = define(Rule{
		Code:    "out-of-range",
		Summary: "A value is too small or too large for its field.",
		Details: []string{
			"The message gives the allowed range. In your own tables, the range is the column's `min` and `max`.",
		},
		Wrong: Example{YAML: "effects:\n  Guard: {duration: 5, stacking: {limit: -3}}"},
		Right: Example{YAML: "effects:\n  Guard: {duration: 5, stacking: {limit: 3}}"},
	})
	Ambiguous = define(Rule{
		Code:    "ambiguous",
		Summary: "A value could mean two different things, and gasctl does not guess.",
		Details: []string{
			"These are the usual cases:",
			"- `percent: {Attack: 20}` could be 20% or 2000%. Write `20%`.",
			"- `10-20` could be a range or a subtraction. Write `randint(10, 20)` or `10 - 20`.",
			"- `80/120/160` could be a value for each rank, or a division. Use a curve, or put spaces around each `/`.",
			"- With `op: multiply`, two factors of 1.5 could give 2 or 2.25. For 2, write `percent` with `50%`. For 2.25, write " +
				"`compound` with `1.5`.",
			"- `20%` under `compound` or `divide` could be a factor of 0.2 or 1.2. Write the factor.",
			"- A `percent` of a pool could be a part of what is left, or of the maximum. Use `add` with a formula.",
			"- In a periodic effect, a modifier of an attribute that is not a pool could last as long as the effect, or be applied " +
				"again at each tick. Write `each_tick: false` or `each_tick: true`.",
			"- An ability that heals or shields and has no `target` would help the enemy, which is the default target. Write " +
				"`target: self`, or another target.",
			"- `level` in an effect could be the source's level, the target's level or the rank. Write `source.level`, " +
				"`target.level` or `rank`.",
			"- `1,500` could be one and a half, 1500, or two numbers. Write `1.5` or `1500`.",
		},
		Wrong: Example{YAML: "attributes: {Attack: {default: 10}}\neffects:\n  Rage: {duration: 5, percent: {Attack: 20}}"},
		Right: Example{YAML: "attributes: {Attack: {default: 10}}\neffects:\n  Rage: {duration: 5, percent: {Attack: 20%}}"},
	})
	Duplicate = define(Rule{
		Code:    "duplicate",
		Summary: "A name or a key appears twice, or is already the name of something built in.",
		Details: []string{
			"Names that differ only in upper and lower case count as the same name. Rename or delete one of the two. To make a " +
				"variant of an asset, give it a new name and use `extends`.",
		},
		Wrong: Example{YAML: "tables:\n  Shop: {key: id, columns: {id: int, price: int}}", CSV: "id,price\n1,50\n1,80"},
		Right: Example{CSV: "id,price\n1,50\n2,80"},
	})
	UnknownName = define(Rule{
		Code:    "unknown-name",
		Summary: "A name refers to something that does not exist, or that cannot be used here.",
		Details: []string{
			"Check the spelling, including upper and lower case. An asset cannot be used if it is disabled or is a template. An " +
				"asset that ships to a group can use or extend only assets that ship to that group too.",
		},
		Wrong: Example{YAML: "attributes: {Power: {}}\neffects:\n  Study: {xp: 2 * source.Pwoer}"},
		Right: Example{YAML: "attributes: {Power: {}}\neffects:\n  Study: {xp: 2 * source.Power}"},
	})
	Cycle = define(Rule{
		Code:    "cycle",
		Summary: "Something depends on itself, so it cannot be calculated.",
		Details: []string{
			"The message shows the chain of names. Change one of them so that it does not need the next.",
			"A modifier that lasts is calculated again whenever a value that it reads changes. So it cannot read the attribute that " +
				"it changes. `validate` finds these cases:",
			"- `add: {Attack: 10% * target.Attack}` in an effect that lasts, an item or an affix.",
			"- `add: {Attack: 10% * source.Attack}` in an item or an affix, or in an effect that goes to `self`, or without " +
				"conditions to `allies` or `weakest_ally`.",
			"- `add: {Vigor: 1% * target.MaxHealth}`, if the default of `MaxHealth` reads `Vigor` and no unit's `stats` replace that " +
				"default.",
			"Write `on_apply(target.Attack)` or `base(target.Attack)`, or use `percent`. A cycle that needs two effects, a condition " +
				"or a certain unit is found only when it happens in a run.",
		},
		Wrong: Example{
			YAML: "attributes: {Attack: {default: 10}}\neffects:\n" +
				"  Rage: {duration: 5, add: {Attack: 10% * target.Attack}}",
		},
		Right: Example{
			YAML: "attributes: {Attack: {default: 10}}\neffects:\n" +
				"  Rage: {duration: 5, add: {Attack: 10% * base(target.Attack)}}",
		},
	})
	Formula = define(Rule{
		Code:    "formula",
		Summary: "A formula is not written correctly, or reads something that is not available in its place.",
		Details: []string{
			"Check the brackets, the operators, and the arguments of each function. Always write `*` to multiply. `%` means a " +
				"percentage; for a remainder, use `mod`.",
		},
		Wrong: Example{YAML: "effects:\n  Study: {xp: 10 * (rank + 1}"},
		Right: Example{YAML: "effects:\n  Study: {xp: 10 * (rank + 1)}"},
	})
	Conflict = define(Rule{
		Code:    "conflict",
		Summary: "Two things cannot be used together, or a field can have no effect where it is.",
		Details: []string{
			"These are the usual cases:",
			"- An effect with no `duration` is instant. It cannot have `period`, `grants`, `absorb`, `stacking`, `active_while`, " +
				"`paused_by`, `immune_to`, `on_expire` or `triggers`.",
			"- A field would never do anything: `tick_on_apply` or `each_tick` with no period, `on_expire` on an infinite effect, " +
				"`on_full` with no limit, or a cost or a time on a passive ability.",
			"- A pool has a lasting modifier, `growth`, `min` or `max`. Put these on the pool's maximum: on `MaxHealth`, not on `Health`.",
			"- `learn` has more ranks than `max_rank` allows.",
			"- A rotation contains a passive ability.",
			"- A loadout has more items than slots, or an item that has no slot.",
		},
		Wrong: Example{YAML: "effects:\n  Study: {period: 1, xp: 5}"},
		Right: Example{YAML: "effects:\n  Study: {duration: 3, period: 1, xp: 5}"},
	})
	Experience = define(Rule{
		Code:    "experience",
		Summary: "An experience curve skips a level, does not rise, or does not start at 0.",
		Details: []string{
			"A profile's `total_xp` is all the experience that a unit needs to reach each level, so it is 0 at level 1. If your " +
				"numbers are the experience from one level to the next, use `xp_to_next`.",
		},
		Wrong: Example{YAML: "curves: {Xp: {values: [100, 300, 600]}}\nprofiles: {Hero: {total_xp: Xp}}"},
		Right: Example{YAML: "curves: {Xp: {values: [0, 100, 300, 600]}}\nprofiles: {Hero: {total_xp: Xp}}"},
	})
	NotFinite = define(Rule{
		Code:    "not-finite",
		Summary: "A formula does not give a number, usually because it divides by zero.",
		Details: []string{
			"`validate` calculates every unit at every level to find these. The message says which values the formula read. Change " +
				"those values, or protect the division with `max`.",
		},
		Wrong: Example{YAML: "attributes:\n  Speed: {default: 0}\n  Delay: {default: 1 / Speed}\nunits: {Monk: {}}"},
		Right: Example{YAML: "attributes:\n  Speed: {default: 0}\n  Delay:\n    default: 1 / max(Speed, 0.1)\nunits: {Monk: {}}"},
	})
	Check = define(Rule{
		Code:    "check",
		Summary: "A row does not pass one of the `checks` of its table.",
		Details: []string{
			"These checks are your project's own rules. Fix the row, or change the check if the rule has changed.",
		},
		Wrong: Example{
			YAML: "tables:\n  Shop:\n    key: id\n    columns: {id: int, buy: int, sell: int}\n    checks: [sell <= buy]",
			CSV:  "id,buy,sell\n1,50,80",
		},
		Right: Example{CSV: "id,buy,sell\n1,80,50"},
	})
	Bundle = define(Rule{
		Code:    "bundle",
		Summary: "A file is not a bundle, is damaged, or was built by a newer gasctl.",
		Details: []string{
			"Build the bundle again with `gasctl build`. If a newer gasctl built it, update gasctl.",
		},
		Wrong: Example{YAML: "units: {Monk: {}}", Commands: []string{"gasctl show units --bundle gasctl.yaml"}},
		Right: Example{Commands: []string{"gasctl build", "gasctl show units --bundle build/game.gasb"}},
	})
	Version = define(Rule{
		Code:    "version",
		Summary: "A project or a shard file is for another version of gasctl.",
		Details: []string{
			"`gasctl: 1` in `gasctl.yaml` is the version of the file format, not the version of your game. If the project really " +
				"uses a newer format, update gasctl. Merge shard files with the same gasctl that wrote them.",
		},
		Wrong: Example{YAML: "gasctl: 2"},
		Right: Example{YAML: "gasctl: 1"},
	})
)

// The codes under which a CI server is told of balance targets.
var (
	MissedTarget = define(Rule{
		Code:    "missed-target",
		Summary: "A result is outside the range that a balance target expects.",
		Details: []string{
			"`gasctl test --format github` reports a failed target with this code. Change the game's numbers, or change the target. " +
				"`gasctl tune` finds the values of one number that meet a target.",
		},
		Wrong: Example{
			YAML: "attributes: {Attack: {}}\nunits: {Monk: {stats: {Attack: 10}}}\ntargets:\n" +
				"  MonkHitsHard: {unit: Monk, expect: {Attack: 20..30}}",
			Commands: []string{"gasctl test --format github"},
		},
		Right: Example{
			YAML: "attributes: {Attack: {}}\nunits: {Monk: {stats: {Attack: 25}}}\ntargets:\n" +
				"  MonkHitsHard: {unit: Monk, expect: {Attack: 20..30}}",
		},
	})
	UnclearTarget = define(Rule{
		Code: "unclear-target", Severity: Warning,
		Summary: "A sampled result is so close to a target's bound that gasctl cannot tell whether it passes.",
		Details: []string{
			"`gasctl test --format github` reports such a target with this code. Allow more runs with `--runs`, or move its bound " +
				"further from the result.",
		},
		Wrong: Example{
			YAML: "attributes: {MaxHealth: {default: 100}, Health: {pool: MaxHealth}}\n" +
				"effects: {Hit: {damage: 1d100}}\nabilities: {Strike: {cooldown: 1, effects: [Hit]}}\n" +
				"units: {Monk: {abilities: [Strike]}}\ntargets:\n" +
				"  Fair: {fight: [Monk, Monk], expect: {win_rate: 0%..50%}}",
			Commands: []string{"gasctl test --runs 1000 --format github"},
		},
		Right: Example{
			YAML: "attributes: {MaxHealth: {default: 100}, Health: {pool: MaxHealth}}\n" +
				"effects: {Hit: {damage: 1d100}}\nabilities: {Strike: {cooldown: 1, effects: [Hit]}}\n" +
				"units: {Monk: {abilities: [Strike]}}\ntargets:\n" +
				"  Fair: {fight: [Monk, Monk], expect: {win_rate: 20%..80%}}",
		},
	})
)
