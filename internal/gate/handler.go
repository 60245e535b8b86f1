package gate

import (
	"go/ast"
	"go/token"
	"go/types"
	"maps"

	"github.com/lelint/lelint/internal/program"
	"github.com/lelint/lelint/internal/reach"
)

// The HTTP statuses that fail a probe.
const firstFailure, lastFailure = 400, 599

// A frame is a function that is being stepped through.
type frame struct {
	*Search
	decl      *program.Decl
	signature *ast.FuncType
	body      *ast.BlockStmt
	params    []*types.Var
	// writer is the parameter that takes the response, if the function makes one.
	writer *types.Var
	locals map[*types.Var]value
	// outcomes has one entry for each way out: what is returned or, with a writer, whether the response is a failure.
	outcomes []value
}

func (s *Search) newFrame(decl *program.Decl, function ast.Node) *frame {
	f := &frame{Search: s, decl: decl, locals: map[*types.Var]value{}}
	f.signature, f.body = reach.PartsOf(function)
	f.params = reach.ParamsOf(decl, f.signature)
	return f
}

// enter returns the frame of a call.
func (f *frame) enter(decl *program.Decl, function ast.Node, args []ast.Expr) *frame {
	callee := f.newFrame(decl, function)
	for i, param := range callee.params {
		if param == nil || len(args) != len(callee.params) {
			continue
		}
		if f.writer != nil && reach.VariableOf(f.decl, args[i]) == f.writer {
			callee.writer = param
		} else if !isReference(param.Type()) {
			callee.locals[param] = f.eval(args[i])
		}
	}
	return callee
}

// result returns the outcome of the function, if it has just one on a standby.
func (f *frame) result() value {
	if f.body == nil || !f.spend() {
		return value{}
	}
	if f.run(f.body.List) {
		f.outcomes = append(f.outcomes, truth(false)) // no response means 200
	}
	return common(f.outcomes)
}

// run steps through some statements, and reports whether their end may be reached.
func (f *frame) run(list []ast.Stmt) bool {
	for _, stmt := range list {
		if !f.step(stmt) {
			return false
		}
	}
	return true
}

func (f *frame) step(stmt ast.Stmt) (goesOn bool) {
	switch stmt := stmt.(type) {
	case nil:
		return true
	case *ast.DeferStmt:
		if !f.namesResult(stmt) {
			return true
		}
	case *ast.BlockStmt:
		return f.run(stmt.List)
	case *ast.IfStmt:
		return f.step(stmt.Init) && f.branch(f.eval(stmt.Cond), stmt.Body, stmt.Else)
	case *ast.SwitchStmt:
		return f.step(stmt.Init) && f.step(asIf(stmt.Tag, stmt.Body.List))
	case *ast.SelectStmt:
		return f.choose(stmt)
	case *ast.RangeStmt:
		f.forget(stmt)
		return f.branch(value{}, stmt.Body, nil)
	case *ast.ExprStmt, *ast.AssignStmt, *ast.DeclStmt, *ast.IncDecStmt:
		if f.responds(stmt) {
			return false
		}
		f.assign(stmt)
		return true
	case *ast.ReturnStmt:
		if f.responds(stmt) {
			return false
		}
		if f.writer == nil && len(stmt.Results) == 1 {
			return f.end(f.eval(stmt.Results[0]))
		}
	}
	return f.end(value{})
}

// namesResult reports whether a statement mentions a named result, as deferred code does to change it.
func (f *frame) namesResult(stmt ast.Stmt) bool {
	for node := range ast.Preorder(stmt) {
		if id, ok := node.(*ast.Ident); ok {
			if variable := reach.VariableOf(f.decl, id); variable != nil && variable.Kind() == types.ResultVar {
				return true
			}
		}
	}
	return false
}

func (f *frame) end(outcome value) (goesOn bool) {
	f.outcomes = append(f.outcomes, outcome)
	return false
}

// branch runs the arms that a condition leaves open. Afterwards, a variable is known only if they agree on it.
func (f *frame) branch(cond value, then, otherwise ast.Stmt) bool {
	switch {
	case cond.isTrue():
		return f.step(then)
	case cond.isFalse():
		return f.step(otherwise)
	}
	before := maps.Clone(f.locals)
	thenGoesOn := f.step(then)
	afterThen := f.locals
	f.locals = before
	if !f.step(otherwise) {
		f.locals = afterThen
		return thenGoesOn
	}
	for variable, v := range afterThen {
		if thenGoesOn && f.locals[variable] != v {
			f.locals[variable] = value{}
		}
	}
	return true
}

// asIf rewrites the clauses of a switch as a chain of if statements.
func asIf(tag ast.Expr, clauses []ast.Stmt) ast.Stmt {
	var chain ast.Stmt
	for _, item := range clauses {
		if clause := item.(*ast.CaseClause); clause.List == nil {
			chain = &ast.BlockStmt{List: clause.Body}
		}
	}
	for i := len(clauses) - 1; i >= 0; i-- {
		clause := clauses[i].(*ast.CaseClause)
		for _, cond := range clause.List {
			if tag != nil {
				cond = &ast.BinaryExpr{X: tag, Op: token.EQL, Y: cond}
			}
			chain = &ast.IfStmt{Cond: cond, Body: &ast.BlockStmt{List: clause.Body}, Else: chain}
		}
	}
	return chain
}

// choose runs each case of a select but those that wait for the leader.
func (f *frame) choose(stmt *ast.SelectStmt) bool {
	var open ast.Stmt
	for _, item := range stmt.Body.List {
		clause := item.(*ast.CommClause)
		if channel := receivedFrom(clause.Comm); channel != nil && f.readFlag(channel).known {
			continue
		}
		if body := (&ast.BlockStmt{List: clause.Body}); open == nil {
			open = body
		} else {
			open = &ast.IfStmt{Cond: &ast.BadExpr{}, Body: body, Else: open}
		}
	}
	f.forget(stmt)
	if open == nil {
		return f.end(value{})
	}
	return f.step(open)
}

// assign updates the variables of the function itself.
func (f *frame) assign(stmt ast.Stmt) {
	targets, exprs := pairsOf(stmt)
	var values []value
	for _, expr := range exprs {
		values = append(values, f.eval(expr))
	}
	f.forget(stmt)
	for i, v := range values {
		if variable := reach.VariableOf(f.decl, targets[i]); variable != nil && program.Holds(f.body, variable.Pos()) {
			f.locals[variable] = v
		}
	}
}

// pairsOf returns the targets that a statement gives one expression each, and those expressions.
func pairsOf(stmt ast.Stmt) (targets, values []ast.Expr) {
	switch stmt := stmt.(type) {
	case *ast.AssignStmt:
		if len(stmt.Lhs) == len(stmt.Rhs) && (stmt.Tok == token.DEFINE || stmt.Tok == token.ASSIGN) {
			return stmt.Lhs, stmt.Rhs
		}
	case *ast.DeclStmt:
		for node := range ast.Preorder(stmt) {
			if spec, ok := node.(*ast.ValueSpec); ok && len(spec.Names) == 1 && len(spec.Values) == 1 {
				return []ast.Expr{spec.Names[0]}, spec.Values
			}
		}
	}
	return nil, nil
}

// forget makes the variables of the function unknown that a statement may change.
func (f *frame) forget(stmt ast.Stmt) {
	for node := range ast.Preorder(stmt) {
		var targets []ast.Expr
		switch node := node.(type) {
		case *ast.AssignStmt:
			targets = node.Lhs
		case *ast.IncDecStmt:
			targets = []ast.Expr{node.X}
		case *ast.UnaryExpr:
			if node.Op == token.AND {
				targets = []ast.Expr{node.X}
			}
		case *ast.ValueSpec:
			for _, name := range node.Names {
				targets = append(targets, name)
			}
		}
		for _, target := range targets {
			if variable := reach.VariableOf(f.decl, target); variable != nil && (program.Holds(f.body, variable.Pos()) || program.Holds(f.signature, variable.Pos())) {
				f.locals[variable] = value{}
			}
		}
	}
}

// responds notes the outcome if a statement uses the writer for more than a header, since the first such use settles the status.
func (f *frame) responds(stmt ast.Stmt) bool {
	call := f.useOfWriter(stmt)
	if call == nil {
		return false
	}
	if callee := f.ownFunction(f.decl, call.Fun); callee != nil {
		f.end(f.enter(callee, callee.Syntax(), call.Args).result())
		return true
	}
	pkg, _ := libraryName(f.decl, call.Fun)
	fails := false
	for _, arg := range call.Args {
		status := f.eval(arg)
		fails = fails || status.known && firstFailure <= status.number && status.number <= lastFailure
	}
	f.end(truth(fails && pkg != "fmt")) // a number that is printed is no status
	return true
}

// useOfWriter returns the call that a statement gives the writer to, or makes on it. Any other use gives an empty call.
func (f *frame) useOfWriter(stmt ast.Stmt) (use *ast.CallExpr) {
	ast.PreorderStack(stmt, nil, func(node ast.Node, stack []ast.Node) bool {
		if id, ok := node.(*ast.Ident); !ok || use != nil || f.writer == nil || reach.VariableOf(f.decl, id) != f.writer {
			return use == nil
		}
		parent := stack[len(stack)-1]
		if selector, ok := parent.(*ast.SelectorExpr); ok && selector.Sel.Name == "Header" {
			return false
		} else if ok {
			parent = stack[len(stack)-2]
		}
		if use, _ = parent.(*ast.CallExpr); use == nil {
			use = &ast.CallExpr{Fun: &ast.BadExpr{}}
		}
		return false
	})
	return use
}
