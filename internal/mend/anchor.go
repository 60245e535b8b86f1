package mend

import (
	"fmt"
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"strconv"
	"strings"

	"github.com/lelint/lelint/internal/election"
	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/program"
	"github.com/lelint/lelint/internal/symbolic"
)

// An anchor is the definition of an existing flag, beside which new ones go.
type anchor struct {
	flag *symbolic.Flag
	// call defines the flag. For kingpin it is the whole chain.
	call *ast.CallExpr
	// set is the source of the flag set or package that it is called on, and library that one's import path.
	set, library string
	// stmt holds the call, and is directly in the body of the function decl.
	stmt ast.Stmt
	decl *program.Decl
}

// findAnchor picks a flag that sets something of the election, the switch
// before any other, and else the last that suits. It returns nil if none does.
func findAnchor(options *options) *anchor {
	site := options.site
	var best *anchor
	bestKey := election.NumKeys
	for _, id := range site.ParsedFlags {
		candidate := anchorAt(options.decl.File, site.Entry.Graph.Flag(id))
		if candidate == nil {
			continue
		}
		key := settingOf(site, candidate.flag)
		// A second set in one function may be one that is parsed differently, or not at all.
		isLaterInSet := best != nil && bestKey == election.NumKeys && candidate.set == best.set
		if best == nil || key < bestKey || isLaterInSet {
			best, bestKey = candidate, key
		}
	}
	return best
}

// settingOf returns the first setting that a flag is an origin of, or NumKeys.
func settingOf(site *election.Site, flag *symbolic.Flag) election.Key {
	for key := range election.NumKeys {
		for _, origin := range site.Settings[key].Origins {
			if origin.Flag != nil && origin.Flag.ID == flag.ID {
				return key
			}
		}
	}
	return election.NumKeys
}

func anchorAt(file *program.File, flag *symbolic.Flag) *anchor {
	if flag.Pos.File != file.Path || flag.Bundled {
		return nil
	}
	a := &anchor{flag: flag, decl: file.DeclAt(flag.Pos.Offset)}
	if a.decl == nil || a.decl.Func() == nil || a.decl.Func().Body == nil {
		return nil
	}
	for _, stmt := range a.decl.Func().Body.List {
		if holds(file, stmt, flag.Pos.Offset) {
			a.stmt = stmt
		}
	}
	switch a.stmt.(type) {
	case *ast.ExprStmt, *ast.AssignStmt, *ast.DeclStmt:
	default:
		return nil // what follows it may not run, or not see the same names
	}
	set := a.findCall()
	if set == nil {
		return nil
	}
	a.set, a.library = types.ExprString(set), libraryOf(a.decl.Info(), set)
	if a.library == "" || !isRepeatable(a.decl.Info(), set) || !a.onlyDefinesFlags() {
		return nil
	}
	return a
}

// findCall sets a.call, and returns the flag set. It returns nil if the flag's
// name is not a constant in the call: that is a wrapper, which defines many flags.
func (a *anchor) findCall() ast.Expr {
	for node := range ast.Preorder(a.stmt) {
		call, ok := node.(*ast.CallExpr)
		if !ok || offsetIn(a.decl.File, call.Pos()) != a.flag.Pos.Offset {
			continue
		}
		if a.call == nil {
			a.call = call
		}
		selector, ok := call.Fun.(*ast.SelectorExpr)
		for _, arg := range call.Args {
			value := a.decl.Info().Types[arg].Value
			if ok && value != nil && value.Kind() == constant.String && constant.StringVal(value) == a.flag.Name {
				return selector.X
			}
		}
	}
	return nil
}

// libraryOf returns the flag library that an expression is, or is a set of, or "".
// An interface or a wrapper with one of its methods may lack the others.
func libraryOf(info *types.Info, set ast.Expr) string {
	var path, typeName string
	if id, ok := set.(*ast.Ident); ok {
		if pkg, ok := info.Uses[id].(*types.PkgName); ok {
			path = pkg.Imported().Path()
		}
	}
	if pointer, ok := types.Unalias(info.TypeOf(set)).(*types.Pointer); ok {
		if named, ok := types.Unalias(pointer.Elem()).(*types.Named); ok && named.Obj().Pkg() != nil {
			path, typeName = named.Obj().Pkg().Path(), named.Obj().Name()
		}
	}
	switch path = knowledge.Canonical(path); {
	case (path == knowledge.Flag || path == knowledge.PFlag) && (typeName == "" || typeName == "FlagSet"),
		path == knowledge.Kingpin && (typeName == "" || typeName == "Application" || typeName == "CmdClause"):
		return path
	}
	return ""
}

// isRepeatable reports whether evaluating an expression again gives the same thing.
func isRepeatable(info *types.Info, expr ast.Expr) bool {
	switch expr := expr.(type) {
	case *ast.Ident:
		return true
	case *ast.SelectorExpr:
		return isRepeatable(info, expr.X)
	case *ast.CallExpr:
		selector, ok := expr.Fun.(*ast.SelectorExpr)
		if !ok {
			return false
		}
		method := info.Uses[selector.Sel]
		isCobras := method != nil && method.Pkg() != nil && method.Pkg().Path() == knowledge.Cobra
		return isCobras && (method.Name() == "Flags" || method.Name() == "PersistentFlags") && isRepeatable(info, selector.X)
	}
	return false
}

// onlyDefinesFlags reports whether the set is the same after the statement, and still unparsed.
func (a *anchor) onlyDefinesFlags() bool {
	root, _, _ := strings.Cut(a.set, ".")
	plain := true
	ast.Inspect(a.stmt, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.FuncLit:
			plain = false
		case *ast.CallExpr:
			callee := types.ExprString(node.Fun)
			plain = plain && strings.HasPrefix(callee, a.set+".") && !strings.HasPrefix(callee, a.set+".Parse") && !holdsCall(node.Args, a.call)
			return false
		case *ast.AssignStmt:
			for _, target := range node.Lhs {
				plain = plain && !strings.HasPrefix(a.set+".", types.ExprString(target)+".")
			}
		case *ast.ValueSpec:
			for _, name := range node.Names {
				plain = plain && name.Name != root
			}
		}
		return plain
	})
	return plain
}

func holdsCall(args []ast.Expr, call *ast.CallExpr) bool {
	return len(args) > 0 && args[0].Pos() <= call.Pos() && call.End() <= args[len(args)-1].End()
}

// target returns x if the flag is bound to &x, and else nil.
func (a *anchor) target() ast.Expr {
	if len(a.call.Args) > 0 {
		if address, ok := a.call.Args[0].(*ast.UnaryExpr); ok && address.Op == token.AND {
			return address.X
		}
	}
	return nil
}

// define returns the statement that binds a new flag to target, with the Go expression fallback as its default.
func (a *anchor) define(flag newFlag, target, fallback string) string {
	method := capitalized(strings.TrimPrefix(flag.goType, "time.")) + "Var"
	if a.library != knowledge.Kingpin {
		return fmt.Sprintf("%s.%s(&%s, %q, %s,\n%q)", a.set, method, target, flag.name, fallback, flag.help)
	}
	// kingpin takes its defaults as text.
	switch {
	case flag.key == election.Enabled:
		fallback = `"true"` // a site that can never elect has no missing flags
	case flag.key.IsDuration():
		fallback = strconv.Quote(flag.duration.String())
	}
	return fmt.Sprintf("%s.Flag(%q, %q).\nDefault(%s).%s(&%s)", a.set, flag.name, flag.help, fallback, method, target)
}
