package trace

import (
	"fmt"
	"strings"
	"testing"

	"gasctl/model"
	"gasctl/sim/gas"
)

func TestWhatLastsIsABarUnderTheUnitThatHasIt(t *testing.T) {
	kinds := map[string]gas.EventKind{"apply": gas.EventApply, "expire": gas.EventExpire, "remove": gas.EventRemove, "tick": gas.EventTick}
	effects := map[string]*model.Effect{"Stun": {}, "Burn": {}, "Bleed": {}}
	effects["Stun"].Stacking.By, effects["Burn"].Stacking.By, effects["Bleed"].Stacking.By = model.NoStacking, model.ByTarget, model.BySource
	for log, want := range map[string]string{
		"0 apply Mage Stun,0 apply Mage Hit,1 apply Mage Stun,1 apply Mage Burn,2 expire Mage Stun,2 apply Monk Burn," +
			"3 expire Mage Stun,4 remove Monk Burn,5 apply Mage Burn,9 apply Mage Hit": "Post Stun 0 2, Post Stun 1 3, Post Burn 1 4, Post Burn 5 9",
		"1 apply Mage Bleed 1,2 apply Mage Bleed 2,3 expire Mage Bleed 1,4 expire Mage Bleed 0,6 apply Mage Bleed 1,7 tick Mage Bleed 1": "Post Bleed 1 4, Post Bleed 6 7",
	} {
		var events []event
		for line := range strings.SplitSeq(log, ",") {
			e, kind := event{target: "Post"}, ""
			_, _ = fmt.Sscan(line, &e.time, &kind, &e.source, &e.name, &e.amount)
			e.kind, e.effect = kinds[kind], effects[e.name]
			events = append(events, e)
		}
		var got []string
		for _, lane := range lanes(events) {
			for _, mark := range lane.Marks {
				got = append(got, fmt.Sprint(lane.Unit, " ", lane.Name, " ", mark.From, mark.To))
			}
		}
		if strings.Join(got, ", ") != want {
			t.Errorf("got %q, want %s", got, want)
		}
	}
}
