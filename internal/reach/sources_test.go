package reach_test

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"
	"testing"

	"github.com/lelint/lelint/internal/program"
	"github.com/lelint/lelint/internal/reach"
	"github.com/lelint/lelint/internal/source/sourcetest"
)

// variableX returns the package with some declarations, and its variable, field or parameter named x.
func variableX(t *testing.T, decls string) (*program.Package, *types.Var) {
	t.Helper()
	pkg := sourcetest.Package(t, "package main\n"+decls, ".")
	for _, decl := range slices.Backward(pkg.Files[0].Decls) {
		for node := range ast.Preorder(decl.Syntax()) {
			if id, ok := node.(*ast.Ident); ok && id.Name == "x" && reach.VariableOf(decl, id) != nil {
				return pkg, reach.VariableOf(decl, id)
			}
		}
	}
	t.Fatalf("there is no x in %s", decls)
	return nil, nil
}

func TestSources(t *testing.T) {
	for decls, want := range map[string]string{
		"var x = 1\nfunc f() { x = 2 }":                          "[1 2]",
		"func f() { var x int; x = 2 }":                          "[2] or zero",
		"func f(x int) {}\nfunc g() { f(1); f(2) }":              "[1 2]",
		"func f(x int) {}\nvar g = f":                            "[] or others",
		"func f() (int, int) { x, y := f(); return x, y }":       "[f()] or others",
		"func f(list []int) { for x := range list { _ = x } }":   "[list] or others",
		"type T struct{ w, x int }\nvar a, b = T{0, 1}, T{x: 2}": "[1 2]",
		"type T struct{ w, x int }\nvar a, b = T{w: 1}, T{x: 2}": "[2] or zero",
	} {
		sources := reach.NewIndex(false).Sources(variableX(t, decls))
		var texts []string
		for _, value := range sources.Values {
			texts = append(texts, types.ExprString(value.Expr))
		}
		got := fmt.Sprint(texts)
		if sources.HasOthers {
			got += " or others"
		}
		if sources.MayBeZero {
			got += " or zero"
		}
		if got != want {
			t.Errorf("%s: got %s, want %s", decls, got, want)
		}
	}
}

func TestIsShared(t *testing.T) {
	for decls, want := range map[string]bool{
		"var x = 1\nfunc f() { x++ }":                                true,
		"type T struct{ x map[int]int }\nfunc f(t T) { t.x[0] = 1 }": true,
		"func f() { x := 1; go func() { println(x) }(); x = 2 }":     true,
		"func f() { x := 1; x = 2; println(x) }":                     false,
		"type T struct{ x int }\nvar t = T{x: 1}":                    false,
	} {
		if got := reach.NewIndex(false).IsShared(variableX(t, decls)); got != want {
			t.Errorf("%s: got %t", decls, got)
		}
	}
}
