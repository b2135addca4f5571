package unreal

import (
	"bytes"
	"encoding/json"
)

// A jsonFile is a list of objects, one on each line, whose fields keep their order.
type jsonFile struct {
	bytes.Buffer
	texts *json.Encoder
}

func newJSONFile() *jsonFile {
	f := new(jsonFile)
	f.texts = json.NewEncoder(&f.Buffer)
	f.texts.SetEscapeHTML(false)
	f.WriteByte('[')
	return f
}

// startRow opens a row's object, with its name in it.
func (f *jsonFile) startRow(field, name string) {
	if f.Len() > 1 {
		f.WriteByte(',')
	}
	f.WriteString("\n  {")
	f.key(field)
	f.text(name)
}

// comma writes a separator, unless this is the first value of its list or object.
func (f *jsonFile) comma() {
	if last := f.Bytes()[f.Len()-1]; last != '{' && last != '[' {
		f.WriteString(", ")
	}
}

func (f *jsonFile) key(name string) {
	f.comma()
	f.text(name)
	f.WriteString(": ")
}

func (f *jsonFile) text(text string) {
	_ = f.texts.Encode(text) // any string can be encoded, and a buffer takes it
	f.Truncate(f.Len() - len("\n"))
}

func (f *jsonFile) end() []byte {
	f.WriteString("\n]\n")
	return f.Bytes()
}
