package mend

import (
	"go/ast"

	"github.com/lelint/lelint/internal/election"
	"github.com/lelint/lelint/internal/program"
)

// options are the struct literal from which a site gets its settings.
type options struct {
	site    *election.Site
	decl    *program.Decl
	literal *ast.CompositeLit
}

// editableOptions returns the options of a site, or else a clause that says why no fix may touch them.
func editableOptions(pkg *program.Package, site *election.Site) (*options, string) {
	if !site.Literal.IsValid() {
		return nil, "the options do not come from one struct literal"
	}
	file := pkg.File(site.Literal.File)
	switch {
	case file == nil:
		return nil, "the options are written in another package (" + site.Literal.String() + ")"
	case site.SharesOptions:
		return nil, "the same options serve more than one election"
	case file.Generated():
		return nil, "the options are in a generated file"
	}
	for _, imported := range pkg.Closure() {
		if imported.Incomplete {
			return nil, "a file of " + imported.Path + " could not be read"
		}
	}
	if decl := file.DeclAt(site.Literal.Offset); decl != nil {
		for node := range ast.Preorder(decl.Syntax()) {
			if literal, ok := node.(*ast.CompositeLit); ok && offsetIn(file, literal.Pos()) == site.Literal.Offset {
				return &options{site, decl, literal}, ""
			}
		}
	}
	return nil, "the options do not come from one struct literal"
}

func (o *options) field(key election.Key) string { return o.site.Library.Fields[key] }

// element returns the element for a setting, or nil.
func (o *options) element(key election.Key) *ast.KeyValueExpr {
	return elementOf(o.literal, o.field(key))
}

func elementOf(literal *ast.CompositeLit, field string) *ast.KeyValueExpr {
	for _, element := range literal.Elts {
		if keyed, ok := element.(*ast.KeyValueExpr); ok {
			if id, ok := keyed.Key.(*ast.Ident); ok && id.Name == field {
				return keyed
			}
		}
	}
	return nil
}

// lastOf returns the last in the source of the elements for some settings, or nil.
func (o *options) lastOf(keys ...election.Key) *ast.KeyValueExpr {
	var last *ast.KeyValueExpr
	for _, key := range keys {
		if element := o.element(key); element != nil && (last == nil || element.Pos() > last.Pos()) {
			last = element
		}
	}
	return last
}
