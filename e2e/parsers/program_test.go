package parsers

import (
	"fmt"
	"go/ast"
	"go/format"
	"go/parser"
	"go/token"
	"maps"
	"slices"
)

const controllerRuntime = "sigs.k8s.io/controller-runtime"

// A library is what the test needs in order to try one.
type library struct {
	// imports gives the path for each package name that programs may use, beside those of commonImports.
	imports  map[string]string
	generate func(random) program
	floors   floors
}

// A program is an operator, as a generator returns it.
type program struct {
	// source holds the declarations of package main, without the imports.
	source string
	// draw returns one input; it is usually a vocabulary's method.
	draw func(random) input
}

// A specimen is a program that is ready to run.
type specimen struct {
	// name is that of its folder and its command, and holds the seed.
	name    string
	source  string
	imports []string
	inputs  []input
}

func commonImports() map[string]string {
	imports := map[string]string{"ctrl": controllerRuntime}
	for _, name := range []string{"context", "errors", "flag", "fmt", "io", "log", "os", "strconv", "strings", "time"} {
		imports[name] = name
	}
	return imports
}

func (lib library) specimen(seed uint64, inputs int) (*specimen, error) {
	r := newRandom(seed)
	p := lib.generate(r)
	s := &specimen{name: fmt.Sprintf("seed%d", seed)}
	for range inputs {
		s.inputs = append(s.inputs, p.draw(r))
	}
	used, err := qualifiers(p.source)
	if err != nil {
		return nil, fmt.Errorf("%s: %w\n%s", s.name, err, p.source)
	}
	known := commonImports()
	maps.Copy(known, lib.imports)
	var c code
	c.line("package main\n\nimport (")
	for _, name := range slices.Sorted(maps.Keys(known)) {
		if !used[name] {
			continue
		}
		s.imports = append(s.imports, known[name])
		if known[name] == name {
			c.line("%q", name)
		} else {
			c.line("%s %q", name, known[name])
		}
	}
	c.line(")\n\n%s", p.source)
	source, err := format.Source([]byte(c.String()))
	s.source = string(source)
	return s, err
}

// qualifiers returns the names that stand before a dot and are not declared in the source.
func qualifiers(source string) (map[string]bool, error) {
	file, err := parser.ParseFile(token.NewFileSet(), "", "package main;"+source, 0)
	if err != nil {
		return nil, err
	}
	names := map[string]bool{}
	for node := range ast.Preorder(file) {
		if selector, ok := node.(*ast.SelectorExpr); ok {
			if name, ok := selector.X.(*ast.Ident); ok && name.Obj == nil {
				names[name.Name] = true
			}
		}
	}
	return names, nil
}
