package datatable

import "testing"

func TestPlacesAreKeptHoweverTheyAreSpaced(t *testing.T) {
	for _, want := range [][]place{{7}, {7, 9, 11, 13}, {7, 9, 11, 12, 13}, {0, 0, 0, 5}, {-1, -3, -5, 0}} {
		var kept places
		for _, at := range want {
			kept.add(at)
		}
		for i := range want {
			if kept.len() != len(want) || kept.at(i) != want[i] {
				t.Errorf("of %v, %d are kept and number %d is %d", want, kept.len(), i, kept.at(i))
			}
		}
	}
}
