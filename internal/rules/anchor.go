package rules

import (
	"fmt"
	"go/ast"
	"slices"
	"strings"

	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/legacy/election"
	"github.com/lelint/lelint/internal/legacy/flow"
	"github.com/lelint/lelint/internal/legacy/program"
)

// An anchor is the definition of an existing flag, beside which new ones go.
type anchor struct {
	flag *flow.Flag
	// set is the source of the flag set or package that the definition is called on.
	set string
	// stmt holds the definition, and is directly in the body of fn.
	stmt ast.Stmt
	fn   *ast.FuncDecl
}

// findAnchor picks the election's own switch if it can, and else the last flag that suits.
func findAnchor(file *program.File, site *election.Site, parsed []*flow.Flag) (best anchor, found bool) {
	for _, flag := range parsed {
		candidate, suits := anchorAt(file, flag)
		// A second set in one function may be one that is parsed differently, or not at all.
		if !suits || found && candidate.set != best.set && !isSwitchOf(site, flag) {
			continue
		}
		if !found || !isSwitchOf(site, best.flag) {
			best, found = candidate, true
		}
	}
	return best, found
}

func isSwitchOf(site *election.Site, flag *flow.Flag) bool {
	return slices.ContainsFunc(site.Settings[election.Enabled].Origins, func(o flow.Origin) bool { return o.Flag == flag })
}

func anchorAt(file *program.File, flag *flow.Flag) (anchor, bool) {
	call := flag.Definition
	// A name that is not written in the call means a wrapper, which defines many flags.
	if call == nil || !slices.ContainsFunc(call.Args, func(arg ast.Expr) bool {
		lit, ok := arg.(*ast.BasicLit)
		return ok && lit.Value == `"`+flag.Name+`"`
	}) {
		return anchor{}, false
	}
	selector, ok := call.Fun.(*ast.SelectorExpr)
	if !ok || !isRepeatable(selector.X) {
		return anchor{}, false
	}
	holds := func(node ast.Node) bool { return node.Pos() <= call.Pos() && call.End() <= node.End() }
	for _, decl := range file.Decls() {
		if fn := decl.Func(); fn != nil && holds(fn) {
			i := slices.IndexFunc(fn.Body.List, func(stmt ast.Stmt) bool { return holds(stmt) })
			return anchor{flag, file.Source(selector.X), fn.Body.List[i], fn}, isPlain(fn.Body.List[i])
		}
	}
	return anchor{}, false
}

// isRepeatable reports whether evaluating an expression again gives the same flag set.
func isRepeatable(expr ast.Expr) bool {
	switch expr := expr.(type) {
	case *ast.Ident:
		return true
	case *ast.SelectorExpr:
		return isRepeatable(expr.X)
	case *ast.CallExpr:
		return len(expr.Args) == 0 && strings.HasSuffix(flow.LastName(expr), "Flags") && isRepeatable(expr.Fun)
	}
	return false
}

// isPlain reports whether a statement has no block in it, so that what follows it sees the same names.
func isPlain(stmt ast.Stmt) bool {
	for node := range ast.Preorder(stmt) {
		if _, nested := node.(*ast.BlockStmt); nested {
			return false
		}
	}
	return true
}

// define returns the statement that defines a new flag in the anchor's library.
// If initialised, its variable already holds the default.
func (a anchor) define(flag newFlag, initialised bool) string {
	name := election.ConventionalFlag(flag.key)
	typ := strings.TrimPrefix(flag.goType, "time.")
	method := strings.ToUpper(typ[:1]) + typ[1:] + "Var"
	fallback := flag.fallback
	if initialised {
		fallback = flag.variable
	}
	if a.flag.Library != knowledge.Kingpin {
		return fmt.Sprintf("%s.%s(&%s, %q, %s,\n%q)", a.set, method, flag.variable, name, fallback, flag.help)
	}
	// kingpin takes its defaults as text.
	if flag.goType == "bool" {
		fallback = `"true"`
	} else if flag.key.IsDuration() {
		fallback = `"` + strings.TrimSuffix(flag.fallback, "*time.Second") + `s"`
	}
	return fmt.Sprintf("%s.Flag(%q, %q).\nDefault(%s).%s(&%s)", a.set, name, flag.help, fallback, method, flag.variable)
}

// insert adds the variables where both the anchor and the options see them, and the definitions after the anchor.
func (a anchor) insert(fix *Fix, options *ast.CompositeLit, flags []newFlag) bool {
	end, alone := fix.lineEnd(a.stmt.End())
	if !alone {
		return false
	}
	// A package variable starts with today's value, for any caller that builds the options without the flags.
	shared := options.Pos() < a.fn.Pos() || a.fn.End() < options.Pos()
	var declarations, definitions []string
	for _, flag := range flags {
		declaration := "var " + flag.variable + " " + flag.goType
		if shared && flag.fallback != `""` {
			declaration = "var " + flag.variable + " = " + flag.fallback
		}
		declarations, definitions = append(declarations, declaration), append(definitions, a.define(flag, shared && flag.fallback != `""`))
	}
	switch neighbour := a.declaration(fix, options); {
	case shared:
		start := a.fn.Pos()
		if a.fn.Doc != nil {
			start = a.fn.Doc.Pos()
		}
		fix.insert(fix.File.Offset(start), strings.Join(declarations, "\n")+"\n\n")
	case neighbour >= 0:
		fix.insert(neighbour, "\n"+strings.Join(declarations, "\n"))
	case a.stmt.End() < options.Pos():
		definitions = append(declarations, definitions...)
	default: // the options are in a closure above the flags
		start, alone := fix.lineEnd(a.fn.Body.Lbrace + 1)
		if !alone {
			return false
		}
		fix.insert(start, "\n"+strings.Join(declarations, "\n"))
	}
	fix.insert(end, "\n"+strings.Join(definitions, "\n"))
	return true
}

// declaration returns the end of the line on which the anchor's own variable is declared, or -1.
func (a anchor) declaration(fix *Fix, options *ast.CompositeLit) int {
	for _, stmt := range a.fn.Body.List {
		block, ok := stmt.(*ast.DeclStmt)
		if !ok || stmt.End() >= min(a.stmt.Pos(), options.Pos()) {
			continue
		}
		declares := slices.ContainsFunc(program.Declared(block.Decl.(*ast.GenDecl)), func(decl *program.Decl) bool { return decl.Name == a.flag.Variable() })
		if end, alone := fix.lineEnd(stmt.End()); declares && alone {
			return end
		}
	}
	return -1
}
