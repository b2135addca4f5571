package exchange_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"gasctl/diag"
	"gasctl/internal/exchange"
	"gasctl/model"
)

// line is a curve, in YAML's flow style, that goes straight from (0, a) to (1, b).
func line(a, b float64) string {
	key := "{time: %v, value: %v, inSlope: %[3]v, outSlope: %[3]v}"
	return fmt.Sprintf("{m_Curve: [%s, %s], m_PreInfinity: 2, m_PostInfinity: 2}", fmt.Sprintf(key, 0, a, b-a), fmt.Sprintf(key, 1, b, b-a))
}

func TestMinMaxCurves(t *testing.T) {
	const ease = "{m_Curve: [{time: 0, value: 0, inSlope: 0, outSlope: 2}, {time: 1, value: 1, inSlope: 0, outSlope: 0}], m_PreInfinity: 2, m_PostInfinity: 2}"
	native := func(mode int) string {
		return fmt.Sprintf("{minMaxState: %d, scalar: 40, minScalar: 7, maxCurve: %s, minCurve: %s}", mode, ease, line(0.25, 0.5))
	}
	script := func(mode int) string {
		return fmt.Sprintf("{m_Mode: %d, m_CurveMultiplier: 40, m_CurveMax: %s, m_CurveMin: %s, m_ConstantMin: 7, m_ConstantMax: 9}", mode, ease, line(0.25, 0.5))
	}
	// The curve `ease` is 2t - t², which is 0.75 at 0.5.
	for _, c := range []struct {
		field string
		want  map[string]float64
	}{
		{native(0), map[string]float64{"maxCurve": 40}},
		{native(1), map[string]float64{"maxCurve": 30}},
		{native(2), map[string]float64{"maxCurve": 30, "minCurve": 15}},
		{native(3), map[string]float64{"maxCurve": 40, "minCurve": 7}},
		{script(0), map[string]float64{"m_CurveMax": 9}},
		{script(1), map[string]float64{"m_CurveMax": 30}},
		{script(2), map[string]float64{"m_CurveMax": 30, "m_CurveMin": 15}},
		{script(3), map[string]float64{"m_CurveMax": 9, "m_CurveMin": 7}},
		{fmt.Sprintf("{scalar: 8, maxCurve: %s, minCurve: %s, minMaxState: 3}", line(1, 1), line(0.25, 0.25)), map[string]float64{"maxCurve": 8, "minCurve": 2}},
		{fmt.Sprintf("{scalar: 8, maxCurve: %s, minCurve: %s}", line(1, 1), line(3, 3)), map[string]float64{"maxCurve": 1, "minCurve": 3}},
	} {
		game, _ := imported(t, exchange.Options{}, filesOf("Fire.asset", unityStart+"--- !u!114 &1\nMonoBehaviour:\n  rate: "+c.field+"\n"))
		if len(game.Curves) != len(c.want) {
			t.Errorf("%s gives %v", c.field, model.Names(game.Curves))
		}
		for name, y := range c.want {
			checkCurve(t, game, "Fire_rate_"+name, map[float64]float64{0.5: y})
		}
	}
}

var basePrefab = unityStart + "--- !u!1 &10\nGameObject:\n  m_Name: Wolf\n--- !u!114 &12\nMonoBehaviour:\n  m_Name: \n  speed: " + line(1, 3) +
	"\n  bite: {minMaxState: 1, scalar: 2, minScalar: 0, maxCurve: " + line(1, 2) + "}\n"

// instance writes a PrefabInstance with the id 5. Each override is "TARGET PATH VALUE".
func instance(guid string, parent int, overrides ...string) string {
	text := fmt.Sprintf("%s--- !u!1001 &5\nPrefabInstance:\n  m_Modification:\n    m_TransformParent: {fileID: %d}\n    m_Modifications:\n", unityStart, parent)
	for _, override := range overrides {
		words := strings.Fields(override)
		text += fmt.Sprintf("    - target: {fileID: %s, guid: %s, type: 3}\n      propertyPath: %s\n      value: %s\n", words[0], guid, words[1], words[2])
	}
	return text + "  m_SourcePrefab: {fileID: 100100000, guid: " + guid + ", type: 3}\n"
}

func prefab(name, guid, text string) exchange.File {
	return exchange.File{Name: name + ".prefab", Data: []byte(text), Meta: []byte("fileFormatVersion: 2\nguid: " + guid + "\n")}
}

var variantPrefab = instance("aa", 0, "10 m_Name Dire", "12 bite.scalar 10", "12 speed.m_Curve.Array.data[2].time 2",
	"12 speed.m_Curve.Array.data[2].value 5", "12 speed.m_Curve.Array.size 3", "12 gone.m_Curve.Array.data[0].value 1")

func TestPrefabVariants(t *testing.T) {
	game, notes := imported(t, exchange.Options{}, []exchange.File{
		prefab("Wolf", "aa", basePrefab), prefab("Dire", "bb", variantPrefab),
		prefab("Copy", "cc", strings.ReplaceAll(basePrefab, "scalar: 2", "scalar: 3")), // it has the same ids as Wolf
		prefab("Alpha", "dd", instance("bb", 0, "9 bite.minMaxState 0")),               // 9 is 12 XOR 5
		prefab("Pack", "ee", instance("aa", 77, "12 speed.m_Curve.Array.size 1")),
		prefab("Moved", "gg", instance("aa", 0)+"--- !u!114 &77 stripped\nMonoBehaviour:\n"+
			"  m_CorrespondingSourceObject: {fileID: 12, guid: aa,\n    type: 3}\n  m_PrefabInstance: {fileID: 5}\n"),
		prefab("Old", "hh", instance("gg", 0, "77 bite.scalar 7")),
		prefab("Den", "ff", instance("aa", 77, "10 m_Name Sleeper")),
	})
	// The key that Dire adds has a slope of 0, and the one before it has 2: halfway is 4 + (2 - 0) / 8.
	for name, want := range map[string]map[float64]float64{
		"Old_bite_maxCurve": {1: 14}, "Wolf_speed": {0.5: 2, 2: 3}, "Wolf_bite_maxCurve": {1: 4}, "Copy_bite_maxCurve": {1: 6},
		"Dire_speed": {0.5: 2, 1.5: 4.25, 2: 5}, "Dire_bite_maxCurve": {1: 20},
		"Alpha_speed": {2: 5}, "Alpha_bite_maxCurve": {0: 10, 1: 10}, "Pack_speed": {1: 1},
	} {
		checkCurve(t, game, name, want)
	}
	checkNotes(t, notes, "gone.m_Curve.Array.data[0].value is left out", "Den.prefab: the file has no AnimationCurve")

	// Without .meta files, the base is found by its ids.
	game, _ = imported(t, exchange.Options{}, filesOf("Wolf.prefab", basePrefab, "Dire.prefab", variantPrefab))
	checkCurve(t, game, "Dire_speed", map[float64]float64{2: 5})

	removing := strings.Replace(variantPrefab, "  m_SourcePrefab", "    m_RemovedComponents: [{fileID: 12}]\n  m_SourcePrefab", 1)
	game, _ = imported(t, exchange.Options{}, filesOf("Wolf.prefab", basePrefab, "Dire.prefab", removing))
	if got := model.Names(game.Curves); !slices.Equal(got, []string{"Wolf_bite_maxCurve", "Wolf_speed"}) {
		t.Error(got)
	}
}

func TestAVariantNeedsItsBase(t *testing.T) {
	for _, files := range [][]exchange.File{
		filesOf("Dire.prefab", variantPrefab),
		filesOf("Dire.prefab", variantPrefab, "Wolf.prefab", basePrefab, "Copy.prefab", basePrefab),
		{prefab("Dire", "bb", variantPrefab), prefab("Copy", "cc", basePrefab)},
		{prefab("Wolf", "aa", instance("zz", 0)), prefab("Dire", "bb", instance("aa", 0, "9 bite.scalar 1"))},
	} {
		_, err := exchange.Import(files, exchange.Options{})
		if found, _ := errors.AsType[diag.Diagnostics](err); len(found) != 1 || found[0].Pos.File() != "Dire.prefab" || found[0].Code != diag.UnknownName {
			t.Errorf("got %v", err)
		}
	}
}

func FuzzPrefabVariant(f *testing.F) {
	f.Add(basePrefab, variantPrefab)
	f.Add(instance("bb", 0, "9 a.scalar 1"), variantPrefab)
	f.Fuzz(func(t *testing.T, base, variant string) {
		if result, err := exchange.Import([]exchange.File{prefab("A", "aa", base), prefab("B", "bb", variant)}, exchange.Options{}); err == nil {
			compile(t, string(result.YAML))
		}
	})
}
