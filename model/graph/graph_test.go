package graph_test

import (
	"slices"
	"testing"

	"gasctl/model/graph"
)

func successors(node rune) []rune {
	return []rune(map[rune]string{'a': "bc", 'b': "d", 'c': "dc", 'd': "eb", 'x': "a"}[node])
}

func TestReachableIsBreadthFirst(t *testing.T) {
	if got := string(graph.Reachable([]rune("aa"), successors)); got != "abcde" {
		t.Errorf("got %s", got)
	}
}

func TestEachCycleIsFoundOnce(t *testing.T) {
	var got []string
	for cycle := range graph.Cycles([]rune("xad"), successors) {
		got = append(got, string(cycle))
	}
	if want := []string{"bd", "c"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	for cycle := range graph.Cycles([]rune("e"), successors) {
		t.Errorf("e leads to the cycle %s", string(cycle))
	}
}
