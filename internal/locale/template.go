package locale

import (
	"html/template"
	"strings"
	"sync"
)

// Templates returns a function that executes one of the templates that a source defines. They are
// parsed on first use, because most commands write no page. They can call these functions:
//
//	{{msg "Level {0}" .Level}}              like Msg
//	{{plural .N "{0} run" "{0} runs"}}      like Plural
//	{{text .Note}}                          a Message from the data
//	{{msgHTML "Made by {0}" (code .Call)}}  like msg, but arguments of type template.HTML stay markup
//	{{lang}}                                the language's tag
func Templates(source string) func(language Language, name string, data any) (template.HTML, error) {
	parser := func(language Language) func() *template.Template {
		return sync.OnceValue(func() *template.Template {
			return template.Must(template.New("").Funcs(language.functions()).Parse(source))
		})
	}
	inEnglish, inChinese := parser(English), parser(Chinese)
	return func(language Language, name string, data any) (template.HTML, error) {
		parsed := inEnglish
		if language == Chinese {
			parsed = inChinese
		}
		var out strings.Builder
		err := parsed().ExecuteTemplate(&out, name, data)
		return template.HTML(out.String()), err
	}
}

func (l Language) functions() template.FuncMap {
	return template.FuncMap{
		"msg": l.Translate,
		"plural": func(n int, singular, plural string, args ...any) string {
			return Plural(n, singular, plural, args...).In(l)
		},
		"text":    func(m Message) string { return m.In(l) },
		"msgHTML": l.translateHTML,
		"code": func(text string) template.HTML {
			return template.HTML("<code>" + template.HTMLEscapeString(text) + "</code>")
		},
		"lang": l.Tag,
	}
}

func (l Language) translateHTML(format string, args ...any) template.HTML {
	escaped := make([]string, len(args))
	for i, arg := range args {
		if markup, is := arg.(template.HTML); is {
			escaped[i] = string(markup)
		} else {
			escaped[i] = template.HTMLEscapeString(messageOf(arg).In(l))
		}
	}
	return template.HTML(substitute(template.HTMLEscapeString(Message{Key: format}.format(l)), escaped))
}
