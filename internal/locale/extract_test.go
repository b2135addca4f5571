package locale

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	templateparse "text/template/parse"

	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/js"
)

// A call is one use of a translating function in the source.
type call struct {
	file, key string
	literal   bool // whether the key could be read
	args      int  // how many placeholders it can fill, or -1 if that is not known
}

// keyIndex says which argument of each translating function is the key. A plural's count is its {0}.
var keyIndex = map[string]int{"Msg": 0, "Translate": 0, "Plural": 2, "msg": 0, "msgHTML": 0, "msgParts": 0, "plural": 2}

func newCall[Node any](function string, args []Node, spread bool, literal func(Node) (string, bool)) (c call) {
	index := keyIndex[function]
	if index < len(args) {
		c.key, c.literal = literal(args[index])
	}
	if c.args = len(args) - 1 - index/2; spread {
		c.args = -1
	}
	return c
}

// findCalls reads the program's Go files, templates and scripts.
func findCalls(t *testing.T) (calls []call) {
	finders := map[string]func(string) ([]call, error){".go": callsInGo, ".tmpl": callsInTemplate, ".js": callsInScript}
	visit := func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if entry.Name() == "testdata" || entry.Name() == "codegen" {
			return fs.SkipDir
		}
		find := finders[filepath.Ext(path)]
		if find == nil || strings.HasSuffix(path, "_test.go") {
			return nil
		}
		source, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		found, err := find(string(source))
		if err != nil {
			t.Errorf("%s: %v", path, err)
		}
		for _, c := range found {
			c.file = strings.TrimPrefix(filepath.ToSlash(path), "../../")
			if c.literal || !strings.HasPrefix(c.file, "internal/locale/") { // this package passes keys on
				calls = append(calls, c)
			}
		}
		return nil
	}
	for _, folder := range []string{"../../cmd", "../../internal"} {
		if err := filepath.WalkDir(folder, visit); err != nil {
			t.Fatal(err)
		}
	}
	return calls
}

func callsInGo(source string) (calls []call, err error) {
	file, err := parser.ParseFile(token.NewFileSet(), "", source, parser.SkipObjectResolution)
	if err != nil {
		return nil, err
	}
	for node := range ast.Preorder(file) {
		expr, is := node.(*ast.CallExpr)
		if !is {
			continue
		}
		var name string
		switch function := expr.Fun.(type) {
		case *ast.Ident:
			if file.Name.Name == "locale" {
				name = function.Name
			}
		case *ast.SelectorExpr:
			if from, is := function.X.(*ast.Ident); is && from.Name == "locale" || function.Sel.Name == "Translate" {
				name = function.Sel.Name
			}
		}
		if _, translates := keyIndex[name]; translates {
			calls = append(calls, newCall(name, expr.Args, expr.Ellipsis.IsValid(), goLiteral))
		}
	}
	return calls, nil
}

func goLiteral(expr ast.Expr) (string, bool) {
	switch expr := expr.(type) {
	case *ast.BasicLit:
		text, err := strconv.Unquote(expr.Value)
		return text, err == nil
	case *ast.BinaryExpr:
		left, leftOK := goLiteral(expr.X)
		right, rightOK := goLiteral(expr.Y)
		return left + right, leftOK && rightOK
	}
	return "", false
}

func callsInTemplate(source string) (calls []call, err error) {
	trees, top := map[string]*templateparse.Tree{}, templateparse.New("")
	top.Mode = templateparse.SkipFuncCheck
	if _, err := top.Parse(source, "", "", trees); err != nil {
		return nil, err
	}
	for _, tree := range trees {
		walkTemplate(tree.Root, func(command *templateparse.CommandNode) {
			name := command.Args[0].String()
			if _, translates := keyIndex[name]; translates {
				calls = append(calls, newCall(name, command.Args[1:], false, templateLiteral))
			}
		})
	}
	return calls, nil
}

func templateLiteral(node templateparse.Node) (string, bool) {
	if literal, is := node.(*templateparse.StringNode); is {
		return literal.Text, true
	}
	return "", false
}

func walkTemplate(node templateparse.Node, visit func(*templateparse.CommandNode)) {
	var children []templateparse.Node
	switch node := node.(type) {
	case *templateparse.ListNode:
		if node != nil {
			children = node.Nodes
		}
	case *templateparse.PipeNode:
		for i := 0; node != nil && i < len(node.Cmds); i++ {
			visit(node.Cmds[i])
			children = append(children, node.Cmds[i].Args...)
		}
	case *templateparse.ActionNode:
		children = append(children, node.Pipe)
	case *templateparse.TemplateNode:
		children = append(children, node.Pipe)
	case *templateparse.IfNode:
		children = append(children, node.Pipe, node.List, node.ElseList)
	case *templateparse.RangeNode:
		children = append(children, node.Pipe, node.List, node.ElseList)
	case *templateparse.WithNode:
		children = append(children, node.Pipe, node.List, node.ElseList)
	}
	for _, child := range children {
		walkTemplate(child, visit)
	}
}

func callsInScript(source string) ([]call, error) {
	tree, err := js.Parse(parse.NewInputString(source), js.Options{})
	if err != nil {
		return nil, err
	}
	var visitor scriptVisitor
	js.Walk(&visitor, tree)
	return visitor.calls, nil
}

type scriptVisitor struct{ calls []call }

func (v *scriptVisitor) Enter(node js.INode) js.IVisitor {
	if expr, is := node.(*js.CallExpr); is {
		name, args := expr.X.String(), expr.Args.List
		if _, translates := keyIndex[name]; translates {
			v.calls = append(v.calls, newCall(name, args, len(args) > 0 && args[len(args)-1].Rest, scriptLiteral))
		}
	}
	return v
}

func (*scriptVisitor) Exit(js.INode) {}

func scriptLiteral(arg js.Arg) (string, bool) {
	literal, is := arg.Value.(*js.LiteralExpr)
	if !is || literal.TokenType != js.StringToken {
		return "", false
	}
	inner := string(literal.Data[1 : len(literal.Data)-1])
	text, err := strconv.Unquote(`"` + strings.NewReplacer(`\\`, `\\`, `\'`, `'`, `\"`, `\"`, `"`, `\"`).Replace(inner) + `"`)
	return text, err == nil
}
