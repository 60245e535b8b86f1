package reach_test

import (
	"go/ast"
	"strings"
	"testing"

	"github.com/lelint/lelint/internal/program"
	"github.com/lelint/lelint/internal/reach"
	"github.com/lelint/lelint/internal/source/sourcetest"
)

// eachWay runs a test with and without the search of the text, and with and without decoys
// in main.go: a comment, a string, a field, a label and a local variable, spelt as each of some names.
func eachWay(t *testing.T, archive, names string, test func(*testing.T, *reach.Index, *program.Package)) {
	t.Helper()
	decoys := ""
	for name := range strings.FieldsSeq(names) {
		decoys += strings.ReplaceAll(`
// X() is called here.
func decoyX() { /* X = 1 */ _ = "X()"; X := struct{ X func() }{X: nil}; X.X(); X.X = nil; X: for { break X } }
`, "X", name)
	}
	for way, text := range map[string]string{"plain": archive, "decoys": archive + decoys} {
		for search, exhaustive := range map[string]bool{"by text": false, "exhaustive": true} {
			t.Run(way+", "+search, func(t *testing.T) { test(t, reach.NewIndex(exhaustive), sourcetest.Package(t, text, ".")) })
		}
	}
}

// find returns a name such as "Run" or "Task.Run" of root or one of its imports.
func find(t *testing.T, root *program.Package, name string) reach.Name {
	t.Helper()
	for _, pkg := range root.Closure() {
		if decl := pkg.Lookup(name); decl != nil {
			return reach.Name{Decl: decl, Name: name}
		}
		receiver, method, _ := strings.Cut(name, ".")
		for _, decl := range pkg.Methods(receiver) {
			if decl.Name() == name {
				return reach.Name{Decl: decl, Name: method}
			}
		}
	}
	t.Fatalf("%s is not declared", name)
	return reach.Name{}
}

func namesOf(decls []*program.Decl) string {
	var names []string
	for _, decl := range decls {
		names = append(names, decl.Name())
	}
	return strings.Join(names, " ")
}

func holders(mentions []reach.Mention) string {
	var decls []*program.Decl
	for _, mention := range mentions {
		decls = append(decls, mention.In)
	}
	return namesOf(decls)
}

const mentioning = `
-- work/work.go --
package work
var A, B int
func Run() {}
func hidden() string { return "lock" }
type Task struct{}
func (Task) Start() {}
type Other struct{}
func (Other) Start() {}
func (Other) Run() {}
-- dot.go --
package main
import . "example.com/shop/work"
func dotted() { Run() }
-- main.go --
package main
import ( w "example.com/shop/work"; work "example.org/work" )
var value = w.Run
func twice() { w.Run(); _ = func() { w.Run() } }
func library() { work.Run() }
func method(w w.Other) { w.Run(); w.Start() }
func direct(t w.Task) { t.Start() }
func promoted(t struct{ w.Task }) { _ = t.Start }
func abstract(s interface{ Start() }) { s.Start() }
func wider(s interface{ Start(); Run() }) { s.Start() }
func arity(s interface{ Start(int) }) { s.Start(w.B) }
func hidden() string { /* "lock" */ return hidden() + "lock" + "locks" }
`

func TestMentions(t *testing.T) {
	eachWay(t, mentioning, "Run Start A B hidden", func(t *testing.T, index *reach.Index, root *program.Package) {
		for name, want := range map[string]string{
			"Run":         "dotted value twice twice",
			"Other.Run":   "method",
			"Task.Start":  "direct promoted abstract",
			"Other.Start": "method abstract wider",
			"A":           "",
			"B":           "arity",
			"hidden":      "",
		} {
			if got := holders(index.Mentions(root, find(t, root, name))); got != want {
				t.Errorf("%s is mentioned in %q, want %q", name, got, want)
			}
		}
	})
}

func TestAMentionKnowsItsFunction(t *testing.T) {
	root := sourcetest.Package(t, mentioning, ".")
	mentions := reach.NewIndex(false).Mentions(root, find(t, root, "Run"))
	outer, inner := mentions[len(mentions)-2], mentions[len(mentions)-1]
	if _, ok := inner.Func().(*ast.FuncLit); !ok || outer.Func() != root.Lookup("twice").Syntax() {
		t.Errorf("got %T and %T, want the declaration and the literal", outer.Func(), inner.Func())
	}
}

func TestSelectionsAndStrings(t *testing.T) {
	eachWay(t, mentioning, "lock", func(t *testing.T, index *reach.Index, root *program.Package) {
		if got, want := holders(index.Selections(root, "Run")), "value twice twice library method"; got != want {
			t.Errorf("Run is selected in %q, want %q", got, want)
		}
		if got := reach.CountStrings(root, "lock"); got != 2 {
			t.Errorf("got %d strings, want one in each package", got)
		}
	})
}
