package validate_test

import (
	"strings"
	"testing"
	"testing/fstest"

	"gasctl/diag"
	"gasctl/sim/gas"
	"gasctl/validate"
)

const pathsProject = `gasctl: 1
items: {Gold: {}, Gem: {}}
curves: {Number: {values: [7]}}
types:
  Element: {type: enum, values: {Water: 4, Fire: 1}}
  Node: {type: union, cases: {Leaf: {columns: {n: int, odd: bool}}, Each: {columns: {n: float, odd: int, of: {type: Node, list: true}}}}}
tables:
  S:
    key: id
    columns:
      id: int
      element: Element
      moves: {type: flags, values: [Land, Sea, Air]}
      cost: {type: record, list: true, sep: [";", ":"], columns: {item: {type: ref, to: items}, count: int}}
      resist: {type: float, map: Element}
      by_item: {type: int, map: {type: ref, to: items}}
      grid: {type: int, list: 2}
      tree: {type: Node, optional: true}
      day: {type: date, default: 1970-01-03}
    checks: [%s]
    rows:
      - {id: 1, element: Water, moves: [Land, Air], cost: "Gold:5;Gem:2", resist: {Fire: 0.5, Water: 2}, by_item: {Gem: 3}, grid: [[1, 2], [3]],
         tree: {type: Each, n: 1.5, odd: 1, of: [{type: Each, n: 2, odd: 1, of: [{type: Leaf, n: 9, odd: true}]}]}}
      - {id: 2, element: Fire}
  Rules: {single: true, columns: {most: int, tiers: {type: int, list: true}}, rows: [{most: 60, tiers: [10, 20]}]}
`

func pathsFiles(checks string) fstest.MapFS {
	return fstest.MapFS{"gasctl.yaml": {Data: []byte(strings.Replace(pathsProject, "%s", checks, 1))}}
}

func TestPathsInFormulas(t *testing.T) {
	result, found := checkFiles(pathsFiles(""))
	if len(found) > 0 {
		t.Fatal(found)
	}
	for text, want := range map[string]float64{
		"S(1).cost.1.count + S(1).cost[2].count":                                                 7,
		"sum(i, 1, len(S(1).cost), S(1).cost[i].count * i)":                                      9,
		`if(S(1).cost.2.item == "Gem", 1, 0)`:                                                    1,
		"S(1).grid.1.2 + S(1).grid[2][1] + len(S(1).grid[1])":                                    7,
		`S(1).resist.Fire + S(1).resist[S(1).element]`:                                           2.5,
		`S(1).by_item[S(1).cost.2.item] + (S(1).by_item.Gold ?? 10)`:                             13,
		"number(S(1).element) + number(S(1).moves) + number(S(1).day)":                           11,
		"if(S(1).moves.Air and not S(1).moves.Sea, 1, 0)":                                        1,
		`if(S(1).tree.type == "Each", S(1).tree.of.1.of.1.n, 0)`:                                 9,
		"S(1).tree.of.1.of.1.of.1.of.1.n ?? 4":                                                   4,
		"(S(2).tree.n ?? 1) + (S(2).cost.1.count ?? 2) + (len(S(3).cost) ?? 3) + len(S(2).cost)": 6,
		"Rules.most + Rules.tiers.2 - Rules.tiers[len(Rules.tiers) - 1]":                         70,
		"Number(1)": 7,
	} {
		f, _, err := validate.Formula(result.Game, text, diag.Pos{})
		if err != nil {
			t.Errorf("%s: %v", text, err)
			continue
		}
		if got, err := gas.NewWorld(result.Game).Link(f).Eval(&gas.Inputs{}); err != nil || got != want {
			t.Errorf("%s is %v, %v; want %v", text, got, err, want)
		}
	}
	for text, want := range map[string]string{
		"S(1).cost":                       "cannot read all of",
		"S(1).cost.count":                 "has several entries",
		"S(1).cost.0.count":               "numbered 1, 2, 3",
		"S(1).cost.1.cuont":               `has no field "cuont"`,
		"S(1).resist.Fier":                "is not one of Water, Fire",
		"S(1).moves.Mud":                  "has no flag",
		"S(1).tree.odd":                   "different types in different cases",
		`if(S(1).tree.type == "X", 1, 0)`: "is not one of Leaf, Each",
		"len(S(1).id)":                    "takes a list or a map",
		"len(3)":                          "must be a table's column",
		"Rules(1).most":                   "takes no key",
		"S(1).cost.3.count":               "S(1).cost[3].count is blank",
		"sum(i, 0, 1, Rules.tiers[i])":    "Rules.tiers[0] is not there",
	} {
		f, _, faults := validate.Formula(result.Game, text, diag.Pos{})
		var err error = faults
		if faults == nil {
			_, err = gas.NewWorld(result.Game).Link(f).Eval(&gas.Inputs{})
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}

func TestPathsInChecks(t *testing.T) {
	for check, failures := range map[string]int{
		"sum(i, 1, len(cost), cost[i].count) <= 6": 1,
		"len(cost) > 0":                      1,
		"cost.1.count < Rules.most":          0, // the row without a cost is passed over
		"(resist.Fire ?? 0) > 0":             1,
		"number(element) == 4 or tree.n > 0": 0,
		"moves.Sea":                          2,
	} {
		_, found := checkFiles(pathsFiles(`"` + check + `"`))
		if len(found) != failures || failures > 0 && found[0].Code != diag.Check {
			t.Errorf("%s: got %v, want %d failures", check, found, failures)
		}
	}
}
