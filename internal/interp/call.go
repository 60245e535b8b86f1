package interp

import (
	"go/ast"
	"go/token"
	"go/types"
)

// A Call is a call with its arguments evaluated.
type Call struct {
	// Callee is set for a library's function or method. Its Pkg is empty for a
	// method of something whose type is not known, and all of it for a function that is not known.
	Callee Symbol
	// Recv is a method's receiver, or the unknown function.
	Recv Value
	// Args are not converted to the types of the parameters. Types has their own, as far as they are known.
	Args  []Value
	Types []types.Type
	// Spread is set if the last argument is a slice that stands for many.
	Spread bool
	// Slice is that argument, if its elements have been put in its place for a library.
	Slice Value
	Pos   token.Pos
	// Expr is nil if library code makes the call.
	Expr *ast.CallExpr
}

// Arg returns an argument, or an unknown if there are too few.
func (c *Call) Arg(i int) Value {
	if 0 <= i && i < len(c.Args) {
		return c.Args[i]
	}
	return &Unknown{Pos: c.Pos}
}

// ArgType returns the static type of an argument, or nil.
func (c *Call) ArgType(i int) types.Type {
	if 0 <= i && i < len(c.Types) {
		return c.Types[i]
	}
	return nil
}

// ArgPos returns the position of an argument, or else of the call.
func (c *Call) ArgPos(i int) token.Pos {
	if c.Expr != nil && 0 <= i && i < len(c.Expr.Args) {
		return c.Expr.Args[i].Pos()
	}
	return c.Pos
}

// ResultType returns the static type of a result of the library call that is under way, or nil.
func (m *Machine) ResultType(call *Call, i int) types.Type {
	if call.Expr == nil {
		return nil
	}
	typ := m.typeOf(call.Expr)
	if results, several := typ.(*types.Tuple); several && i < results.Len() {
		return m.resolve(results.At(i).Type())
	}
	return typ
}

func (m *Machine) evalCall(expr *ast.CallExpr) Value {
	if m.frame.info.Types[expr.Fun].IsType() && len(expr.Args) == 1 {
		return m.convert(m.eval(expr.Args[0]), m.typeOf(expr.Args[0]), m.typeOf(expr.Fun), expr.Pos())
	}
	if builtin, ok := m.objectOf(expr.Fun).(*types.Builtin); ok && (builtin.Name() == "new" || builtin.Name() == "make") {
		return m.allocation(builtin.Name(), expr)
	}
	callee, call := m.prepare(expr)
	return m.apply(callee, call)
}

// prepare evaluates the function and the arguments of a call.
func (m *Machine) prepare(expr *ast.CallExpr) (callee Value, call *Call) {
	callee = m.callee(ast.Unparen(expr.Fun))
	call = &Call{Pos: expr.Pos(), Expr: expr, Spread: expr.Ellipsis.IsValid()}
	if len(expr.Args) == 1 {
		if inner, isCall := ast.Unparen(expr.Args[0]).(*ast.CallExpr); isCall {
			call.Args, call.Types = m.results(inner, m.resultCount(inner, expr))
			return callee, call
		}
	}
	call.Args, call.Types = m.operands(expr.Args), make([]types.Type, len(expr.Args))
	for i, arg := range expr.Args {
		call.Types[i] = m.typeOf(arg)
	}
	return callee, call
}

// resultCount returns how many arguments inner gives to outer in outer(inner()), or 0 if only its value can tell.
func (m *Machine) resultCount(inner, outer *ast.CallExpr) int {
	if results, ok := m.typeOf(inner).(*types.Tuple); ok {
		return results.Len()
	}
	if signature, ok := underlying(m.typeOf(outer.Fun)).(*types.Signature); ok && m.typeOf(inner) == nil && !signature.Variadic() {
		return signature.Params().Len()
	}
	return 0
}

// results evaluates an expression that has n values, and returns them with their types. n may be 0 for "as many as it has".
func (m *Machine) results(expr ast.Expr, n int) ([]Value, []types.Type) {
	var all Value
	switch expr := ast.Unparen(expr).(type) {
	case *ast.TypeAssertExpr:
		value, ok := m.assert(m.eval(expr.X), m.typeOf(expr.Type), expr.Pos())
		return []Value{m.Choose(ok, value, Zero{}), ok}, []types.Type{m.typeOf(expr.Type), types.Typ[types.Bool]}
	case *ast.IndexExpr:
		if m.isMap(expr.X) {
			value, present := m.lookUp(expr)
			return []Value{value, present}, []types.Type{m.elem(m.typeOf(expr.X)), types.Typ[types.Bool]}
		}
	}
	all = m.evalAll(expr)
	if several, ok := all.(*tuple); ok && n == 0 {
		n = len(several.items)
	}
	values, typs := make([]Value, max(n, 1)), make([]types.Type, max(n, 1))
	declared, several := m.typeOf(expr).(*types.Tuple)
	for i := range values {
		values[i] = m.Result(all, i)
		if several && i < declared.Len() {
			typs[i] = m.resolve(declared.At(i).Type())
		} else if !several && i == 0 {
			typs[i] = m.typeOf(expr)
		}
	}
	return values, typs
}

// callee evaluates something that is about to be called.
func (m *Machine) callee(expr ast.Expr) Value {
	if builtin, ok := m.objectOf(expr).(*types.Builtin); ok {
		return Native(func(call *Call) Value { return m.builtin(builtin.Name(), call) })
	}
	if selector, ok := expr.(*ast.SelectorExpr); ok && m.frame.info.Selections[selector] == nil && qualifier(m.frame.info, selector) == nil {
		return m.unresolvedMethod(m.operand(selector.X), selector.Sel.Name, selector.Pos())
	}
	return m.eval(expr)
}

// Apply calls a function value on a library's behalf, on the current thread.
func (m *Machine) Apply(callee Value, pos token.Pos, args ...Value) Value {
	return m.apply(callee, &Call{Pos: pos, Args: args})
}

func (m *Machine) apply(callee Value, call *Call) Value {
	var result Value
	if !m.Stopped() {
		result = m.Split(m.Unbox(callee), call.Pos, func(alternative Value) Value { return m.applyOne(alternative, call) })
		m.escapeLost()
	}
	if result == nil {
		return &Unknown{Pos: call.Pos}
	}
	return result
}

func (m *Machine) applyOne(callee Value, call *Call) Value {
	switch callee := callee.(type) {
	case *Func:
		switch {
		case callee.native != nil:
			return callee.native(call)
		case callee.decl != nil:
			return m.invoke(callee, call)
		}
		return m.callLibrary(callee.symbol, callee.receiver, call)
	case *Unknown:
		if callee.isSymbol {
			return m.callLibrary(callee.From, nil, call)
		}
		if callee.Prior != nil && !NeverSet(callee.Prior) {
			// It may well be what it was before it was havocked.
			return m.If(&Unknown{Pos: call.Pos, Missed: callee.Missed}, call.Pos,
				func() Value { return m.apply(callee.Prior, call) },
				func() Value { return m.callLibrary(Symbol{}, callee, call) })
		}
	}
	return m.callLibrary(Symbol{}, callee, call)
}

// callLibrary hands a call to the receiver's model, or else to the Host.
func (m *Machine) callLibrary(symbol Symbol, receiver Value, original *Call) Value {
	call := *original
	call.Callee = symbol
	if last := len(call.Args) - 1; call.Spread && last >= 0 {
		m.unspread(&call, last)
	}
	if receiver == nil {
		return m.host.Call(&call)
	}
	if choice, ok := m.refine(receiver).(*Choice); ok && isPlain(choice) {
		call.Recv = choice
		return m.host.Call(&call)
	}
	return m.Split(receiver, call.Pos, func(alternative Value) Value {
		call := call
		call.Recv = alternative
		if object, ok := alternative.(*Object); ok && symbol.Name != "" {
			call.Callee = Symbol{object.Type.Pkg, object.Type.Name + "." + symbol.Short()}
			if object.Method != nil {
				if result := object.Method(&call); result != nil {
					return result
				}
			}
		}
		return m.host.Call(&call)
	})
}

// unspread replaces the last argument by its elements, if they are in view.
func (m *Machine) unspread(call *Call, last int) {
	elements, exact, _ := m.Elements(call.Args[last])
	if !exact {
		return
	}
	typ := m.elem(call.ArgType(last))
	call.Slice = call.Args[last]
	call.Args, call.Types, call.Spread = call.Args[:last:last], call.Types[:last:last], false
	for _, element := range elements {
		call.Args, call.Types = append(call.Args, element), append(call.Types, typ)
	}
}
