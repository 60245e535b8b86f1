package mend

import (
	"go/ast"
	"strings"

	"github.com/lelint/lelint/internal/program"
)

// declare adds the flags' definitions after the anchor, and their variables where
// both those and the options see them. It returns how the options read each.
func declare(fix *Fix, options *options, anchor *anchor, flags []newFlag) (readers []string, ok bool) {
	if holder := findHolder(fix, options, anchor); holder != nil {
		return holder.declare(fix, options, anchor, flags)
	}
	isLocal := options.decl == anchor.decl
	suffix := options.suffix(isLocal)
	var declarations, definitions []string
	for _, flag := range flags {
		name := freeName(flag.variable+suffix, func(name string) bool { return isNameInUse(fix.File, name) })
		declaration, fallback := "var "+name+" "+flag.goType, flag.today
		// A package variable starts with today's value, for any caller that builds the options without the flags.
		if !isLocal && flag.today != `""` {
			declaration, fallback = "var "+name+" = "+flag.today, name
		}
		readers = append(readers, name)
		declarations, definitions = append(declarations, declaration), append(definitions, anchor.define(flag, name, fallback))
	}
	switch neighbour := anchor.declaration(options); {
	case !isLocal:
		fix.insert(startOfComments(fix, anchor), strings.Join(declarations, "\n")+"\n\n")
	case neighbour != nil && fix.addLinesAfter(neighbour.End(), declarations):
	case anchor.stmt.End() < options.literal.Pos():
		definitions = append(declarations, definitions...)
	case !fix.addLinesAfter(anchor.decl.Func().Body.Lbrace+1, declarations): // the options are in a closure above the flags
		return nil, false
	}
	return readers, fix.addLinesAfter(anchor.stmt.End(), definitions)
}

// startOfComments returns where the anchor's function starts, its documentation included.
func startOfComments(fix *Fix, anchor *anchor) int {
	start := anchor.decl.Position().Offset
	for _, decl := range fix.File.Syntax().Decls {
		if fn, ok := decl.(*ast.FuncDecl); ok && fn.Doc != nil && fix.offset(fn.Pos()) == start {
			return fix.offset(fn.Doc.Pos())
		}
	}
	return start
}

// declaration returns the statement of the anchor's function that declares its
// variable, if that is above both the anchor and the options. Otherwise it returns nil.
func (a *anchor) declaration(options *options) ast.Stmt {
	id, _ := a.target().(*ast.Ident)
	variable := a.decl.Info().Uses[id]
	if variable == nil || options.decl != a.decl {
		return nil
	}
	limit := min(a.stmt.Pos(), options.literal.Pos())
	for _, stmt := range a.decl.Func().Body.List {
		if _, ok := stmt.(*ast.DeclStmt); ok && stmt.End() < limit && program.Holds(stmt, variable.Pos()) {
			return stmt
		}
	}
	return nil
}
