package flow

import (
	"go/ast"
	"go/token"
	"slices"

	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/legacy/program"
)

// A Call is a call with its arguments evaluated.
type Call struct {
	// Callee is set for a library function or method. Its Pkg is empty for a
	// method of something whose type is not known.
	Callee knowledge.Symbol
	Recv   Value
	Args   []Value
	Pos    token.Pos
	Expr   *ast.CallExpr // nil if library code makes the call

	spread bool
}

// Arg returns an argument, or an unknown if there are too few.
func (c *Call) Arg(i int) Value {
	switch {
	case i == knowledge.Receiver && c.Recv != nil:
		return c.Recv
	case i >= 0 && i < len(c.Args):
		return c.Args[i]
	}
	return &Unknown{Pos: c.Pos}
}

// ArgPos returns the position of an argument, or else of the call.
func (c *Call) ArgPos(i int) token.Pos {
	if c.Expr != nil && i >= 0 && i < len(c.Expr.Args) {
		return c.Expr.Args[i].Pos()
	}
	return c.Pos
}

// A frame is a function being run.
type frame struct {
	file       *program.File
	stack      *Stack
	scope      *binding
	blockStart *binding

	signature *ast.FuncType
	results   []*cell // if they are named
	returns   *junction
	marks     int  // in the history of the thread, on entry
	failed    bool // some path returns an error
	targets   []*target
	deferred  []deferredCall
	jumps     int
	sawGoto   bool
}

type deferredCall struct {
	callee Value
	call   *Call
}

func (m *Machine) evalCall(expr *ast.CallExpr) Value {
	callee, call := m.prepare(expr)
	if m.thread.stopped {
		return &Unknown{Pos: expr.Pos()}
	}
	return m.apply(callee, call)
}

func (m *Machine) prepare(expr *ast.CallExpr) (callee Value, call *Call) {
	if selector, ok := ast.Unparen(expr.Fun).(*ast.SelectorExpr); ok {
		callee = m.selector(selector, true)
	} else {
		callee = m.eval(expr.Fun)
	}
	call = &Call{Pos: expr.Pos(), Expr: expr, spread: expr.Ellipsis.IsValid()}
	for _, arg := range expr.Args {
		v := m.evalAll(arg)
		if results, ok := v.(*tuple); ok && len(expr.Args) == 1 && isCall(arg) {
			call.Args = results.items
			break
		}
		call.Args = append(call.Args, item(v, 0))
	}
	if last := len(call.Args) - 1; call.spread && last >= 0 {
		switch rest := call.Args[last].(type) {
		case *list:
			call.Args, call.spread = call.Args[:last:last], false
			for _, item := range rest.items {
				call.Args = append(call.Args, m.unboxed(item, expr.Pos()))
			}
		case *Zero:
			call.Args, call.spread = call.Args[:last], false
		}
	}
	return callee, call
}

func isCall(expr ast.Expr) bool {
	_, ok := ast.Unparen(expr).(*ast.CallExpr)
	return ok
}

// callValue calls a function value from library code, on the current thread.
func (m *Machine) callValue(callee Value, pos token.Pos, args ...Value) Value {
	return m.apply(callee, &Call{Pos: pos, Args: args})
}

func (m *Machine) apply(callee Value, call *Call) Value {
	switch callee := callee.(type) {
	case *Func:
		if callee.native != nil {
			return callee.native(call)
		}
		return m.invoke(callee, call)
	case *typeName:
		return m.convert(call.Arg(0), callee.typ)
	case *Choice:
		return m.choosing(callee.Cond, call.Pos, func() Value { return m.apply(callee.Then, call) }, func() Value { return m.apply(callee.Else, call) })
	case *Unknown:
		if callee.isSymbol {
			return m.callLibrary(callee.From, nil, call)
		}
		if callee.owner != nil {
			return m.callMethod(callee.owner, callee.owner.typ, callee.name, call)
		}
		return m.callLibrary(knowledge.Symbol{}, callee, call)
	}
	return m.callLibrary(knowledge.Symbol{}, nil, call)
}

func (f *Func) syntax() (ast.Node, *ast.FuncType, *ast.BlockStmt) {
	if f.decl != nil {
		return f.decl.Node, f.decl.Func().Type, f.decl.Func().Body
	}
	return f.literal, f.literal.Type, f.literal.Body
}

// receiver returns what a method declared as decl receives when it is selected on the value at p.
func (m *Machine) receiver(p *pointer, decl *ast.FuncDecl, pos token.Pos) Value {
	if _, byPointer := ast.Unparen(decl.Recv.List[0].Type).(*ast.StarExpr); byPointer {
		return p
	}
	return m.load(p, pos)
}

func (m *Machine) invoke(fn *Func, call *Call) Value {
	node, signature, body := fn.syntax()
	matters := m.client.Matters(fn.file, node)
	depth := 1
	if m.frame.stack != nil {
		depth += m.frame.stack.depth
	}
	// A wrapper that takes a function may rightly be on the stack twice.
	recursive := m.active[node] > 1 || m.active[node] == 1 && !slices.ContainsFunc(call.Args, isFunc)
	switch {
	case depth > MaxDepth:
		m.Exhausted, m.TooDeep = m.Exhausted || matters, true
		return m.unread(fn, call, true)
	case body == nil, recursive, !matters && fn.decl != nil && m.client.Skips(fn.decl, call):
		return m.unread(fn, call, false)
	case m.Exhausted, !matters && m.ticks > m.deadline:
		return m.unread(fn, call, true)
	}

	caller, deadline, sideDepth := m.frame, m.deadline, m.sideDepth
	if matters {
		m.deadline, m.sideDepth = sideSteps, 0
	} else {
		m.sideDepth++
		m.deadline = min(m.deadline, m.ticks+budget(m.sideDepth))
	}
	m.active[node]++
	m.entered[node] = true
	m.frame = &frame{
		file: fn.file, scope: fn.scope, blockStart: fn.scope, signature: signature,
		stack: &Stack{Call: call.Pos, Func: node, Parent: caller.stack, depth: depth},
		marks: m.marks(),
	}
	m.bindParameters(fn, call)
	result := m.runBody(body)
	m.active[node]--
	m.frame, m.deadline, m.sideDepth = caller, deadline, sideDepth
	return result
}

func isFunc(v Value) bool {
	_, ok := v.(*Func)
	return ok
}

func (m *Machine) bindParameters(fn *Func, call *Call) {
	if fn.decl != nil && fn.decl.IsMethod() {
		for _, name := range fn.decl.Func().Recv.List[0].Names {
			receiver := fn.receiver
			if receiver == nil {
				receiver = &Unknown{Pos: name.Pos()}
			}
			m.bindParameter(name, receiver, fn.decl.Func().Recv.List[0].Type)
		}
	}
	i := 0
	for _, param := range m.frame.signature.Params.List {
		for _, name := range param.Names {
			v := call.Arg(i)
			if _, variadic := param.Type.(*ast.Ellipsis); variadic && call.Expr != nil && !call.spread {
				v = newList(call.Args[min(i, len(call.Args)):])
			} else if u, ok := v.(*Unknown); ok && i >= len(call.Args) {
				u.Pos = name.Pos()
			}
			m.bindParameter(name, v, param.Type)
			i++
		}
		if len(param.Names) == 0 {
			i++
		}
	}
	if results := m.frame.signature.Results; results != nil {
		for _, result := range results.List {
			for _, name := range result.Names {
				m.bind(name.Name, &Zero{typ: m.typeRef(result.Type)}, m.typeRef(result.Type))
				m.frame.results = append(m.frame.results, m.frame.scope.cell)
			}
		}
	}
}

func (m *Machine) bindParameter(name *ast.Ident, v Value, declared ast.Expr) {
	typ := m.typeRef(declared)
	// An unknown is shared like a pointer, but a struct argument is a copy.
	if u, ok := v.(*Unknown); ok && !u.nonNil && m.isStruct(typ) {
		v = m.load(pointee(m.typed(u, typ).(*Unknown)), name.Pos())
	}
	m.bind(name.Name, v, typ)
}
