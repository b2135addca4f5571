package codegen

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"gasctl/internal/project"
	"gasctl/internal/testkit/testneed"
	"gasctl/model"
	"gasctl/table"
)

func TestSpelling(t *testing.T) {
	for _, c := range []struct{ text, inGo, elsewhere string }{
		{"max_hp", "MaxHp", "MaxHp"},
		{"MaxHP", "MaxHP", "MaxHP"},
		{"item-id", "ItemID", "ItemId"},
		{"State.Stunned", "StateStunned", "StateStunned"},
		{"class", "Class", "Class"},
		{"NULL", "Null", "Null"},
		{"e_o_f", "EOF", "Eof"},
		{"1001", "X1001", "_1001"},
		{"火球", "X火球", "火球"},
		{"𠮷", "U20bb7", "U20bb7"},
		{"--", "X", "X"},
	} {
		if inGo, elsewhere := languageOf("go").identifier(c.text), languageOf("cpp").identifier(c.text); inGo != c.inGo || elsewhere != c.elsewhere {
			t.Errorf("%s is spelt %s and %s", c.text, inGo, elsewhere)
		}
	}
}

func TestANameThatClashesHasASuffixOfItsOwn(t *testing.T) {
	// Each suffix is the start of the name's xxHash64.
	texts := []string{"max_hp", "equals", "MaxHp", "mp", "max-hp"}
	want := []string{"MaxHp_088657", "Equals_1ab43e", "MaxHp_d04604", "Mp", "MaxHp_55ade0"}
	for _, count := range []int{4, 5} {
		got, requests := make([]string, count), []nameRequest{}
		for i := range got {
			requests = append(requests, nameRequest{text: texts[i], target: &got[i]})
		}
		if languageOf("csharp").scope(nil, "Equals").name(requests); !slices.Equal(got, want[:count]) {
			t.Errorf("got %v, want %v", got, want[:count])
		}
	}
}

func TestNamespaces(t *testing.T) {
	for _, c := range []struct{ language, game, given, want string }{
		{"go", "my-game", "", "mygamedata"},
		{"csharp", "my-game", "", "MyGameData"},
		{"cpp", "2048", "", "GameData"},
		{"go", "三国", "", "gamedata"},
		{"csharp", "x", "Studio.Data", "Studio.Data"},
		{"cpp", "x", "Studio::Data", "Studio::Data"},
		{"cpp", "x", "class", ""},
		{"go", "x", "func", ""},
		{"go", "x", "a.b", ""},
	} {
		if got, err := languageOf(c.language).Namespace(c.game, c.given); got != c.want || (err != nil) != (c.want == "") {
			t.Errorf("%+v: got %q, %v", c, got, err)
		}
	}
}

func TestTheCodeOfUnusualGamesCompiles(t *testing.T) {
	t.Parallel()
	game := gameIn(t, workshop{t, t.TempDir()}.project("gasctl: 1\nname: bare\n"))
	days := table.New("Days", table.NewColumn("day", table.Date))
	days.Key = []int{0}
	dated := &model.Game{Settings: game.Settings, Layers: game.Layers, Tables: table.Set{days, table.New("Notes", table.NewColumn("n", table.Int))}}
	dated.Name = "dated"
	p, found := project.Read("testdata/names").Check(nil)
	if p == nil {
		t.Fatal(found)
	}
	names, err := p.Shipped("client")
	check(t, err)

	t.Run("go", func(t *testing.T) {
		w := workshop{t, t.TempDir()}
		w.generate("go", game)
		w.generate("go", dated)
		w.generate("go", names)
		w.write("main.go", "package main\n\nfunc main() {}\n")
		w.buildGo()
	})
	t.Run("cpp", func(t *testing.T) {
		w := workshop{t, t.TempDir()}
		w.generate("cpp", game)
		w.generate("cpp", dated)
		w.generate("cpp", names)
		// Unreal 5.3 and later build as C++20.
		source := w.write("main.cpp", "#include \"BareData/Bundle.h\"\n#include \"DatedData/Bundle.h\"\n#include \"NamesData/Bundle.h\"\n")
		w.buildCpp(source, append(slices.Clone(strictCpp), "-std=c++20", "-fsyntax-only")...)
	})
	t.Run("csharp", func(t *testing.T) {
		w := workshop{t, t.TempDir()}
		_, bare := w.generate("csharp", game)
		_, other := w.generate("csharp", dated)
		_, named := w.generate("csharp", names)
		w.buildCSharp(slices.Concat(bare, other, named), []string{w.write("Main.cs", "System.Console.Write(nameof(BareData.Bundle));\n")})
	})
	t.Run("typescript", func(t *testing.T) {
		w := workshop{t, t.TempDir()}
		_, bare := w.generate("typescript", game)
		_, named := w.generate("typescript", names)
		w.buildTypeScript(append(bare, named...)...)
	})
	t.Run("lua", func(t *testing.T) {
		w := workshop{t, t.TempDir()}
		check(t, w.exportLua(names))
		w.run(testneed.Program(t, "lua5.1"), "-e", `assert(require("Uses").Type.action.type == "伤害" and require("gas_enums").Error["end"] == 1)`)
	})
}

func TestTheSameGameGivesTheSameCode(t *testing.T) {
	for _, l := range Languages {
		first, err := l.Files(edited(t, smallNumbers...), "x")
		check(t, err)
		second, err := l.Files(edited(t, smallNumbers...), "x")
		check(t, err)
		if len(first) == 0 || !reflect.DeepEqual(first, second) {
			t.Errorf("the two runs of %s differ", l.Name)
		}
	}
}

// Code that is made anew from another group's bundle would let that bundle ship.
func TestAMismatchPointsAtTheGroup(t *testing.T) {
	for _, binder := range []string{"golang/binder.go", "csharp/BundleFile.cs", "cpp/GasBinder.h"} {
		if text := readFile(t, binder); !strings.Contains(text, "for the same group") || strings.Contains(text, "gen again") {
			t.Errorf("%s advises wrongly", binder)
		}
	}
}
