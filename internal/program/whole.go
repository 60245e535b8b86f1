package program

import (
	"errors"
	"go/ast"
	"go/parser"
	"go/types"
)

// TypeErrors type-checks the whole package afresh, with edited in place of the
// text of some of its files, and returns the message of each error. Outlines are
// partial, so sound code has errors too: what counts is whether an edit adds one.
func (p *Package) TypeErrors(edited map[*File][]byte) []string {
	var files []*ast.File
	for _, file := range p.Files {
		text, changed := edited[file]
		if !changed {
			text = file.Text
		}
		syntax, err := parser.ParseFile(p.Program.fset, file.Path, text, parser.SkipObjectResolution)
		if err != nil {
			return []string{err.Error()}
		}
		files = append(files, syntax)
	}

	p.Program.typesMu.Lock()
	defer p.Program.typesMu.Unlock()
	for _, syntax := range files {
		scope := p.scopeOf(importsOf(syntax))
		refs := &references{pkg: p, scope: &scope, bodies: true}
		refs.collect(syntax)
		p.Program.declare(refs.decls)
	}
	var messages []string
	p.check(types.NewPackage(p.Path, p.Name), files, &types.Info{}, func(err error) {
		failure, _ := errors.AsType[types.Error](err)
		messages = append(messages, failure.Msg)
	})
	return messages
}
