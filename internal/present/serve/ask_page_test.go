package serve

import (
	"fmt"
	"testing"

	"gasctl/internal/testkit/testbrowser"
)

// named is the selector of the control with an accessible name.
func named(name string) string { return fmt.Sprintf("#view [aria-label=%q]", name) }

func choose(page testbrowser.Tab, name, value string) {
	page.Becomes(fmt.Sprintf("document.querySelector(%q) !== null", fmt.Sprintf("%s option[value=%q]", named(name), value)), "true")
	page.Set(named(name), value)
}

// run checks the command of the form, runs it, and waits for some texts in its result.
func run(page testbrowser.Tab, command string, result ...string) {
	page.Reads(".command pre", command)
	page.Keys(".primary", testbrowser.Enter)
	page.Reads(".status", "Done.")
	page.Shows(".result", result...)
	page.CheckControls()
}

func setRuns(page testbrowser.Tab, runs string) {
	page.Becomes("document.querySelector('form details')?.toggleAttribute('open', true)", "true")
	page.Set(named("Number of runs"), runs)
}

func TestAFightIsSetUpFromLists(t *testing.T) {
	origin := start(t, example("moba"))
	testbrowser.Each(t, func(t *testing.T, browser testbrowser.Browser) {
		page := browser.Open(t, origin+"/#units.Sable")
		page.Click(`.actions a[href^="#ask/fight"]`)
		choose(page, "Defenders 1", "Pyra")
		page.Reads(".command pre", "gasctl simulate fight Sable Pyra")
		page.Keys(named("Add to Defenders 1: item"), testbrowser.Enter)
		choose(page, "Defenders 1: item 1", "Staff")
		page.Keys(named("Add to Attackers"), testbrowser.Enter)
		choose(page, "Attackers 2", "Footman")
		page.Keys(named("Attackers 2: level"), "3")
		page.Keys(named("Levels"), "1,6")
		setRuns(page, "200")
		run(page, `gasctl simulate fight "Sable,Footman@3" Pyra+Staff --runs 200 --levels "1,6"`, "Footman")

		page.Click(".save-target")
		page.Shows(".target pre", "SableVsPyra:", `fight: ["Sable,Footman@3", Pyra+Staff]`, "levels: [1, 6]")
		page.CheckControls()

		page.Click(named("Remove Attackers 2"))
		page.Becomes("document.querySelector('.question > .notice').checkVisibility()", "true")
		try(page, "units.Sable.stats.Attack", "1")
		run(page, `gasctl simulate fight Sable Pyra+Staff --runs 200 --levels "1,6" --set units.Sable.stats.Attack=1`, "includes your what-ifs")
	})
}

func TestALongStudyShowsItsProgressAndStops(t *testing.T) {
	page := open(t, start(t, example("moba")), "ask/fight?about=scenarios.Gank")
	setRuns(page, "x")
	page.Shows(".command .diagnostic", "--runs")
	setRuns(page, "1000000")
	page.Reads(".command pre", "gasctl simulate fight Gank --runs 1000000")
	page.Click(".primary")
	page.Becomes("document.querySelector('progress').value > 0", "true")
	page.Keys(".stop", testbrowser.Enter)
	page.Reads(".status", "Stopped.")
	page.WaitForEmpty(".result")
	setRuns(page, "100")
	run(page, "gasctl simulate fight Gank --runs 100", "Brann")
}

func TestTheSearchesAndTheMatrixAreSetUpFromLists(t *testing.T) {
	page := open(t, start(t, example("moba")), "ask/matrix")
	page.Click(named("Add to Attackers"))
	choose(page, "Attackers 1", "tags.Role")
	page.Click(named("Add to Defenders"))
	choose(page, "Defenders 1", "Footman")
	setRuns(page, "100")
	run(page, "gasctl simulate matrix tags.Role --vs Footman --runs 100", "Wren", "Footman")

	goTo(page, "ask/gear?about=units.Pyra")
	choose(page, "Opponents 1", "Footman")
	page.Click(named("Add to Choose from"))
	choose(page, "Choose from 1", "Staff")
	setRuns(page, "100")
	choose(page, "Rank by", "dps")
	run(page, "gasctl simulate gear Pyra --from Staff --vs Footman --by dps --runs 100", "Pyra+Staff")

	goTo(page, "ask/teams")
	page.Keys(named("Team size"), "1")
	page.Click(`.modes [value="Use a scenario"]`)
	choose(page, "Scenario", "Gank")
	setRuns(page, "100")
	run(page, "gasctl simulate teams --in Gank --runs 100 --pick 1", "Sable")
}

func TestAPullCountAndAPlayersProgressAreSetUpFromLists(t *testing.T) {
	root := sampleProject(t)
	writeFile(t, root, "data/economy.yaml", `
items: {1001: {title: "<img src=x>"}}
activities: {Dig: {limit: 1, gain: {1001: 2}}, Pull: {loot: Chest}}
players: {Free: {routine: [Dig], milestones: {Rich: owned(1001) >= 10}}}
`)
	page := open(t, start(t, root), "ask/until?about=activities.Dig")
	choose(page, "Until the player has", "`1001`")
	page.Set(named("Until the player has: amount"), "14")
	run(page, "gasctl simulate until Dig '`1001` >= 14'", "7")

	// The conditions are those of the chosen activity.
	choose(page, "Repeat", "Pull")
	choose(page, "Until the player has", "Gem")
	choose(page, "Until the player has", "=")
	page.Keys(named("Until the player has: formula"), "Gem >= 3")
	page.Click(named("Add to Starts with"))
	choose(page, "Starts with 1", "Gem")
	run(page, `gasctl simulate until Pull "Gem >= 3" --start Gem=1`, "4")

	goTo(page, "ask/progress?about=players.Free")
	page.Keys(named("Days"), "7")
	run(page, "gasctl simulate progress Free --days 7", "Rich")
	page.Becomes("document.querySelectorAll('img').length", "0")
}

func TestAQuestionSaysWhatTheProjectLacksForIt(t *testing.T) {
	open(t, start(t, sampleProject(t)), "ask/progress").Shows("main .answer", "“Players”, and the project has nothing to choose")
}
