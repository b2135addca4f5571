package balance

import (
	"bytes"
	"compress/gzip"
	"io"
	"testing"

	"github.com/spf13/pflag"

	"gasctl/internal/cli/flags"
	"gasctl/internal/present/render"
	"gasctl/internal/project"
	"gasctl/internal/study"
	"gasctl/internal/study/fight"
	"gasctl/sim/sample"
)

// FuzzShardFile merges any bytes, both as a file and as what a file with a good checksum holds.
func FuzzShardFile(f *testing.F) {
	p, found := project.Read("../project/testdata/revised").Check(nil)
	if p == nil {
		f.Fatal(found)
	}
	sweep, _ := ParseSweep("units.Rat.stats.Attack=1,2")
	survey := Survey{Study: fight.Study, Planner: fight.Study.Flags(new(pflag.FlagSet)), Call: study.Call{Args: []string{p.Scenarios[0].Name}, Sampling: sample.Options{Runs: 3}}}
	play := func(shard study.Shard) []byte {
		data, err := survey.RunShard(f.Context(), p, shard, Origin{})
		if err != nil {
			f.Fatal(err)
		}
		unpacker, _ := gzip.NewReader(bytes.NewReader(data[len(shardMagic+shardVersion):]))
		plain, _ := io.ReadAll(unpacker)
		f.Add(data)
		f.Add(plain)
		return data
	}
	play(study.Shard{Index: 1, Count: 2})
	second := Part{Data: play(study.Shard{Index: 2, Count: 2})}
	survey.Sweeps = Sweeps{sweep}
	play(study.Shard{Index: 1, Count: 1})

	f.Fuzz(func(t *testing.T, data []byte) {
		sealed, _ := sealShard(data)
		for _, parts := range [][]Part{{{Data: data}}, {{Data: sealed}}, {{Data: sealed}, second}} {
			result, _, err := Merge(parts)
			if (result == nil) == (err == nil) {
				t.Fatalf("got %v and %v", result, err)
			}
			for _, format := range render.Formats[:2] {
				if err == nil && format.Write(io.Discard, result, render.Options{}) != nil {
					t.Fatalf("it cannot be written as %s", format.Name)
				}
			}
		}
	})
}

func FuzzParseSweep(f *testing.F) {
	f.Add("units.Mage.stats.Attack=1,10..100:10")
	f.Add(`curves.Ease.keys."0.5"=7%，10%..50%:2.5%`)
	f.Fuzz(func(t *testing.T, text string) {
		sweep, err := ParseSweep(text)
		if err != nil {
			return
		}
		for i, written := range sweep.texts[:min(100, len(sweep.texts))] {
			if back, err := flags.ParseList(written); err == nil && back[0] != sweep.Values[i] {
				t.Fatalf("%v is written as %s", sweep.Values[i], written)
			}
		}
	})
}
