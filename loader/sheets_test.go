package loader

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"gasctl/diag"
	"gasctl/internal/testkit/testbook"
	"gasctl/internal/testkit/testtree"
	"gasctl/schema"
)

// sheetProject makes a project of its settings, and of names and texts by turns. An .xlsx file is described as testbook has it.
func sheetProject(tb testing.TB, settings string, files ...string) fstest.MapFS {
	tb.Helper()
	fsys := fstest.MapFS{"gasctl.yaml": {Data: []byte("gasctl: 1\n" + settings)}}
	for i := 0; i < len(files); i += 2 {
		data := []byte(files[i+1])
		if strings.HasSuffix(files[i], ".xlsx") && strings.HasPrefix(files[i+1], "[") {
			var err error
			if data, err = testbook.FromText(files[i+1]); err != nil {
				tb.Fatal(err)
			}
		}
		fsys["data/"+files[i]] = &fstest.MapFile{Data: data}
	}
	return fsys
}

// loadSheets returns a project and its faults, each as its code and its cell, or else its line.
func loadSheets(fsys fstest.MapFS, overrides ...Override) (*Project, string, diag.Diagnostics) {
	var report diag.List
	project := Read(fsys, &report).Resolve(overrides, &report)
	var faults []string
	for _, d := range report.Sorted() {
		place := d.Pos.Cell.String()
		if place == "" && d.Pos.Line > 0 {
			place = fmt.Sprint(d.Pos.Line)
		}
		faults = append(faults, strings.TrimSpace(string(d.Code)+" "+place))
	}
	return project, strings.Join(faults, ", "), report.Sorted()
}

func spellAssets(project *Project) string {
	var assets []string
	for _, kind := range schema.Kinds {
		for _, asset := range project.Assets[kind] {
			if asset.Pos.Cell.Row > 0 {
				assets = append(assets, asset.Name+testtree.Outline(asset.Value))
			}
		}
	}
	return strings.Join(assets, " ")
}

func TestAssetSheets(t *testing.T) {
	const mapped = "sheets: [{file: data/a.xlsx, "
	for _, c := range []struct{ name, settings, book, want, faults string }{
		{
			name: "titles, notes and loose headers",
			book: "[Units.heroes]\nSpring\n\n | NAME | max health | # why | Growth.attack\n | # who | x\n | Mage | 5 | error:#N/A | 2\n# old | Rogue | 1",
			want: "Mage{stats:{MaxHealth:5} growth:{Attack:2}}",
		},
		{
			name: "attributes in a later sheet", book: "[units]\n--- | speed\nMage | 3\n[attributes]\nname\nSpeed",
			want: "Speed{} Mage{stats:{Speed:3}}",
		},
		{name: "sides of a size", book: "[items]\nname | width | Height\nAxe | 1 | 3", want: "Axe{size:{width:1 height:3}}"},
		{name: "hidden", book: "[units] hidden\nname\nMage\n[#x]\nerror:#REF!", faults: "unused-sheet"},
		{name: "hidden but named", settings: mapped + "sheet: units}]", book: "[units] hidden\nname\nMage", want: "Mage{}"},
		{name: "no header", book: "[units]\ntitle\nnmae | Attack\nMage | 1", faults: "missing-field A2"},
		{
			name: "faulty headers", book: "[units]\nname | Atack | profile | Profile |\nMage | 1 | | | stray",
			want: "Mage{stats:{Attack:!}}", faults: "unknown-field B1, duplicate D1, unknown-field E2",
		},
		{
			name: "a row for each element",
			book: "[effects] merge=A2:A3 merge=B2:B4 merge=C2:C4\nname | duration | modifiers.attribute | modifiers.magnitude | tags\nA | 5 | Attack | 1 | X\n | | | 2 | Y;Z\nB | | | 3",
			want: "A{duration:5 modifiers:[{attribute:Attack magnitude:1} {magnitude:2 attribute:Attack}] tags:[X Y Z]} B{duration:5 modifiers:[{attribute:Attack magnitude:3}]}",
		},
		{
			name: "a merged value makes no element", book: "[effects] merge=B2:B3\nname | then.effect | tags\nA | B | X\n | | Y",
			want: "A{then:[{effect:B}] tags:[X Y]}",
		},
		{name: "a forgotten name", book: "[effects]\nname | duration | tags\n | | X\nA | 5\n | 6 | Y", want: "A{duration:5}", faults: "missing-field A2, missing-field B4"},
		{name: "a second value", book: "[effects] merge=A2:A3\nname | duration\nA | 5\n | 6", want: "A{duration:5}", faults: "conflict B3"},
		{name: "half commentedOut out", book: "[effects]\nname | duration | tags\nA | 5\n#B | 6 | X\n | | Y", want: "A{duration:5}", faults: "ambiguous A4"},
		{name: "commentedOut out with its merge", book: "[effects] merge=A3:A4\nname | duration | tags\nA | 5\n#B | 6 | X\n | | Y", want: "A{duration:5}"},
		{
			name: "numbered columns", book: "[effects]\nname | then.3.effect | then.2.effect | then.1.effect | tags_if.Hit.Crit\nA | C | | B | x > 1",
			want: "A{then:[{effect:B} {effect:C}] tags_if:{Hit.Crit:x > 1}}",
		},
		{name: "a merged header", book: "[effects] merge=B1:D1\nname | tags\nA | X | | Y", want: "A{tags:[X Y]}"},
		{
			name: "YAML in a cell", book: "[effects]\nname | then | damage\nA | [{effect: B, chance: 20%}, C] | {curve: D}\nB | [{effect: B",
			want: "A{then:[{effect:B chance:0.2} {effect:C}] damage:{curve:D}} B{then:!}", faults: "syntax B3",
		},
		{
			name: "two forms of one field", book: "[effects]\nname | damage | damage.curve\nA | 1\nB | | C\nC | 1 | C",
			want: "A{damage:1} B{damage:{curve:C}} C{damage:!}", faults: "conflict C4",
		},
		{name: "the header again", book: "[effects]\nname | title\nA | x\nname | title\nB | y", want: "A{title:x} B{title:y}", faults: "duplicate A3"},
		{name: "a misspelt template", book: "[units]\nname | templat\nA | 是\nB | 否", want: "B{template:!}", faults: "unknown-field B1"},
		{name: "a list that Excel joined", book: "[units]\nname | learn\nA | thousands:100200", want: "A{learn:!}", faults: "ambiguous B2"},
		{name: "disabled rows", book: "[units]\nname | disabled | learn\nA | 是 | error:#REF!\nerror:#N/A | 1"},
		{
			name: "wide curves", book: "[curves]\n--- | 0.5 | 2 | interp\nA | 1 | 2 | Step\nB | | 3",
			want: "A{keys:{0.5:{value:1} 2:{value:2}} interp:step} B{keys:{2:{value:3}}}",
		},
		{
			name: "tall curves", book: "[curves]\nX | A | B | Unused\n1 | | 5\n2 | 7 | 6\n2 | 8",
			want: "A{keys:{2:{value:7}}} B{keys:{1:{value:5} 2:{value:6}}}", faults: "duplicate A4",
		},
		{name: "a gap in a curve's values", book: "[curves]\nname | values.1 | values.2 | values.3\nA | 1 | | 3", want: "A{values:[1 ! 3]}", faults: "missing-field C2"},
		{
			name: "a mapping",
			settings: mapped + `sheet: "skill*", as: abilities, first: 3, columns: {编号: name, $B: title}, other_columns: ignore, skip: {启用: 0},
  set: {max_rank: 5, "cost.{资源}": "{消耗}", cooldown: "{cooldown} / 1000", extra.row: "{#row}"}}]`,
			book: "[Skill A]\n编号 | x | 资源 | 消耗 | 启用 | cooldown | y\nint\n1 | 火球 | attack | 50 | 1 | 500 | z\n2 | error:#N/A | | | FALSE\n3 | | | 0",
			want: "1{title:火球 max_rank:5 cost:{Attack:50} cooldown:500 / 1000 extra:{row:'3'}} 3{max_rank:5 extra:{row:'5'}}",
		},
		{
			name: "a fixed value for each element", settings: mapped + "set: {modifiers.op: percent}}]",
			book: "[effects]\nname | modifiers.attribute\nA | Attack\n | MaxHealth\nB",
			want: "A{modifiers:[{attribute:Attack op:percent} {attribute:MaxHealth op:percent}]} B{}",
		},
		{name: "no header, by letters", settings: mapped + "as: units, first: 1, columns: {$A: name, $B: Attack}}]", book: "[x]\nMage | 1", want: "Mage{stats:{Attack:1}}"},
		{
			name: "lists and maps in a mapping", settings: mapped + `set: {tags: [X, "{t}"], extra: {a.b: 1}}, skip: {t: [old, 0]}}]`,
			book: "[units]\nname | t\nA | Y\nB | OLD\nC | 0\nD", want: "A{tags:[X Y] extra:{a.b:'1'}} D{tags:[X] extra:{a.b:'1'}}",
		},
		{
			name: "a cell goes into a formula whole", settings: mapped + `set: {damage: "{k} * 2", heal: "{k}^2", absorb: "max({k}, 1)", title: "{k}!"}}]`,
			book: "[effects]\nname | k\nA | 1+rank\nB | -3\nC | source.Attack",
			want: "A{damage:(1+rank) * 2 heal:(1+rank)^2 absorb:max(1+rank, 1) title:1+rank!} B{damage:-3 * 2 heal:(-3)^2 absorb:max(-3, 1) title:-3!} " +
				"C{damage:source.Attack * 2 heal:source.Attack^2 absorb:max(source.Attack, 1) title:source.Attack!}",
		},
		{
			name: "but not into a text, nor as an operator", settings: mapped + `set: {damage: 'T("{a}").f {op} 2'}}]`,
			book: "[effects]\nname | a | op\nA | x-y | *", want: `A{damage:T("x-y").f * 2}`,
		},
		{
			name: "into a field that the row names, and into YAML", settings: mapped + `set: {"add.{a}": "2 * {k}", then: "[{effect: B, rank: {k} * 2}]"}}]`,
			book: "[effects]\nname | a | k\nA | Attack | 1+2", want: "A{add:{Attack:2 * (1+2)} then:[{effect:B rank:(1+2) * 2}]}",
		},
		{
			name: "a percentage twice", settings: mapped + `set: {chance: "{p}%"}}]`, book: "[effects]\nname | p\nA | 20\nB | percent:0.2\nC | text:20%",
			want: "A{chance:0.2} B{chance:!} C{chance:!}", faults: "ambiguous B3, ambiguous B4",
		},
		{
			name: "a blank leaves no gap in a formula", settings: mapped + `set: {damage: "x * {a} + {b}", then: "[{effect: B, rank: 2 * {a} + {b}, chance: {c}}]", title: "{a}{b}"}}]`,
			book: "[effects]\nname | a | b | c\nA | | 50\nB | 2 | 3\nC", want: "A{damage:! then:! title:'50'} B{damage:x * 2 + 3 then:[{effect:B rank:2 * 2 + 3}] title:'23'} C{}",
			faults: "missing-field B2, missing-field B2",
		},
		{
			name: "words", settings: mapped + `set: {damage: "x * {a} + {b}"}, words: {a: {"": 0, 半: 0.5}, duration: {永久: infinite, 无: ""}, tags: {火: Fire, ICE: Cold}}}]`,
			book: "[effects] merge=E1:F1\nname | a | b | duration | tags\nA | | 50 | 永久 | 火，ice,Other | 火\n | | | | ice\nB | 半 | 1 | 无",
			want: "A{damage:x * 0 + 50 duration:infinite tags:[Fire Cold Other Fire Cold]} B{damage:x * 0.5 + 1}",
		},
		{
			name: "a word for a blank makes no element", settings: mapped + `words: {entries.weight: {"": 5}, picks: {"": 2}}}]`,
			book: "[loot]\nname | entries.item | entries.weight | picks\nA | X\n | Y | 1\n | Z\nB",
			want: "A{entries:[{item:X weight:5} {item:Y weight:1} {item:Z weight:5}] picks:2} B{picks:2}",
		},
		{
			name: "a scale", settings: mapped + `scale: {chance: 10000, ms: 1000}, set: {duration: "{ms} + 1"}}]`,
			book: "[effects]\nname | chance | ms\nA | 2500 | 1100\nB | percent:0.35\nC | 0.35\nD | 110\nE | | x",
			want: "A{duration:1.1 + 1 chance:0.25} B{chance:!} C{chance:3.5e-05} D{chance:0.011} E{duration:!}", faults: "ambiguous B3, already-scaled B4, wrong-type C6",
		},
		{
			name: "a scale on a list", settings: mapped + "scale: {values: 100}}]", book: "[curves]\nname | values\nA | 50;150\nB | 5;10%",
			want: "A{values:[0.5 1.5]} B{values:!}", faults: "ambiguous B3",
		},
		{name: "a scale on a column that is not read", settings: mapped + "scale: {x: 100}, other_columns: ignore}]", book: "[units]\nname | x\nA | 1", faults: "conflict 3"},
		{
			name: "a percentage that is divided", settings: mapped + `set: {chance: "{p} / 10000"}}]`, book: "[effects]\nname | p\nA | 2000\nB | percent:0.2\nC | percent:0",
			want: "A{chance:2000 / 10000} B{chance:!} C{chance:0 / 10000}", faults: "ambiguous B3",
		},
		{
			name: "skipping in lists", settings: mapped + "skip: {on: 否}}]",
			book: "[loot]\nname | entries.item | on\nP | A | 是\n | B | 否\n | C\nQ | A | 否\n | B\n | C | 是\nR | A | 不",
			want: "P{entries:[{item:A} {item:C}]} R{entries:[{item:A}]}", faults: "ambiguous C7, unclear-skip C8",
		},
		{name: "a word among ones and noughts", settings: mapped + "skip: {on: 0}}]", book: "[units]\nname | on\nA | 停用\nB | 2\nC | 否", want: "A{} B{}", faults: "unclear-skip B2"},
		{name: "data above the first row", settings: mapped + "first: 3}]", book: "[units]\nname | Attack\nA | 5\nB | 6", want: "B{stats:{Attack:6}}", faults: "data-above-first A2"},
		{name: "types above the first row", settings: mapped + "first: 3}]", book: "[units]\nname | Attack\nstring | int\nB | 6", want: "B{stats:{Attack:6}}"},
		{name: "column numbers above the first row", settings: mapped + "first: 3}]", book: "[units]\nname | Attack\n1 | 2\nB | 6", want: "B{stats:{Attack:6}}"},
		{
			name: "fractions alone under a scale", settings: mapped + "scale: {duration: 1000}, words: {duration: {-1: infinite}}}]",
			book: "[effects]\nname | duration\nA | 1.5\nB | -1\nC | 62.5", want: "A{duration:0.0015} B{duration:infinite} C{duration:0.0625}", faults: "already-scaled B2",
		},
		{
			name: "a percentage that is divided after another factor", settings: mapped + `set: {damage: "{p} * source.Attack / 10000", heal: "{q} * source.Attack / 100"}}]`,
			book: "[effects]\nname | p | q\nA | 15% | 15%", want: "A{damage:! heal:15% * source.Attack / 100}", faults: "ambiguous B2",
		},
		{name: "any word but those listed", settings: mapped + "skip: {on: [否, 测试]}}]", book: "[units]\nname | on\nA | 正式\nB | 测试", want: "A{}"},
		{
			name: "a sheet of notes", settings: `sheets: [{file: data/a.xlsx, sheet: "模板*", as: "#"}, {file: data/a.xlsx, as: units}]`,
			book: "[模板1]\nname\nX\n[模板2] hidden\nx\n[英雄]\nname\nA", want: "A{}",
		},
		{
			name: "two items read one sheet", settings: mapped + `set: {name: "{n}1"}}, {file: data/a.xlsx, set: {name: "{n}2"}}]`,
			book: "[units]\nn\nA", want: "A1{} A2{}",
		},
		{name: "a wider item is a fallback", settings: mapped + "columns: {n: name}}, {file: data/*.xlsx}]", book: "[units]\nn\nA", want: "A{}", faults: "unused-sheet 3"},
		{name: "an item behind a wider one", settings: "sheets: [{file: data/*.xlsx}, {file: data/a.xlsx, first: 3}]", book: "[units]\nname\nA", want: "A{}", faults: "conflict 3"},
		{name: "skipping blanks", settings: mapped + `skip: {"on": ""}}]`, book: "[units]\nname | on\nA | x\nB", want: "A{}"},
		{name: "a column that is not there", settings: mapped + "columns: {Atk: Attack}}]", book: "[units]\nname\nA", faults: "unknown-name 3"},
		{name: "a sheet that is not there", settings: mapped + "sheet: x}]", book: "[units]\nname\nA", want: "A{}", faults: "unknown-name 3"},
		{name: "a kind that is not there", settings: mapped + "as: unit}]", book: "[x]\nname\nA", faults: "unknown-name 3"},
		{name: "a field for one group", settings: "groups: [client, server]", book: "[units]\n##var | name | Attack\n##group | c,s | s\n | A", want: "A{}", faults: "conflict C2"},
	} {
		t.Run(c.name, func(t *testing.T) {
			project, faults, all := loadSheets(sheetProject(t, "attributes: {Attack: {}, MaxHealth: {}}\n"+c.settings, "a.xlsx", c.book))
			if got := spellAssets(project); got != c.want || faults != c.faults {
				t.Errorf("got  %s with %q\nwant %s with %q\n%v", got, faults, c.want, c.faults, all)
			}
		})
	}
}

func TestASheetGoesByItsFile(t *testing.T) {
	project, _, _ := loadSheets(sheetProject(t, "sheets: [{file: data/*.txt, as: units}]",
		"units.a.xlsx", "[Sheet1]\nname\nA\n[Sheet2]\n[#notes]\nx", "Units b.tsv", "name\nB", "c.txt", "name\nC", "units.md", "name\nD"))
	if got := spellAssets(project); got != "A{} B{} C{}" {
		t.Errorf("got %s", got)
	}
}

func TestWhatCannotBeReadLeavesItsKindIncomplete(t *testing.T) {
	project, faults, _ := loadSheets(sheetProject(t, "", "units.csv", "name\n\xff"))
	if faults != "unreadable 2" || !project.Incomplete[schema.Units] || project.Incomplete[schema.Items] {
		t.Errorf("got %q and %v", faults, project.Incomplete)
	}
	project, _, all := loadSheets(sheetProject(t, "", "a.xlsx", "version https://git-lfs.github.com/spec/v1\n"))
	if len(all) != 1 || !strings.Contains(all[0].Message, "LFS") || !project.Incomplete[schema.Items] {
		t.Errorf("got %v and %v", all, project.Incomplete)
	}
}

// FuzzSheet lays any rows out as assets, curves and a table.
func FuzzSheet(f *testing.F) {
	f.Add("merge=A2:A3", "name | duration | modifiers.op | tags | then.1.effect\nA | 1 | add | X,Y | B\n | | add")
	f.Add("merge=B1:C1", "id | steps | | cost.n | cost | k\n1 | 2 | 3 | 4 | [{n: 1}] | a\n#x | 1")
	f.Add("", "level | A\n1 | 2\n##group | c")
	const settings = `groups: [client]
sheets: [{file: data/a.xlsx, sheet: units, set: {"growth.{$B}": "{$C}"}, skip: {$D: ""}},
  {file: data/a.xlsx, sheet: "*.2", words: {$B: {"": 1, a: ""}, $D: {X: Y}}, scale: {$B: 100}, skip: {$C: "no"}, first: 2}]
tables: {T: {key: id, columns: {id: int, steps: {type: float, list: true}, k: {type: enum, values: [a], optional: true, unique: true},
  cost: {type: record, list: true, columns: {n: {type: int, default: 1}, at: {type: record, optional: true, columns: {x: date}}}}}}}`
	f.Fuzz(func(t *testing.T, options, rows string) {
		book := ""
		for _, name := range []string{"effects", "curves", "units", "T", "effects.2", "T.2"} {
			book += "[" + name + "] " + strings.NewReplacer("|", "", "\n", "").Replace(options) + "\n" + rows + "\n"
		}
		project, _, _ := loadSheets(sheetProject(t, settings, "a.xlsx", book))
		own := project.Tables["T"]
		for _, column := range own.Columns {
			if column.Data.Len() != own.Len() {
				t.Fatalf("%s has %d rows of %d", column.Name, column.Data.Len(), own.Len())
			}
			for i := range column.Data.Elements() {
				own.Pos(column, i)
			}
			for row := range own.Len() {
				_, _ = project.Find(FormatPath("T", own.Columns[0].Data.Value(row).String(), column.Name))
			}
		}
	})
}

func TestEachMistakeIsOneFaultThatSaysHowToFixIt(t *testing.T) {
	const (
		mapped  = "sheets: [{file: data/a.xlsx, "
		twoRows = "[units] merge=A1:A2 merge=B1:C1\nname | 属性\n | Attack | MaxHealth\nA | 1 | 2"
	)
	for _, c := range []struct{ settings, file, text, fault, says string }{
		{mapped + "columns: {Attack: Attack, MaxHealth: MaxHealth}}]", "a.xlsx", twoRows, "missing-field A2", "`header: 2`"},
		{"", "a.xlsx", "[units] merge=A1:A2\nname | 属性\n | Attack\nA | 1", "unknown-field B1", "`header: 2`"},
		{mapped + "header: 1, columns: {名: name, 攻: Attack}}]", "a.xlsx", "[units]\nSpring\n名 | 攻\nA | 1", "missing-field 3", "`header: 2`"},
		{mapped + "header: 3}]", "a.xlsx", "[units]\nname | Attack\n\nA | 1", "missing-field 3", "`header: 1`"},
		{mapped + "columns: {name: 名}}]", "a.xlsx", "[units]\n名\nA", "unknown-name 3", "{名: name}"},
		{mapped + "columns: {攻击成长: Attack}}]", "a.xlsx", "[units]\nname | 攻击成常\nA | 1", "unknown-name 3", "[units]B1"},
		{mapped + "sheet: units, columns: {速: Speed}}]", "a.xlsx", "[attributes]\nx\n[units]\nname | 速\nA | 1", "missing-field A1", "key column"},
		{"sheets: [{file: data/units.csv, encoding: gbk}]", "units.csv", "name,title\nA,法师", "unreadable", "`encoding`"},
		{"", "a.yaml", "effects:\n  A:\n\u3000\u3000damage: 5", "syntax 3", "plain spaces"},
		{"", "a.yaml", "effects:\n  A:\n    description: |\n      \u3000\u3000prose\n    damage: [10, 20]", "wrong-type 5", "curve"},
		{"", "a.yaml", "items:\n  A:\n    extra:\n      tint: #FF8800\n      icon: #a comment", "color-comment 4", `"#FF8800" in quotes`},
		{"", "a.xlsx", "[effects]\nname | damage\nA | [10, 20]", "wrong-type B2", "curve"},
		{
			"sheets: [{file: data/T.csv, scale: {r.x: 10}}]\ntables: {T: {key: k, columns: {k: int, r: {type: record, columns: {x: {type: float, scale: 10}}}}}}",
			"T.csv", "k,r.x\n1,20", "conflict B1", "twice",
		},
		{"", "units.csv", "name,Attack\nA,(3)\nB,(1 + 2)", "ambiguous B2", "minus sign"},
		{"", "units.csv", "name,Attack\nA,2027-03-04\nB,2027 - 3 - 4", "wrong-type B2", "spaces"},
		{`sheets: [{file: data/units.csv, set: {Attack: "2 * {k}"}}]`, "units.csv", "name,k\nA,(15%)", "ambiguous B2", "minus sign"},
		{`sheets: [{file: data/units.csv, set: {Attack: "max({k}, 1)"}}]`, "units.csv", "name,k\nA,\"1,500\"", "ambiguous B2", "no thousands separator"},
		{`sheets: [{file: data/units.csv, set: {Attack: "2 * {k}"}}]`, "units.csv", "name;k\nA;1.500\nB;1,5", "ambiguous B2", "decimal comma"},
		{
			"sheets: [{file: data/T.csv, set: {n: '{a}{b}'}}]\ntables: {T: {key: k, columns: {k: int, n: int}}}",
			"T.csv", "k,a,b\n1,10,", "missing-field C2", "words",
		},
		{"", "loot.csv", "name,entries.item\nP,A\nP,B", "duplicate A3", "key blank"},
		{"", "a.yaml", "units: {C: {Attack: 5}}", "unknown-field 1", "stats: {Attack"},
		{"tables: {T: {key: k, columns: {k: string, s: string}}}", "T.csv", "k,s\na,b \nc ,d", "ambiguous A3", "delete the space"},
	} {
		_, faults, all := loadSheets(sheetProject(t, "attributes: {Attack: {}, MaxHealth: {}}\n"+c.settings, c.file, c.text))
		if faults != c.fault || !strings.Contains(all[0].Help, c.says) {
			t.Errorf("%s %q: got %v, want %s with %q", c.settings, c.text, all, c.fault, c.says)
		}
	}
}
