package engine

import (
	"go/ast"
	"go/token"
	"slices"

	"github.com/lelint/lelint/internal/interp"
	"github.com/lelint/lelint/internal/models/cmdline"
	"github.com/lelint/lelint/internal/reach"
	"github.com/lelint/lelint/internal/symbolic"
)

// flagUses says which flags a program may act on, apart from its elections.
type flagUses struct {
	*run
	// direct holds the flags that a condition, a library or a skipped function has been given.
	direct map[int]bool
	// inStruct holds those in a struct that own code which was not run can get at.
	inStruct map[int]bool
}

func (r *run) newFlagUses() *flagUses {
	return &flagUses{run: r, direct: flagsIn(slices.Concat(r.m.Tested, r.seen)...), inStruct: flagsIn(r.carried...)}
}

func (u *flagUses) maySee(flag *cmdline.Flag) bool {
	holder := flag.Holder()
	// A second string with its name may look it up.
	if flag.Observed || u.direct[flag.ID] || holder.Name == "" || reach.CountStrings(u.entry.File.Pkg, flag.Name) > 1 {
		return true
	}
	isFlag := func(v interp.Value) bool {
		input, ok := v.(*interp.Input)
		return ok && input.Kind == symbolic.FromFlag && input.Flag == flag.ID
	}
	if !holder.IsField {
		return u.inStruct[flag.ID] || u.isInVariableOfUnreadCode(isFlag)
	}
	read := false
	for _, mention := range u.index.Selections(u.entry.File.Pkg, holder.Name) {
		if isRead(mention, flag.At) {
			if read = true; !u.m.Entered(mention.Func()) {
				return true
			}
		}
	}
	return read && (u.inStruct[flag.ID] || u.isInVariableOfUnreadCode(isFlag))
}

// isRead reports whether a mention of a field does more than assign to it, or bind the flag that is defined at pos.
func isRead(mention reach.Mention, definition token.Pos) bool {
	switch parent := mention.Enclosing[len(mention.Enclosing)-1].(type) {
	case *ast.AssignStmt:
		return !slices.Contains(parent.Lhs, mention.Expr)
	case *ast.UnaryExpr:
		call, ok := mention.Enclosing[len(mention.Enclosing)-2].(*ast.CallExpr)
		return parent.Op != token.AND || !ok || call.Pos() != definition
	}
	return true
}

// isInVariableOfUnreadCode reports whether a package variable leads to a value that passes the test, and a function that was not run mentions it.
func (r *run) isInVariableOfUnreadCode(test func(interp.Value) bool) bool {
	for _, variable := range r.m.PackageVariables() {
		holds := false
		r.m.Reachable(variable, func(v interp.Value) { holds = holds || test(v) })
		if holds && r.isMentionedUnread(variable.Holder()) {
			return true
		}
	}
	return false
}

func (r *run) isMentionedUnread(variable interp.Holder) bool {
	root := r.entry.File.Pkg
	for _, pkg := range root.Closure() {
		for _, mention := range r.index.Mentions(pkg, reach.Name{Decl: variable.Decl, Name: variable.Name}) {
			if !r.m.Entered(mention.Func()) {
				return true
			}
		}
	}
	return !root.IsMain() && ast.IsExported(variable.Name)
}
