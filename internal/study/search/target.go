package search

import (
	"fmt"
	"strings"

	"gasctl/diag"
	"gasctl/internal/locale"
	"gasctl/internal/study"
	"gasctl/loader/value"
	"gasctl/model"
	"gasctl/sim/sample"
	"gasctl/table"
)

func newTarget(field string) *study.Target {
	return &study.Target{
		Field: field, ReadsAll: true,
		Cell: func(q *study.Question, level int32) (study.Cell, error) {
			c, err := targetContest(q)
			if err != nil {
				return nil, err
			}
			levels, err := study.Levels(q.Game, []int32{level}, c.lineUp()...)
			if err != nil {
				return nil, err
			}
			return &cell{contest: c, level: levels[0], byChoice: q.Written.Get("where").Get("choice") != nil}, nil
		},
		Panel: func(q *study.Question, level int32, o sample.Options) study.Panel {
			about := map[string]locale.Message{"gear": locale.Msg("The best builds"), "teams": locale.Msg("The best teams")}[field]
			command := fmt.Sprintf("simulate %s%s --runs %d", field, commandArguments(q.Written), o.Runs)
			if level > 0 {
				about, command = locale.Msg("{0} at level {1}", about, level), command+study.LevelsFlag([]int32{level})
			}
			return study.Panel{About: about, Command: command}
		},
		LineUp: func(q *study.Question) []model.Loadout {
			if c, err := targetContest(q); err == nil {
				return c.lineUp()
			}
			return nil
		},
		Choices: func(q *study.Question, column string) (names []string) {
			if c, err := targetContest(q); err == nil && column == "name" {
				for _, o := range c.options {
					names = append(names, o.name.Value.Text)
				}
			}
			return names
		},
	}
}

func targetContest(q *study.Question) (*contest, error) {
	fields := q.Written
	r := request{
		pick: int(fields.Get("teams").NumberOr(0)), from: argumentsOf(fields.Get("from").Elements()...), always: argumentsOf(fields.Get("always").Elements()...),
		by: fields.Get("by").TextOr(""), top: int(fields.Get("top").NumberOr(0)),
		duration: fields.Get("duration").NumberOr(-1), tolerance: fields.Get("error").NumberOr(0),
	}
	if n := fields.Get("gear"); n != nil {
		r.wearer = &argument{n.Text, n.Pos}
	}
	for _, n := range fields.Get("vs").Elements() {
		r.versus = append(r.versus, argumentsOf(n))
	}
	if q.Scenario.Name != "" {
		r.scenario = &q.Scenario
	}
	if (r.scenario == nil) == (r.versus == nil) {
		return nil, diag.New(diag.Pos{}, diag.MissingField, "name the opponent with either `vs` or `in`")
	}
	return r.resolve(q.Game)
}

// commandArguments returns what a command needs for the same search as a target's fields, after a space.
func commandArguments(fields *value.Node) string {
	var text strings.Builder
	add := func(flag, argument string) {
		if strings.ContainsAny(argument, " ()&|<>;#*") {
			argument = `"` + argument + `"`
		}
		if argument != "" {
			text.WriteString(flag + " " + argument)
		}
	}
	addNumber := func(flag, field string) {
		if n := fields.Get(field); n != nil {
			add(flag, table.FormatFloat(n.Number))
		}
	}
	add("", fields.Get("gear").TextOr(""))
	addNumber(" --pick", "teams")
	for _, opponent := range fields.Get("vs").Texts() {
		add(" --vs", opponent)
	}
	add(" --in", fields.Get("in").TextOr(""))
	add(" --from", strings.Join(fields.Get("from").Texts(), ","))
	add(" --always", strings.Join(fields.Get("always").Texts(), ","))
	add(" --by", fields.Get("by").TextOr(""))
	for _, field := range []string{"top", "duration", "error"} {
		addNumber(" --"+field, field)
	}
	return text.String()
}

// argumentsOf splits some texts at their commas.
func argumentsOf(nodes ...*value.Node) (args []argument) {
	for _, n := range nodes {
		for _, member := range model.SplitTeam(n.Text) {
			args = append(args, argument{member, n.Pos})
		}
	}
	return args
}
