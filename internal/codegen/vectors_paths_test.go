package codegen

import "gasctl/model"

// askAboutPaths asks for the values inside the lists, maps, records and unions of internal/testkit/testgame/typed.yaml.
func (s *script) askAboutPaths() {
	game := edited(s)
	for _, text := range []string{
		"Skills(1).prizes[rank].times", "Skills(1).prizes[rank - 2].skill ?? -1", "Skills(1).prizes[rank / 2].times ?? -1",
		"sum(i, 1, len(Skills(1).actions), Skills(1).actions[i].amount ?? Skills(1).actions[i].delay)",
		`if(Skills(1).actions.2.type == "Damage", 1, 2)`, "Skills(1).actions.1.amount", "len(Skills(rank).prizes) ?? -1",
		"Skills(1).resist.Void + Skills(1).resist[Skills(2).element] + (Skills(1).resist.None ?? 100)",
		"Skills(1).grid.1.2 + len(Skills(1).grid.2) + Skills(1).grid[3][1]", "Skills(1).drops.首领.times + (Skills(2).drops.boss.times ?? 100)",
		"len(Skills(1).unlocks[2]) + (len(Skills(1).unlocks[1]) ?? 100)", "number(Skills(1).element) + number(Skills(1).moves) + number(Skills(2).opens)",
		"if(Skills(1).moves.Air, 1, 0) + if(Skills(1).moves.Anywhere, 10, 0)", "number(Trees(1).element) + (number(Trees(2).element) ?? 100)",
		`if(Trees(2).type == "Each", Trees(2).children.2.otherwise.children.1.id, 0)`, "Trees(2).children.1.otherwise.otherwise.id ?? -1",
		"Rules.max_level + Rules.steps.next.next.n + (Rules.steps.next.next.next.next.n ?? 100)",
		"Rules.pages.2[-1] + Rules.pages[2].10 + Rules.by_share[0.5] + Rules.by_truth[rank > 2]",
	} {
		if !s.addFormula(game, text) {
			s.Errorf("%s does not compile", text)
		}
	}
	s.open(game)
	s.spawn(0, model.Loadout{})
	s.spawn(1, model.Loadout{})
	for range 5 {
		s.askFormulas()
	}
}
