package engine

import (
	"slices"

	"github.com/lelint/lelint/internal/interp"
	"github.com/lelint/lelint/internal/symbolic"
	"github.com/lelint/lelint/internal/trace"
)

// This file finds how a program picks its mode from os.Args by itself.

// route returns the tests of os.Args on a path. isWhole is set if nothing else that is unknown decides the way.
// With guarded, the conditions on the path are a site's on/off switch too.
func (r *run) route(path *trace.Guard, guarded bool) (route symbolic.Route, isWhole bool) {
	isWhole = true
	for g := path; g != nil; g = g.Parent {
		if g.Branch.Dead {
			continue
		}
		cond := r.m.Cond(g)
		readsWords, readsUnknown := dependence(cond)
		switch {
		case readsUnknown && g.Branch.Incidental:
		// A check that can only stop the program is taken to pass.
		case readsUnknown && g.Other().Fails && g.Residual && !g.Other().Works:
		case readsWords:
			route = append(route, symbolic.Fact{Cond: r.routeFreezer().ref(cond), Holds: g.Holds})
		case guarded && readsConfig(cond): // it is the switch, and no word of the command line
		case readsUnknown && !saysNoError(cond, g.Holds):
			isWhole = false
		}
	}
	return route, isWhole
}

func readsConfig(cond interp.Value) (reads bool) {
	interp.Walk(func(v interp.Value) bool {
		unknown, isUnknown := v.(*interp.Unknown)
		reads = reads || isUnknown && unknown.Kind == symbolic.FromConfig
		return !isUnknown
	}, cond)
	return reads
}

// routeFreezer returns a freezer that keeps the words of the command line as variables.
// To a setting they are unknown, so the two share no terms.
func (r *run) routeFreezer() *freezer {
	if r.freezer.forRoutes == nil {
		r.freezer.forRoutes = &freezer{run: r, graph: r.freezer.graph, refs: map[interp.Value]symbolic.Ref{}, keepsWords: true}
	}
	return r.freezer.forRoutes
}

// dependence reports whether a condition depends on words of the command line, and whether on anything else that is unknown.
func dependence(cond interp.Value) (readsWords, readsUnknown bool) {
	interp.Walk(func(v interp.Value) bool {
		if _, isCount := argumentCount(v); isCount {
			return false
		}
		if wordName(v) != "" {
			readsWords = true
			return false
		}
		unknown, isUnknown := v.(*interp.Unknown)
		readsUnknown = readsUnknown || isUnknown
		if whole, _, isElement := interp.Element(v); isElement && mayBeArguments(whole) {
			readsWords = true
		}
		// What a library makes of the binary's name, as for a usage text, is no test of it.
		return !isUnknown || unknown.From.Pkg == "" || slices.Contains([]string{"strings", "path", "path/filepath", "slices"}, unknown.From.Pkg)
	}, cond)
	return readsWords, readsUnknown
}

// wordName returns the variable of a route that stands for a value such as os.Args[1], or "".
// Any library could write to such an element, and none is taken to.
func wordName(v interp.Value) string {
	u, isUnknown := v.(*interp.Unknown)
	if !isUnknown {
		return ""
	}
	isBase := u.From == interp.Symbol{Pkg: "path/filepath", Name: "Base"} || u.From == interp.Symbol{Pkg: "path", Name: "Base"}
	if isBase && len(u.Inputs) == 1 && wordName(u.Inputs[0]) == symbolic.ArgumentName(0) {
		return symbolic.BinaryName
	}
	if whole, index, isElement := interp.Element(u); isElement {
		if start, isArgs := argumentsFrom(whole); isArgs {
			return symbolic.ArgumentName(start + index)
		}
	}
	return ""
}

// argumentsFrom returns n for the list os.Args[n:].
func argumentsFrom(list interp.Value) (n int, isArgs bool) {
	if interp.LibrarySymbol(list) == (interp.Symbol{Pkg: "os", Name: "Args"}) {
		return 0, true
	}
	whole, from, isTail := interp.Tail(list)
	if !isTail {
		return 0, false
	}
	n, isArgs = argumentsFrom(whole)
	return n + from, isArgs
}

// mayBeArguments reports whether a list is os.Args as it may be after code that was not read.
func mayBeArguments(list interp.Value) bool {
	_, isArgs := argumentsFrom(list)
	u, isUnknown := list.(*interp.Unknown)
	return isArgs || isUnknown && u.Prior != nil && mayBeArguments(u.Prior)
}

// argumentCount returns n for the number len(os.Args[n:]).
func argumentCount(v interp.Value) (n int, isCount bool) {
	if op, isOp := v.(*interp.Op); isOp && op.Name == symbolic.Len {
		return argumentsFrom(op.Args[0])
	}
	return 0, false
}

// word returns the term for a value that is a word of the command line, or their number.
func (f *freezer) word(v interp.Value) (symbolic.Ref, bool) {
	variable := func(name string) symbolic.Ref {
		return f.graph.Add(symbolic.Term{Kind: symbolic.FromEnv, Name: name, Args: []symbolic.Ref{f.graph.Add(symbolic.Term{})}})
	}
	if name := wordName(v); name != "" {
		isBinary := name == symbolic.BinaryName || name == symbolic.ArgumentName(0)
		if !isBinary && f.startupOf(f.entry.File.Pkg).rewritesArgs {
			return f.graph.Add(symbolic.Term{}), true
		}
		return variable(name), true
	}
	skipped, isCount := argumentCount(v)
	if !isCount {
		return 0, false
	}
	compute := func(name string, args ...symbolic.Ref) symbolic.Ref {
		return f.graph.Add(symbolic.Term{Kind: symbolic.Computed, Operator: symbolic.Operator{Name: name, Type: symbolic.Int64Type}, Args: args})
	}
	all := compute("strconv.Atoi", variable(symbolic.ArgumentCount))
	return compute("-", all, f.graph.Add(symbolic.Term{Kind: symbolic.FromConst, Value: symbolic.Int(int64(skipped))})), true
}
