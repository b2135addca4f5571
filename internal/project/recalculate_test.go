package project

import (
	"fmt"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"

	"gasctl/internal/testkit/testbook"
	"gasctl/loader"
)

// withDependents returns a project in which the health of a thousand units, or the price of a
// thousand goods, is calculated from the hero's attack.
func withDependents(tb testing.TB, sheet string) *Project {
	var book strings.Builder
	book.WriteString("[units]\nname | Attack\nHero | 20\n[" + sheet + " more]\nname | MaxHealth\n")
	for n := 1; n <= 1000; n++ {
		fmt.Fprintf(&book, "M%d | formula:ROUND(units!$B$2*ABS(%d)*1.5,0)=%d\n", n, n, 30*n)
	}
	data, err := testbook.FromText(book.String())
	if err != nil {
		tb.Fatal(err)
	}
	const settings = "gasctl: 1\nattributes: {Attack: {}, MaxHealth: {}}\ntables: {Goods: {key: name, columns: {name: string, MaxHealth: int}}}"
	p, found := ReadFS(fstest.MapFS{loader.SettingsFile: {Data: []byte(settings)}, "data/a.xlsx": {Data: data}}).Check(nil)
	if p == nil {
		tb.Fatal(found)
	}
	return p
}

// BenchmarkSliderWithDependents is what a slider's step costs before its studies are run.
func BenchmarkSliderWithDependents(b *testing.B) {
	for sheet, last := range map[string]string{"units": "units.M1000.stats.MaxHealth", "Goods": "Goods.M1000.MaxHealth"} {
		b.Run(sheet, func(b *testing.B) {
			p := withDependents(b, sheet)
			for attack := 21; b.Loop(); attack++ {
				changed, err := p.With(loader.Override{Flag: "--set", Path: "units.Hero.stats.Attack", Value: strconv.Itoa(attack)})
				if err != nil {
					b.Fatal(err)
				}
				if got, _ := changed.Values.Find(last); got.NumberOr(0) != float64(1500*attack) {
					b.Fatalf("%s is %v at an attack of %d", last, got, attack)
				}
			}
		})
	}
}
