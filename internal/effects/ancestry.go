package effects

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/lelint/lelint/internal/election"
	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/program"
	"github.com/lelint/lelint/internal/reach"
)

// This file asks what a value is made from, through variables, fields, parameters and the results of own functions.

// maxAncestors is how many expressions are read for one question.
const maxAncestors = 200

// An ancestry is the queue of the code that a value may come from.
type ancestry struct {
	*choreSearch
	queue []ancestor
	seen  map[*types.Var]bool
}

type ancestor struct {
	decl *program.Decl
	node ast.Node
}

// anyAncestor reports whether visit finds something in a node, or in what it adds to the queue. It also says whether to look inside each node.
func (c *choreSearch) anyAncestor(decl *program.Decl, node ast.Node, visit func(*ancestry, *program.Decl, ast.Node) (found, descend bool)) (found bool) {
	a := &ancestry{c, []ancestor{{decl, node}}, map[*types.Var]bool{}}
	for i := 0; i < min(len(a.queue), maxAncestors) && !found; i++ {
		next := a.queue[i]
		ast.Inspect(next.node, func(node ast.Node) (descend bool) {
			if node != nil && !found {
				found, descend = visit(a, next.decl, node)
			}
			return descend
		})
	}
	return found
}

func (a *ancestry) add(decl *program.Decl, node ast.Node) {
	if next := (ancestor{decl, node}); !slices.Contains(a.queue, next) {
		a.queue = append(a.queue, next)
	}
}

// addCallee keeps the search from going on to the function's other callers. The arguments of this call are read where they stand.
func (a *ancestry) addCallee(callee value) {
	signature, _ := reach.PartsOf(callee.function)
	for _, param := range reach.ParamsOf(callee.decl, signature) {
		a.seen[param] = true
	}
	a.add(callee.decl, callee.function)
}

// newVariable returns the own variable or field that a node uses, if that is its first use so far.
func (a *ancestry) newVariable(decl *program.Decl, node ast.Node) *types.Var {
	id, _ := node.(*ast.Ident)
	variable, ok := decl.Info().Uses[id].(*types.Var)
	if !ok || a.seen[variable.Origin()] || !a.isOwn(variable) {
		return nil
	}
	a.seen[variable.Origin()] = true
	return variable.Origin()
}

func (a *ancestry) addSources(variable *types.Var) {
	for _, source := range a.uses.Sources(a.root, variable).Values {
		a.add(source.In, source.Expr)
	}
}

// mayBeForOwnPod reports whether code uses something that is made from the name of the pod, as a heartbeat does.
func (c *choreSearch) mayBeForOwnPod(decl *program.Decl, code ast.Node) bool {
	return c.anyAncestor(decl, code, (*ancestry).namesPod)
}

func (a *ancestry) namesPod(decl *program.Decl, node ast.Node) (found, descend bool) {
	switch node := node.(type) {
	case *ast.BasicLit:
		text, _ := reach.StringLiteral(node)
		return isPodsName(text), false
	case *ast.SelectorExpr:
		symbol, _ := librarySymbol(decl, node)
		return knowledge.TellsPodsApart(symbol), true
	case *ast.CallExpr:
		if callee, ok := a.onlyCallee(decl, node); ok && callee.kind == ownFunction {
			a.addCallee(callee)
		}
	case *ast.Ident:
		if named, ok := decl.Info().Uses[node].(*types.Const); ok {
			return isPodsName(strings.Trim(named.Val().ExactString(), `"`)), false
		}
	}
	variable := a.newVariable(decl, node)
	if variable == nil || !a.mayHoldName(variable.Type()) {
		return false, true
	}
	a.addSources(variable)
	for _, use := range a.uses.Uses(a.root, variable) {
		if _, isAddress := use.Parent().(*ast.UnaryExpr); isAddress { // as in flag.StringVar(&name, "pod-name", …)
			if call, ok := use.Outward().Parent().(*ast.CallExpr); ok {
				a.add(use.In, call)
			}
		}
	}
	// A decoder may fill a field.
	return variable.IsField() && isPodsName(variable.Name()), false
}

func isPodsName(name string) bool {
	return !strings.Contains(name, " ") && knowledge.NamesPod(election.Squeezed(name))
}

// mayHoldName leaves out own structs, whose fields are followed one by one, and a manager, whose options may have the name.
func (a *ancestry) mayHoldName(typ types.Type) bool {
	if container, ok := types.Unalias(typ).(interface{ Elem() types.Type }); ok {
		return a.mayHoldName(container.Elem())
	}
	library, _ := a.libraryType(typ)
	return hasGap(typ) || typ.Underlying() == types.Typ[types.String] || knowledge.DeclaresObjects(library.Pkg)
}

// mayFollowLease reports whether an expression depends on something that another goroutine may change once it leads.
func (c *choreSearch) mayFollowLease(decl *program.Decl, expr ast.Expr) bool {
	return c.anyAncestor(decl, expr, (*ancestry).followsLease)
}

func (a *ancestry) followsLease(decl *program.Decl, node ast.Node) (found, descend bool) {
	switch node := node.(type) {
	case *ast.UnaryExpr:
		return program.ChannelOf(node) != nil && !a.isTimer(decl, node.X), true
	case *ast.SelectorExpr:
		return knowledge.MayTellLeader(node.Sel.Name), true
	case *ast.CallExpr:
		return a.resultFollowsLease(decl, node)
	}
	variable := a.newVariable(decl, node)
	if variable == nil || a.isData(variable) {
		return false, true
	}
	a.addSources(variable)
	return a.uses.IsShared(a.root, variable), false
}

func (a *ancestry) resultFollowsLease(decl *program.Decl, call *ast.CallExpr) (found, descend bool) {
	callee, known := a.onlyCallee(decl, call)
	switch {
	case knowledge.MayTellLeader(nameOf(call.Fun)):
		return true, false
	case !known:
		_, hasSeveralResults := decl.Info().TypeOf(call).(*types.Tuple)
		return a.callsUnreadCode(decl, call) && !hasSeveralResults, isBuiltinOrConversion(decl, call)
	case callee.kind != ownFunction: // unless it only computes, it tells of the world outside
		return false, effectOf(callee) == knowledge.Computes || callee.symbol.Pkg == "context"
	}
	for node := range ast.Preorder(callee.function) {
		switch node := node.(type) {
		case *ast.ReturnStmt, *ast.SelectStmt, *ast.SwitchStmt:
			a.add(callee.decl, node)
		case *ast.IfStmt:
			a.add(callee.decl, node.Cond)
		}
	}
	return false, false
}

// isData reports whether a variable is a duration, or a field with a tag, as those of objects and configuration files have.
func (a *ancestry) isData(variable *types.Var) bool {
	if typ, _ := a.libraryType(variable.Type()); typ == (knowledge.Symbol{Pkg: "time", Name: "Duration"}) {
		return true
	}
	for node := range ast.Preorder(a.program.DeclAt(variable.Pos()).Syntax()) {
		if field, ok := node.(*ast.Field); ok && field.Tag != nil && program.Holds(field, variable.Pos()) {
			return true
		}
	}
	return false
}
