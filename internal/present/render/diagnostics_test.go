package render

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"gasctl/diag"
)

func onLine(line string, column int32) diag.Pos {
	return diag.Pos{Source: &diag.Source{File: "data/a b.yaml", Text: "effects:\n" + line + "\r\n"}, Line: 2, Column: column}
}

func inCell(row int32) diag.Pos {
	return diag.Pos{Source: &diag.Source{File: "data/英雄.xlsx", Sheet: "units"}, Cell: diag.Cell{Row: row, Column: 3}}
}

func twoFaults() diag.Diagnostics {
	return diag.Diagnostics{
		diag.New(onLine("\t火球: {damage: 攻击 * 2}", 15), diag.UnknownName, "100%% unknown").WithHelp("look again"),
		diag.New(inCell(7), diag.StaleLink, "too much").Inside("a = 1\n2 * level", 10, 15),
	}
}

func TestCaretsAllowForTabsWideCharactersAndCells(t *testing.T) {
	same(t, written(t, "text", Report(twoFaults()), Options{}), `
data/a b.yaml:2:15: error: 100% unknown [unknown-name]
    2 |     火球: {damage: 攻击 * 2}
      |                    ^^^^
   help: look again

data/英雄.xlsx[units]C7: warning: too much [stale-link]
   C7 | 2 * level
      |     ^^^^^

For an explanation with examples, run: gasctl help unknown-name
1 error, 1 warning
`)
}

func TestALongLineIsShownAroundItsFault(t *testing.T) {
	line := strings.Repeat("1+", 50000) + "oops " + strings.Repeat("+1", 50000)
	got := strings.Split(written(t, "text", Report(diag.Diagnostics{diag.New(onLine(line, 100001), diag.Formula, "no")}), Options{}), "\n")
	if len(got[1]) > 160 || strings.Index(got[1], "oops") != strings.Index(got[2], "^^^^") || !strings.HasSuffix(got[1], "...") {
		t.Errorf("got\n%.300s\n%.300s", got[1], got[2])
	}
}

func TestAPlaceBeyondTheTextIsHarmless(t *testing.T) {
	found := diag.Diagnostics{diag.New(onLine(`a: "`, 4), diag.Syntax, "open"), diag.New(onLine("a", 99), diag.Syntax, "short"), diag.New(diag.Pos{}, diag.Bundle, "nowhere")}
	if got := written(t, "text", Report(found), Options{}); strings.Count(got, "^") != 2 || !strings.Contains(got, "\nerror: nowhere [bundle]\n") {
		t.Errorf("got\n%s", got)
	}
}

func TestManyFaultsInAColumnAreFoldedInTextOnly(t *testing.T) {
	var found diag.Diagnostics
	for row := range int32(1000) {
		found = append(found, diag.New(inCell(row+2), diag.WrongType, "no number"))
	}
	text := written(t, "text", Report(found), Options{})
	if strings.Count(text, "no number") != 10 || !strings.Contains(text, "column C has 990 more") || !strings.HasSuffix(text, "1000 errors, 0 warnings\n") {
		t.Errorf("got\n%.2000s", text)
	}
	if n := strings.Count(written(t, "csv", Report(found), Options{}), "no number"); n != 1000 {
		t.Errorf("the table has %d rows", n)
	}
}

func TestColor(t *testing.T) {
	if got := written(t, "text", Report(twoFaults()), Options{Color: true}); !strings.Contains(got, "\x1b[1;31merror:\x1b[0m") {
		t.Errorf("got %q", got)
	}
}

func TestTheDiagnosticsTable(t *testing.T) {
	same(t, written(t, "csv", Report(twoFaults()), Options{}), `
severity,code,message,help,file,line,column,sheet,cell
error,unknown-name,100% unknown,look again,data/a b.yaml,2,15,,
warning,stale-link,too much,,data/英雄.xlsx,,,units,C7
`)
}

func TestGitHubAnnotations(t *testing.T) {
	found := append(twoFaults(), diag.New(diag.InText("--set", "a=1"), diag.UnknownName, "a\n::error::b"))
	same(t, written(t, "github", Report(found), Options{Folder: "games/a,b"}), `
::error file=games/a%2Cb/data/a b.yaml,line=2,col=15,title=unknown-name::games/a,b/data/a b.yaml:2:15: 100%25 unknown%0Ahelp: look again
::warning file=games/a%2Cb/data/英雄.xlsx,title=stale-link::games/a,b/data/英雄.xlsx[units]C7: too much
::error title=unknown-name::--set:1:1: a\n::error::b
`)
}

func TestSARIF(t *testing.T) {
	var log struct {
		Version string
		Runs    []struct {
			Tool struct {
				Driver struct{ Rules []struct{ ID string } }
			}
			Results []struct {
				RuleID, Level string
				RuleIndex     int
				Locations     []struct {
					PhysicalLocation struct {
						ArtifactLocation struct{ URI string }
						Region           struct{ StartLine, StartColumn int }
					}
				}
			}
		}
	}
	if err := json.Unmarshal([]byte(written(t, "sarif", Report(twoFaults()), Options{Folder: "game"})), &log); err != nil {
		t.Fatal(err)
	}
	want := "{2.1.0 [{{{[{unknown-name} {stale-link}]}} [{unknown-name error 0 [{{{game/data/a%20b.yaml} {2 15}}}]} " +
		"{stale-link warning 1 [{{{game/data/%E8%8B%B1%E9%9B%84.xlsx} {1 0}}}]}]}]}"
	if got := fmt.Sprint(log); got != want {
		t.Errorf("got %s", got)
	}
	nowhere := diag.Diagnostics{diag.New(diag.InText("--set", "a=1"), diag.UnknownName, "no a"), diag.New(diag.Pos{}, diag.Limit, "too much")}
	if got := written(t, "sarif", Report(nowhere), Options{Folder: "game"}); strings.Count(got, `"uri": "game/gasctl.yaml"`) != 2 || !strings.Contains(got, "--set:1:1: no a") {
		t.Errorf("with no file, got %s", got)
	}
	if got := written(t, "sarif", Report(nil), Options{}); !strings.Contains(got, `"results": []`) {
		t.Errorf("with nothing found, got %s", got)
	}
}

func TestCellsOfOneFileThatCannotBeReadAreFolded(t *testing.T) {
	var found diag.Diagnostics
	for column := range int32(25) {
		pos := diag.InFile("a.xlsx")
		pos.Cell = diag.Cell{Row: 1, Column: column + 1}
		found = append(found, diag.New(pos, diag.CellError, "it has no saved value").WithHelp("save it in Excel"))
	}
	var out strings.Builder
	if err := Diagnostics(&out, found, Options{}); err != nil || strings.Count(out.String(), "[cell-error]") != 10 || !strings.Contains(out.String(), "this file has 15 more") {
		t.Errorf("%v: %s", err, &out)
	}
}
