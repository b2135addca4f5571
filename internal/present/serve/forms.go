package serve

import (
	"context"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"gasctl/internal/locale"
	"gasctl/internal/study"
	"gasctl/internal/study/registry"
	"gasctl/schema"
	"gasctl/sim/sample"
)

// A form is a study.Form as the page draws it, with an input for each of the study's flags.
type form struct {
	Study    string  `json:"study"`
	Title    string  `json:"title"`
	Question string  `json:"question"`
	Inputs   []input `json:"inputs"`
}

// The entries of flags that take no names from a list.
const (
	textEntry   study.Entry = "text"
	switchEntry study.Entry = "switch"
)

type input struct {
	Label          string        `json:"label"`
	Flag           string        `json:"flag,omitempty"`
	Entry          study.Entry   `json:"entry"`
	Count          study.Count   `json:"count,omitempty"`
	Mode           string        `json:"mode,omitempty"`
	Default        string        `json:"default,omitempty"`
	Hint           string        `json:"hint,omitempty"`
	Required       bool          `json:"required,omitempty"`
	Advanced       bool          `json:"advanced,omitempty"`
	ReadsArguments bool          `json:"readsArguments,omitempty"`
	Kinds          []schema.Kind `json:"kinds,omitempty"` // of its choices
}

// A flagText is what a designer reads beside the box of a flag.
type flagText struct {
	label, hint locale.Message
	common      bool // whether it is shown without opening "More options"
}

// flagTexts only puts flags into words. One that is missing here still gets a box, with its name and its usage.
var flagTexts = map[string]flagText{
	"levels":    {locale.Msg("Levels##form"), locale.Msg("Such as 6, or 1,6,11, or 1..12"), true},
	"pick":      {locale.Msg("Team size"), locale.Message{}, true},
	"days":      {locale.Msg("Days##form"), locale.Message{}, true},
	"duration":  {locale.Msg("Time limit"), locale.Msg("When a fight ends if nobody has won"), false},
	"top":       {locale.Msg("How many to rank"), locale.Message{}, false},
	"predictor": {locale.Msg("Power rating"), locale.Msg("An attribute or a formula that should predict the winner"), false},
	"log":       {locale.Msg("List the activities of one run"), locale.Message{}, false},
	"run":       {locale.Msg("Which run to list"), locale.Message{}, false},
	"runs":      {locale.Msg("Number of runs"), locale.Msg("More runs take longer, and are more precise"), false},
	"error":     {locale.Msg("Margin of error##form"), locale.Msg("Such as 0.5%. It goes on until the figures are this precise"), false},
	"seed":      {locale.Msg("Random seed"), locale.Msg("The same seed gives the same rolls"), false},
}

// A studyFlags is the flags of one study, as its command declares them.
type studyFlags struct {
	*pflag.FlagSet
	study    *study.Definition
	planner  study.Planner
	sampling sample.Options
}

// flagsOf declares the flags of a study that has a form. They include none that names a file.
func flagsOf(name string) (*studyFlags, error) {
	d := registry.Named(name)
	if d == nil || d.Form == nil {
		return nil, errBadRequest
	}
	f := &studyFlags{FlagSet: pflag.NewFlagSet(name, pflag.ContinueOnError), study: d}
	f.SetOutput(io.Discard)
	f.SortFlags, f.planner = false, d.Declare(f.FlagSet, &f.sampling)
	return f, nil
}

// listForms sends the forms of all studies that have one.
func listForms(_ context.Context, j *job, _ struct{}) error {
	var forms []form
	for _, d := range registry.Studies {
		if flags, err := flagsOf(d.Name()); err == nil {
			forms = append(forms, form{d.Name(), d.Form.Title.In(j.language), d.Form.Question.In(j.language), inputsOf(flags, j)})
		}
	}
	j.send(forms)
	return nil
}

// inputsOf lists the inputs of the study's form, and then one for each other flag.
func inputsOf(flags *studyFlags, j *job) (inputs []input) {
	covered := []pflag.Value{} // two flags may share a value, as --level and --levels do
	for _, in := range flags.study.Form.Inputs {
		var kinds []schema.Kind
		for _, choice := range in.Choices(j.project.Call(study.Call{})) {
			if choice.Kind != "" && !slices.Contains(kinds, choice.Kind) {
				kinds = append(kinds, choice.Kind)
			}
		}
		inputs = append(inputs, input{
			Label: in.Label.In(j.language), Flag: in.Flag, Entry: in.Entry, Count: in.Count, Mode: in.Mode.In(j.language),
			Default: in.Default.In(j.language), Required: in.Default.IsZero(), Advanced: in.Advanced, ReadsArguments: in.ReadsArguments, Kinds: kinds,
		})
		if in.Flag != "" {
			covered = append(covered, flags.Lookup(in.Flag).Value)
		}
	}
	flags.VisitAll(func(flag *pflag.Flag) {
		if !slices.Contains(covered, flag.Value) && flag.Name != "workers" { // which changes no result
			covered, inputs = append(covered, flag.Value), append(inputs, boxFor(flag, flags.study, j.language))
		}
	})
	return inputs
}

var numberByDefault = regexp.MustCompile(`\(default (\d+)\)`)

func boxFor(flag *pflag.Flag, d *study.Definition, language locale.Language) input {
	text, known := flagTexts[flag.Name]
	if _, usage := pflag.UnquoteUsage(flag); !known {
		text = flagText{label: locale.Verbatim("--" + flag.Name), hint: locale.Verbatim(usage)}
	}
	box := input{Label: text.label.In(language), Hint: text.hint.In(language), Flag: flag.Name, Entry: textEntry, Default: flag.DefValue}
	// The command's synopsis has a required flag outside all brackets: "teams --pick N {--vs LOADOUT | --in SCENARIO}".
	unbracketed, _, _ := strings.Cut(strings.ReplaceAll(d.Use, "{", "["), "[")
	box.Required = slices.Contains(strings.Fields(unbracketed), "--"+flag.Name)
	box.Advanced = !text.common && !box.Required
	if found := numberByDefault.FindStringSubmatch(flag.Usage); found != nil {
		box.Default = found[1]
	}
	if flag.NoOptDefVal != "" {
		box.Entry, box.Default = switchEntry, ""
	}
	return box
}

// A choicesRequest asks for the list of one input. With no study, it asks for what may be added to a loadout.
type choicesRequest struct {
	Study string
	Input int
	Args  []string
}

type choice struct {
	Value string      `json:"value"`
	Kind  schema.Kind `json:"kind,omitempty"`
	Name  string      `json:"name,omitempty"`
	Title string      `json:"title,omitempty"`
}

func listChoices(_ context.Context, j *job, r choicesRequest) error {
	list := study.ExtraChoices
	if r.Study != "" {
		d := registry.Named(r.Study)
		if d == nil || d.Form == nil || r.Input < 0 || r.Input >= len(d.Form.Inputs) {
			return errBadRequest
		}
		list = d.Form.Inputs[r.Input].Choices
	}
	choices := []choice{}
	for _, c := range list(j.project.Call(study.Call{Args: r.Args})) {
		choices = append(choices, choice{c.Value, c.Kind, c.Name, c.Title.In(j.language)})
	}
	j.send(choices)
	return nil
}
