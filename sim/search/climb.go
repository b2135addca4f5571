package search

import (
	"context"
	"fmt"
	"maps"
	"slices"
)

const (
	randomStarts = 8
	climbingRuns = 20     // of each candidate; the same ones, so that climbing cannot go in circles
	maxPairs     = 10_000 // of the neighbours that differ in two places, in one step
	finalists    = 500    // that go from the climbing into the race, beside the top
	maxRaces     = 10
)

// A climber remembers the scores of the choices that it has visited.
type climber struct {
	*searcher
	visited map[string]*visit
}

type visit struct {
	choice   Choice
	score    Score
	expanded bool // whether a climb has gone on from it
}

func (c Choice) key() string { return fmt.Sprint([]int(c)) }

func compareVisits(a, b *visit) int { return bestFirst(a.choice, b.choice, a.score, b.score) }

// climb goes uphill from several starts on a few runs, and then races the best that it has seen.
func (s *searcher) climb(ctx context.Context) ([]Ranked, error) {
	c := &climber{searcher: s, visited: map[string]*visit{}}
	for range randomStarts {
		if err := c.ascend(ctx, s.prefer(nil, s.random)); err != nil {
			return nil, err
		}
	}
	// A bonus for four pieces of a set is too far for steps of one or two, so start with the whole set.
	leader := c.best(1)[0]
	for _, family := range s.Families {
		if err := c.ascend(ctx, s.prefer(append(s.shuffled(family), leader...), s.random)); err != nil {
			return nil, err
		}
	}
	return c.refine(ctx, c.best(s.Top+finalists))
}

// ascend takes the best step until there is none. It tries two changes only if no single one helps,
// and only until as many choices have been visited as a whole race may have.
func (c *climber) ascend(ctx context.Context, start Choice) error {
	at, err := c.bestOf(ctx, []Choice{start})
	for err == nil && !at.expanded {
		from := at
		from.expanded = true
		if at, err = c.bestOf(ctx, c.oneChange(from.choice)); at == from && len(c.visited) < maxCandidates {
			at, err = c.bestOf(ctx, c.twoChanges(from.choice))
		}
	}
	return err
}

// oneChange lists a choice and those that differ from it in one place.
func (c *climber) oneChange(of Choice) (choices []Choice) {
	for place := range of {
		choices = slices.AppendSeq(choices, c.neighbours(of, place))
	}
	return append(choices, of)
}

// twoChanges lists a choice and a uniform sample of those that differ from it in up to two places.
func (c *climber) twoChanges(of Choice) (choices []Choice) {
	seen := 0
	for second := range of {
		for first := range second {
			for choice := range c.neighbours(of, first, second) {
				if seen++; len(choices) < maxPairs {
					choices = append(choices, choice)
				} else if i := c.random.IntN(seen); i < maxPairs {
					choices[i] = choice
				}
			}
		}
	}
	return append(choices, of)
}

// bestOf scores the choices that are new, and returns the best of all.
func (c *climber) bestOf(ctx context.Context, choices []Choice) (*visit, error) {
	var all, unscored []*visit
	for _, choice := range choices {
		key := choice.key()
		if c.visited[key] == nil {
			c.visited[key] = &visit{choice: choice}
			unscored = append(unscored, c.visited[key])
		}
		all = append(all, c.visited[key])
	}
	batch := Batches{Size: min(climbingRuns, c.options.Runs), Count: 1}
	err := c.play(ctx, len(unscored), func(i int) (Choice, Batches) { return unscored[i].choice, batch },
		func(i int, scores []Score) { unscored[i].score = meanOf(scores) })
	return slices.MinFunc(all, compareVisits), err
}

// best lists the best choices so far.
func (c *climber) best(count int) (choices []Choice) {
	all := slices.SortedFunc(maps.Values(c.visited), compareVisits)
	for _, v := range all[:min(count, len(all))] {
		choices = append(choices, v.choice)
	}
	return choices
}

// refine races some choices, and then the winners against their neighbours until none of those gets
// in. It finds the steps that are too small to see in the few runs of the climbing.
func (c *climber) refine(ctx context.Context, choices []Choice) (best []Ranked, err error) {
	raced := map[string]bool{}
	for _, choice := range choices {
		raced[choice.key()] = true
	}
	for range maxRaces {
		if best, err = c.race(ctx, choices); err != nil {
			return nil, err
		}
		choices = nil
		for _, winner := range best {
			choices = append(choices, winner.Choice)
			for _, choice := range c.oneChange(winner.Choice) {
				if key := choice.key(); !raced[key] && len(choices) < maxCandidates {
					raced[key], choices = true, append(choices, choice)
				}
			}
		}
		if len(choices) == len(best) {
			break
		}
	}
	return best, nil
}
