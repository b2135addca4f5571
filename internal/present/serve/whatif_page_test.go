package serve

import (
	"bytes"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"gasctl/internal/locale"
	"gasctl/internal/testkit/testbook"
	"gasctl/internal/testkit/testbrowser"
)

func open(tb testing.TB, origin, address string) testbrowser.Tab {
	return testbrowser.Chromium.Open(tb, origin+"/#"+address)
}

func goTo(page testbrowser.Tab, address string) {
	page.Eval(fmt.Sprintf("location.hash = %q", address))
}

// card is the selector of the what-if on a path.
func card(path string) string { return fmt.Sprintf(".what-if[data-path=%q]", path) }

func openSlider(page testbrowser.Tab, path string) {
	page.Becomes("document.querySelector('#view h1') !== null", "true")
	page.Keys("#path", path+testbrowser.Enter)
	page.Becomes(fmt.Sprintf("document.querySelector(%q)?.contains(document.activeElement)", card(path)), "true")
}

func try(page testbrowser.Tab, path, value string) {
	openSlider(page, path)
	page.Set(card(path)+" [type=number]", value)
}

func saveSheet(tb testing.TB, root, name, text string) {
	book, err := testbook.FromText(text)
	if err != nil {
		tb.Fatal(err)
	}
	writeFile(tb, root, "data/"+name, string(book))
}

// isInView is a script that says whether all of an element is in the viewport, with nothing on top of its middle.
func isInView(selector string) string {
	return fmt.Sprintf(`(node => {
		const box = node.getBoundingClientRect();
		return box.top >= 0 && box.bottom <= innerHeight && box.right <= innerWidth &&
			node.contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2));
	})(document.querySelector(%q))`, selector)
}

// Post has 100 life, and Soldier hits it once a second from 0 s.
const (
	timeToKill = `[data-study="scenarios.Duel"][data-state=done] [open] .tiles div:nth-child(8) dd`
	attack     = `.fields div[title$="D2"] .number`
	attackPath = "units.Soldier.stats.Attack"
)

func TestASliderTriesAValue(t *testing.T) {
	testbrowser.Each(t, func(t *testing.T, browser testbrowser.Browser) {
		root := sampleProject(t)
		before, _ := os.ReadFile(filepath.Join(root, "data", "units.xlsx"))
		page := browser.Open(t, start(t, root)+"/#units.Soldier")
		page.Reads(timeToKill, "4")

		page.Click(attack)
		page.Keys(".slider [type=range]", strings.Repeat(testbrowser.ArrowRight, 5))
		page.Shows(timeToKill, "4 3") // the saved figure, and then the what-if's
		page.Shows(".what-if", "› stats › Attack", "saved 20", "Write 25 in the cell data/units.xlsx[units]D2")
		page.Shows(".legend", "saved")

		// The what-if stays on another asset's page, and a number in a formula joins it.
		goTo(page, "effects.火球")
		page.Shows("h1", "火球")
		page.Click(".fields .number")
		page.Set(card("effects.火球.damage")+" [type=number]", "200")
		page.Shows(timeToKill, "4 1")
		page.Shows(".what-if", "At gasctl.yaml:7:8, after 火球: {, insert damage: source.Attack * 200% * rank, ", "inherited through Blow")
		page.CheckControls()

		page.Click("#reset")
		page.WaitForEmpty(".what-if")
		page.Reads(timeToKill, "4")
		if got := page.Eval("document.querySelectorAll('img, b.x').length + ' ' + window.hacked"); got != "0 undefined" {
			t.Errorf("a title was taken for markup: %s", got)
		}
		if after, _ := os.ReadFile(filepath.Join(root, "data", "units.xlsx")); !bytes.Equal(before, after) {
			t.Error("the workbook has changed")
		}
	})
}

func TestOnlyTheNumbersOfAFormulaGetSliders(t *testing.T) {
	page := open(t, start(t, sampleProject(t)), "")
	for formula, want := range map[string]string{
		"40 + 5*rank":                     "40,5",
		"log10(Tier2(1.5)) * 12.5% + 2d6": "1.5,12.5%",
		"2..4":                            "2,4",
		"source.攻击2 - .5 + `1001`(1e-3)":  ".5,1e-3",
		"Drops('A 7').count":              "",
	} {
		if got := page.Eval(fmt.Sprintf("splitAtNumbers({holds: 'formula', text: %q}).filter((_, i) => i %% 2)", formula)); got != want {
			t.Errorf("%s has %q", formula, got)
		}
	}
}

func TestTheCardNamesEveryTargetThatBreaks(t *testing.T) {
	page := open(t, start(t, example("moba")), "effects.Strike")
	page.Reads("#tally", "Targets: 6 of 6 pass")
	page.Shows(".related-count", "These are 6 of the")
	page.Click(`.fields .number[aria-label*="1.75"]`)
	page.Set(".slider [type=number]", "3.5")
	page.Shows(".breaks", "GankKillsBrann")
	page.Shows("#view h2", "GankKillsBrann")
	page.Shows("#verdicts.fail", "GankKillsBrann")

	goTo(page, "curves.Experience") // which has no part in that fight
	page.Shows("h1", "Experience")
	page.Shows(".breaks", "GankKillsBrann")
	page.Click(".what-if.moved .remove")
	page.Reads("#tally", "Targets: 6 of 6 pass")
	page.WaitForEmpty("#tally-names")
}

// Pace wants 2 to 3 s. With an Attack of 20, 25 and 30 at its three levels, it is 4, 3 and 3.
func TestTheCardTellsOldFailuresFromNewOnes(t *testing.T) {
	page := open(t, start(t, sampleProject(t)), "tables.Quests")
	page.Reads("#tally-names p", "Failing Pace ")
	try(page, attackPath, "21")
	page.Reads("#tally-names p", "Still failing Pace ")
	page.Set(".slider [type=number]", "15")
	page.Reads("#tally-names p", "Breaks Pace ")
	page.Set(".slider [type=number]", "25")
	page.Reads("#tally-names p", "Fixes Pace ")
	page.Reads("#tally", "Targets: 1 of 1 pass")
}

func TestAnAbilityHasTheSlidersOfItsEffectsAndCurves(t *testing.T) {
	page := open(t, start(t, example("moba")), "abilities.Fireball")
	page.Shows(".what-if header", "FireballDamage › all keys", "FireballHit › damage", "Burn › duration", "Fireball › cooldown")
	page.Set(card("curves.FireballDamage")+" [type=range]", "200")
	page.Shows(card("curves.FireballDamage"), "make 5 edits", "Write 170 in the cell", "Write 490 in the cell")
	page.Shows(".breaks", "FireballHurts")
	page.CheckControls()

	// Wherever the page is scrolled to, a slider and the tally are in view, and most of the screen is left for the charts.
	for _, size := range [][2]int{{1440, 900}, {960, 1000}, {390, 800}} {
		page.Resize(size[0], size[1])
		page.Eval("scrollTo(0, 900)")
		for _, selector := range []string{".slider [type=range]", "#tally", ".breaks"} {
			page.Becomes(isInView(selector), "true")
		}
		page.Becomes("scrollY > 500 && document.documentElement.scrollWidth <= innerWidth", "true")
		page.Becomes("(box => box.height * box.width < innerHeight * innerWidth / 2)($('tray').getBoundingClientRect())", "true")
	}

	// Only the slider that has been moved goes along to the next page.
	goTo(page, "curves.InfernoDamage")
	page.Reads(".what-if header a", "FireballDamage|InfernoDamage")
}

// A browser has only six HTTP connections for all its tabs, and each tab waits for the next save.
func TestMoreThanSixTabsAllAnswer(t *testing.T) {
	origin := start(t, sampleProject(t))
	var page testbrowser.Tab
	for range 7 {
		page = open(t, origin, "tables.Quests")
		page.Reads("#tally", "Targets: 0 of 1 pass")
	}
	goTo(page, "units.Soldier")
	try(page, attackPath, "25")
	page.Shows(timeToKill, "4 3")
}

func TestASavedWorkbookReachesThePage(t *testing.T) {
	root := sampleProject(t)
	page := open(t, start(t, root), "units.Soldier")
	page.Click(attack)
	page.Set(".slider [type=range]", "25")
	page.Shows(timeToKill, "4 3")

	saveUnits(t, root, "error:#REF!")
	page.Shows("#banner", "#REF!", "data/units.xlsx[units]D2", "the last version that had none")
	page.Shows(attack, "20")
	page.Shows(timeToKill, "4 3")
	for _, width := range []int{960, 1440} {
		page.Resize(width, 900)
		page.Eval("scrollTo(0, 0)")
		page.Becomes(isInView("#banner .diagnostic")+" && "+isInView(".slider [type=range]"), "true")
		page.Eval("scrollTo(0, 600)")
		page.Becomes(isInView("#file-errors")+" && "+isInView(".slider [type=range]"), "true")
	}
	goTo(page, "")
	page.Shows("#view h1", "arena")
	if text := page.Eval("document.body.innerText"); strings.Contains(text, "no errors") || strings.Contains(text, "is valid") {
		t.Errorf("the home page denies the error:\n%s", text)
	}

	goTo(page, "units.Soldier")
	saveUnits(t, root, "50")
	page.Shows(attack, "50")
	page.WaitForEmpty("#banner")
	page.WaitForEmpty(".what-if")
	page.Shows("#notices", "Attack is now saved as 50, so its what-if of 25 has ended")
	page.Reads(timeToKill, "1")
}

func TestWhatIfsOnCellsThatFollowFromASavedOneStay(t *testing.T) {
	root := sampleProject(t)
	save := func(first int) {
		saveSheet(t, root, "curves.xlsx", fmt.Sprintf("[curves]\nname | 1 | 2 | 3 | 4 | 5\nPower | %d | formula:B2+40=%d | formula:C2+40=%d | formula:D2+40=%d | formula:E2+40=%d\n",
			first, first+40, first+80, first+120, first+160))
	}
	save(80)
	page := open(t, start(t, root), "curves.Power")
	for key := 1; key <= 5; key++ {
		try(page, "curves.Power.keys."+strconv.Itoa(key), strconv.Itoa(key*100))
	}
	page.Shows(".caution", "B2 is read by a formula in C2", "C2 holds a formula")
	save(100)
	page.Reads(".moved .saved", "saved 140|saved 180|saved 220|saved 260")
	page.Becomes("[...document.querySelectorAll('.moved [type=number]')].map(box => box.value)", "200,300,400,500")
	page.Reads("#notices span", "Power › keys › 1 is now saved as 100, so its what-if of 100 has ended.")

	// The factor ends with any save of the curve, or it would apply on top of the keys that were saved for it.
	page.Set(card("curves.Power")+" [type=number]", "150")
	save(150)
	page.Shows("#notices", "its what-if of 150% has ended")
	page.Becomes("triedValues().map(whatIf => whatIf.value)", "200,300,400,500")
}

func TestSavingOneNumberOfAFormulaKeepsTheOther(t *testing.T) {
	root := sampleProject(t)
	writeFile(t, root, "data/heal.yaml", "effects: {Mend: {heal: 40 + 5 * rank}}")
	page := open(t, start(t, root), "effects.Mend")
	try(page, "effects.Mend.heal", "50")
	page.Set(`[data-index="3"] [type=number]`, "6")
	writeFile(t, root, "data/heal.yaml", "effects: {Mend: {heal: 45 + 5 * rank}}")
	page.Shows(".what-if", "replace 45 + 5 * rank with 45 + 6 * rank")
}

func TestAWhatIfStaysWithItsLootEntry(t *testing.T) {
	const gold, gem = "      - {item: Gold, weight: 3, count: 2}\n", "      - {item: Gem, weight: 3}\n"
	root := sampleProject(t)
	page := open(t, start(t, root), "loot.Chest")
	try(page, "loot.Chest.entries.1.weight", "9")
	page.Shows(".what-if header", "Chest › entries › Gold › weight")

	writeFile(t, root, "gasctl.yaml", strings.Replace(settings, gold+gem, gem+gold, 1))
	page.Shows(card("loot.Chest.entries.2.weight"), "Chest › entries › Gold › weight", "replace 3 with 9")
	page.Becomes("triedValues().map(whatIf => whatIf.path + '=' + whatIf.value)", "loot.Chest.entries.2.weight=9")

	writeFile(t, root, "gasctl.yaml", strings.Replace(settings, gold, "", 1))
	page.Shows("#notices", "Chest › entries › Gold › weight has ended. Its entry is no longer in the list.")
	page.WaitForEmpty(".what-if")
}

func TestAnErrorTakesThePlaceOfTheFigures(t *testing.T) {
	root := sampleProject(t)
	origin, stop := startOn(t, 0, Options{Root: root})
	page := open(t, origin, "units.Soldier")
	page.Reads(timeToKill, "4")
	showsNoFigures := func(reason string) {
		t.Helper()
		page.Becomes(fmt.Sprintf("[...document.querySelectorAll('[data-study]')].every(slot => slot.textContent.includes(%q))", reason), "true")
		page.Reads("#tally", "Targets not checked")
	}

	try(page, "Quests.1.level", "101")
	showsNoFigures("a what-if has an error")
	goTo(page, "curves.Might")
	page.Shows("h1", "Might")
	showsNoFigures("a what-if has an error")
	page.Shows("#what-if-errors", "out-of-range", "100")
	page.Set(".moved [type=number]", "6")
	page.WaitForEmpty("#what-if-errors")
	page.Shows("[data-state=done]", "Might")

	stop()
	page.Shows("#banner", "has stopped")
	goTo(page, "units.Soldier")
	page.Shows("h1", "Soldier")
	showsNoFigures("has stopped")

	saveUnits(t, root, "Atack")
	address, _ := url.Parse(origin)
	port, _ := strconv.Atoi(address.Port())
	startOn(t, uint16(port), Options{Root: root})
	page.Shows("#banner", `"Atack"`)
	showsNoFigures("until the errors in the files are fixed")

	saveUnits(t, root, "50")
	page.Reads(timeToKill, "1")
	page.Shows(".moved", "replace 5 with 6")
}

func TestAProjectThatStartsWithErrorsIsShownOnceItIsFixed(t *testing.T) {
	root := sampleProject(t)
	saveUnits(t, root, "Atack")
	page := open(t, start(t, root), "")
	page.Shows("#banner", `"Atack"`)
	saveUnits(t, root, "20")
	page.Reads("#tally", "Targets: 0 of 1 pass")
}

func TestASliderOfWholeNumbersStepsByOne(t *testing.T) {
	page := open(t, start(t, sampleProject(t)), "tables.Quests")
	for _, c := range []struct{ path, least, next string }{
		{"Quests.1.level", "0", "6"},
		{"abilities.Swing.max_rank", "1", "3"},
		{"loot.Chest.entries.1.count", "0", "3"},    // which may also be a formula
		{"loot.Chest.max_drops", "1", "2"},          // which is blank
		{"loot.Chest.entries.1.weight", "0", "3.1"}, // which need not be whole
	} {
		openSlider(page, c.path)
		page.Press(testbrowser.ArrowRight)
		page.Becomes("document.activeElement.min + ' ' + document.activeElement.nextSibling.value", c.least+" "+c.next)
		page.Shows(card(c.path), "To keep it")
	}
}

func TestASliderSaysWhatSavingWouldDo(t *testing.T) {
	root := sampleProject(t)
	writeFile(t, root, "data/drops.yaml", "tables: {Drops: {key: id, columns: {id: int, odds: {type: float, scale: 10000, max: 1}}, rows: [{id: 1, odds: 2500}]}}")
	page := open(t, start(t, root), "tables.Drops")
	try(page, "units.Post.stats.Attack", "0")
	page.Shows(".what-if.moved", "blank in the saved files", "Write 0 in the cell data/units.xlsx[units]D3")
	try(page, "Drops.1.odds", "0.5")
	page.Shows(card("Drops.1.odds"), "saved 0.25", "replace 2500 with 5000")
	page.Set(card("Drops.1.odds")+" [type=number]", "2")
	page.Shows("#what-if-errors", "out-of-range")
	page.Becomes("[...document.querySelectorAll('.advice')].some(advice => advice.checkVisibility())", "false")
	page.Keys("#path", "units.Soldeir.stats.Attack"+testbrowser.Enter)
	page.Shows("#path-error", `did you mean "Soldier"`)
}

func TestThePageFollowsTheLanguageOfTheSettings(t *testing.T) {
	root := sampleProject(t)
	page := open(t, start(t, root), "units.Soldier")
	page.Shows("#tally", "Targets")
	writeFile(t, root, "gasctl.yaml", settings+"language: zh\n")
	page.Reads("#tally", "平衡目标：0 / 1 通过")
	try(page, attackPath, "25")
	page.Shows(".advice", "在单元格 data/units.xlsx[units]D2 中填入 25")

	origin, _ := startOn(t, 0, Options{Root: root, Language: locale.English})
	if _, html := get(t, origin, ""); !strings.Contains(html, `lang="en"`) {
		t.Error("the flag does not win over the setting")
	}
}
