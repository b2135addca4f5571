package results

import "testing"

func TestRounded(t *testing.T) {
	for x, want := range map[float64]string{
		0: "0", 100: "100", 52.5: "52.5", 2.0 / 3: "0.6667", 123456.789: "123456.79", 100.125: "100.13", -100.125: "-100.13",
		0.000123456: "0.0001235", 1.5e-9: "1.5e-09", 0.9999987: "0.999999", 1 - 1e-16: "1", 0.1 + 0.2: "0.3", 1e14: "100000000000000",
	} {
		if got := Rounded(x); got != want {
			t.Errorf("%v is %s, want %s", x, got, want)
		}
	}
}
