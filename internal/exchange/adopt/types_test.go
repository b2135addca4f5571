package adopt

import (
	"fmt"
	"strings"
	"testing"
)

func (t *lubanType) describe() string {
	text := t.name
	if t.nullable {
		text += "?"
	}
	for _, tag := range t.tags {
		text += fmt.Sprintf(" %s=%s", tag.key, tag.value)
	}
	if t.key != nil {
		text += " <" + t.key.describe() + ">"
	}
	if t.element != nil {
		text += " of " + t.element.describe()
	}
	return text
}

var lubanTypes = map[string]string{
	"int":                               "int",
	" item.Reward? ":                    "item.Reward?",
	"int!":                              "int not-default=1",
	"int#(range=(1, 10])#ref=TbA":       "int range=(1, 10] ref=TbA",
	"Shape#sep=,":                       "Shape sep=,",
	"list,int#set=1,2":                  "list of int set=1,2",
	"list#sep=|,int":                    "list sep=| of int",
	`(list#sep=\#),int`:                 "list sep=# of int",
	"(list#sep=:),int":                  "list sep=: of int",
	"(array#sep=;),(Cost#sep=,)":        "array sep=; of Cost sep=,",
	"map;int#ref=TbA;list,string":       "map <int ref=TbA> of list of string",
	"(map#(size=[1,))),int,vec2?":       "map size=[1,) <int> of vec2?",
	"":                                  "error",
	"list":                              "error",
	"map,int":                           "error",
	strings.Repeat("list,", 99) + "int": "error",
}

func TestParseLubanType(t *testing.T) {
	for text, want := range lubanTypes {
		got := "error"
		if parsed, err := parseLubanType(text); err == nil {
			got = parsed.describe()
		}
		if got != want {
			t.Errorf("%q is %q, want %q", text, got, want)
		}
	}
}

func (t *tableauType) describe() string {
	text := [...]string{"scalar", "enum", "list", "map", "struct", "cell"}[t.form] + "(" + t.name
	if t.keyed {
		text += " keyed"
	}
	for _, inner := range []*tableauType{t.inner, t.value} {
		if inner != nil {
			text += " " + inner.describe()
		}
	}
	for _, field := range t.fields {
		text += " " + field.key + ":" + field.value
	}
	return text + ")"
}

var tableauTypeRows = map[string]string{
	`int32|{range:"1,~" present:true}`: "scalar(int32)",
	"map<enum<.Fruit>, .Item>":         "map( enum(.Fruit) scalar(.Item))",
	"[]enum<.Fruit>":                   "list( enum(.Fruit))",
	"[Item]<uint32>":                   "list(Item keyed scalar(uint32))",
	"[]{int32 ID, string Name}Item":    "list( cell(Item ID:int32 Name:string))",
	"{Reward}[Item]int32":              "struct(Reward list(Item scalar(int32)))",
	"{.Item}":                          "cell(.Item)",
	"map<int32>":                       "error",
	"":                                 "error",
}

func TestParseTableauType(t *testing.T) {
	for text, want := range tableauTypeRows {
		got := "error"
		if parsed, err := parseTableauType(text); err == nil {
			got = parsed.describe()
		}
		if got != want {
			t.Errorf("%q is %q, want %q", text, got, want)
		}
	}
}

// FuzzTypeRow puts a text in the type row of each layout. Whatever it is, the folder gives YAML or a note.
func FuzzTypeRow(f *testing.F) {
	for _, seeds := range []map[string]string{lubanTypes, tableauTypeRows, {"int[][]": ""}} {
		for text := range seeds {
			f.Add(text, "a", "1")
		}
	}
	f.Add("list,vector2", "*a#sep=,", "1,2")
	f.Add("list,string", "a#format=lite", `{'a',\,}`)
	f.Add("[Item]int32", "Item1ID", "1")
	f.Fuzz(func(t *testing.T, written, header, value string) {
		quote := func(text string) string { return `"` + strings.ReplaceAll(text, `"`, `""`) + `"` }
		fill := strings.NewReplacer("TYPE", quote(written), "NAME", quote(header), "VALUE", quote(value)).Replace
		for _, files := range []map[string]string{
			{"#A.csv": fill("##var,id,NAME\n##type,int,TYPE\n,1,VALUE\n")},
			{"B#@TABLEAU.csv": "Sheet\nB\n", "B#B.csv": fill("ID,NAME\n\"map<int32, B>\",TYPE\n,\n1,VALUE\n")},
			{"C.csv": fill("\n\n\n,,Id,NAME\n,,int,TYPE\n,,1,VALUE\n")},
			{"D.csv": fill("id,NAME\nint,TYPE\n1,VALUE\n")},
		} {
			if result := adoptFiles(t, files); len(result.Files) == 0 && len(result.Notes) == 0 {
				t.Errorf("%q gives no table and no note", files)
			}
		}
	})
}
