package gate

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/program"
	"github.com/lelint/lelint/internal/reach"
)

// An audience says which replicas can come to a place while election is on.
type audience int

const (
	nobody audience = iota
	leader
	anybody
)

// audienceOf says who can come to a mention. entered holds the functions whose callers are being looked at.
func (s *Search) audienceOf(at reach.Mention, entered ...ast.Node) audience {
	function := at.Func()
	inner := at.Enclosing[max(slices.Index(at.Enclosing, function), 0):]
	switch {
	case slices.Contains(entered, function), s.isOffThePath(inner, at.Expr.Pos()):
		return nobody
	case s.isPastBarrier(at.In, inner, at.Expr.Pos()):
		return leader
	case !s.spend():
		return anybody
	}
	widest := nobody
	routes, areAll := s.routesTo(at)
	switch {
	case slices.Contains(s.Work, function):
		// It is named to hand it to the election. Own code may call it as well.
		widest, routes = leader, callsAmong(routes)
	case isReconcile(function) && s.LeaderReconciles():
		widest, routes = leader, s.Index.Selectors(s.Root, knowledge.Reconcile)
	case !areAll:
		return anybody
	}
	for _, route := range routes {
		if widest = max(widest, s.audienceOf(route, append(entered, function)...)); widest == anybody {
			break
		}
	}
	return widest
}

func callsAmong(mentions []reach.Mention) (calls []reach.Mention) {
	for _, mention := range mentions {
		if mention.Call() != nil {
			calls = append(calls, mention)
		}
	}
	return calls
}

// isReconcile recognises the method through which a controller runs a reconciler.
func isReconcile(function ast.Node) bool {
	method, ok := function.(*ast.FuncDecl)
	if !ok || method.Recv == nil || method.Name.Name != knowledge.Reconcile || method.Type.Params.NumFields() != 2 {
		return false
	}
	params := method.Type.Params.List
	request, ok := params[len(params)-1].Type.(*ast.SelectorExpr)
	return ok && request.Sel.Name == "Request"
}

// routesTo returns the places that call, start or hand on the function around a mention.
func (s *Search) routesTo(at reach.Mention) (routes []reach.Mention, areAll bool) {
	literal, ok := at.Func().(*ast.FuncLit)
	if !ok {
		decl := at.In
		if decl.Kind != token.FUNC || decl.IsMain() || decl.IsInit() {
			return nil, false
		}
		routes = s.Index.Callers(s.Root, decl)
		return routes, len(routes) > 0 || !decl.IsMethod() // a library may call a method
	}
	here := reach.Mention{In: at.In, Expr: literal, Enclosing: at.Enclosing[:slices.Index(at.Enclosing, ast.Node(literal))]}
	if assign, ok := here.Parent().(*ast.AssignStmt); ok && assign.Tok == token.DEFINE && len(assign.Lhs) == 1 {
		if variable := reach.VariableOf(at.In, assign.Lhs[0]); variable != nil {
			return slices.DeleteFunc(s.Index.Uses(s.Root, variable), func(use reach.Mention) bool { return use.Expr == assign.Lhs[0] }), true
		}
	}
	return []reach.Mention{here}, true
}

// isOffThePath reports whether a place excludes the election, as the other arm of "if elect" does. nodes lead to it from its function.
func (s *Search) isOffThePath(nodes []ast.Node, pos token.Pos) bool {
	elects := func(node ast.Node) bool {
		return slices.ContainsFunc(s.Calls, func(call token.Pos) bool { return program.Holds(node, call) })
	}
	electsLater := slices.ContainsFunc(s.Calls, func(call token.Pos) bool { return program.Holds(nodes[0], call) && call > pos })
	for _, node := range nodes {
		choice, ok := node.(*ast.IfStmt)
		if !ok {
			continue
		}
		taken, other := ast.Stmt(choice.Body), choice.Else
		if !program.Holds(taken, pos) {
			taken, other = other, taken
		}
		if program.Holds(taken, pos) && !elects(taken) && (elects(other) || electsLater && leaves(taken)) {
			return true
		}
	}
	return slices.ContainsFunc(statementsBefore(nodes, pos), func(stmt ast.Stmt) bool {
		choice, ok := stmt.(*ast.IfStmt)
		return ok && elects(choice.Body) && leaves(choice.Body)
	})
}

// isPastBarrier reports whether a function waits to lead before it comes to a place.
func (s *Search) isPastBarrier(decl *program.Decl, nodes []ast.Node, pos token.Pos) bool {
	for _, node := range nodes {
		if clause, ok := node.(*ast.CommClause); ok && awaitsLease(decl, clause.Comm) {
			return true
		}
	}
	return slices.ContainsFunc(statementsBefore(nodes, pos), func(stmt ast.Stmt) bool {
		return awaitsLease(decl, stmt) || s.callsBarrier(stmt)
	})
}

func (s *Search) callsBarrier(stmt ast.Stmt) (calls bool) {
	ast.Inspect(stmt, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.FuncLit, *ast.GoStmt:
			return false
		case *ast.CallExpr:
			calls = calls || slices.Contains(s.Barriers, node.Pos())
		}
		return !calls
	})
	return calls
}

// awaitsLease recognises <-mgr.Elected(), alone or in a select whose other cases return.
func awaitsLease(decl *program.Decl, stmt ast.Stmt) bool {
	choice, ok := stmt.(*ast.SelectStmt)
	if !ok {
		return isElected(decl, receivedFrom(stmt))
	}
	awaits := false
	for _, item := range choice.Body.List {
		clause := item.(*ast.CommClause)
		if awaitsLease(decl, clause.Comm) {
			awaits = true
		} else if !leaves(&ast.BlockStmt{List: clause.Body}) {
			return false
		}
	}
	return awaits
}

// receivedFrom returns the channel of a statement that only receives, or nil.
func receivedFrom(stmt ast.Stmt) ast.Expr {
	if plain, ok := stmt.(*ast.ExprStmt); ok {
		return program.ChannelOf(plain.X)
	}
	return nil
}

func isElected(decl *program.Decl, channel ast.Expr) bool {
	call, ok := channel.(*ast.CallExpr)
	if !ok {
		return false
	}
	pkg, name := libraryName(decl, call.Fun)
	return pkg == knowledge.Manager && name == "Elected"
}

// statementsBefore returns those that come before a place, in the blocks that are among nodes.
func statementsBefore(nodes []ast.Node, pos token.Pos) (before []ast.Stmt) {
	for _, node := range nodes {
		var list []ast.Stmt
		switch node := node.(type) {
		case *ast.BlockStmt:
			list = node.List
		case *ast.CaseClause:
			list = node.Body
		case *ast.CommClause:
			list = node.Body
		}
		for _, stmt := range list {
			if stmt.End() <= pos {
				before = append(before, stmt)
			}
		}
	}
	return before
}

// leaves reports whether a statement is a block that ends in a return or a panic.
func leaves(stmt ast.Stmt) bool {
	block, ok := stmt.(*ast.BlockStmt)
	if !ok || len(block.List) == 0 {
		return false
	}
	switch last := block.List[len(block.List)-1].(type) {
	case *ast.ReturnStmt:
		return true
	case *ast.ExprStmt:
		call, ok := last.X.(*ast.CallExpr)
		return ok && types.ExprString(call.Fun) == "panic"
	}
	return false
}
