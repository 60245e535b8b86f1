package interp

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/lelint/lelint/internal/symbolic"
	"github.com/lelint/lelint/internal/trace"
)

// allocation evaluates a call of new or make, whose first argument may be a type.
func (m *Machine) allocation(name string, expr *ast.CallExpr) Value {
	pos := expr.Pos()
	if len(expr.Args) == 0 {
		return &Unknown{Pos: pos}
	}
	typ := m.typeOf(expr.Args[0])
	if name == "new" {
		return m.allocate(m.initialOfNew(expr.Args[0]), typ)
	}
	sizes := m.operands(expr.Args[1:])
	switch underlying(typ).(type) {
	case *types.Map:
		return m.newMap()
	case *types.Chan:
		return &Object{Pos: pos, Event: &trace.Event{Channel: true}, isChannel: true}
	case *types.Slice:
		if length, known := smallInt(append(sizes, nil)[0]); known {
			return m.newSlice(slices.Repeat([]Value{Zero{}}, length), m.elem(typ), len(sizes) == 1)
		}
	}
	// A channel of an element type that is not known is still a channel.
	if _, isChannel := expr.Args[0].(*ast.ChanType); isChannel {
		return &Object{Pos: pos, Event: &trace.Event{Channel: true}, isChannel: true}
	}
	return &Unknown{Pos: pos, NonNil: true, Inputs: sizes}
}

func (m *Machine) initialOfNew(arg ast.Expr) Value {
	if m.frame.info.Types[arg].IsType() {
		return Zero{}
	}
	v := m.eval(arg)
	if u, ok := v.(*Unknown); ok && u.isSymbol { // a library's type, or its variable
		return &Unknown{Pos: arg.Pos(), From: u.From, Unshared: true}
	}
	return v
}

// builtin runs any other built-in function.
func (m *Machine) builtin(name string, call *Call) Value {
	pos := call.Pos
	switch name {
	case "append":
		return m.appendCall(call)
	case "len":
		return m.lengthOf(m.Unbox(call.Arg(0)), call.ArgType(0), pos)
	case "min", "max":
		return m.extreme(name, call)
	case "delete":
		var keyType types.Type
		if shape, ok := underlying(call.ArgType(0)).(*types.Map); ok {
			keyType = m.resolve(shape.Key())
		}
		m.put(m.Unbox(call.Arg(0)), m.assignable(call.Arg(1), call.ArgType(1), keyType), nil, pos)
	case "copy", "clear":
		m.lose(&tuple{call.Args}, pos)
	case "close":
		m.Fire(call.Arg(0), trace.Fire, pos, name)
	case "panic":
		m.panics(call)
	case "print", "println":
		m.Record(trace.Log, pos, name)
	}
	return Derived(pos, call.Args...)
}

func (m *Machine) lengthOf(v Value, typ types.Type, pos token.Pos) Value {
	if s, inView := m.asSlice(v); inView {
		return m.length(s, pos)
	}
	if mp, ok := m.refine(v).(*Map); ok {
		if entries, inView := m.entries(mp, pos); inView {
			counted := &Slice{}
			for _, entry := range entries {
				counted.elements = append(counted.elements, element{present: m.truth(m.field(entry, presentField))})
			}
			counted, _ = m.asSlice(counted)
			return m.length(counted, pos)
		}
	}
	if _, isChannel := underlying(typ).(*types.Chan); isChannel || !isPlain(v) {
		return Derived(pos, v)
	}
	if _, isMap := underlying(typ).(*types.Map); isMap {
		return Derived(pos, v) // it can change while the value stays the same
	}
	return m.Compute(symbolic.Operator{Name: symbolic.Len}, pos, v)
}

func (m *Machine) extreme(name string, call *Call) Value {
	better := symbolic.Operator{Name: "<"}
	if name == "max" {
		better.Name = ">"
	}
	best := m.Unbox(call.Arg(0))
	for _, arg := range call.Args[min(1, len(call.Args)):] {
		arg = m.Unbox(arg)
		best = m.Choose(m.Compute(better, call.Pos, arg, best), arg, best)
	}
	return best
}

func (m *Machine) appendCall(call *Call) Value {
	typ := m.elem(call.ArgType(0))
	var added []element
	addedInView := true
	if call.Spread {
		var rest *Slice
		rest, addedInView = m.asSlice(call.Arg(1))
		added = m.copies(rest.elements, call.Pos)
		if call.Expr != nil && m.isOnlyUse(call.Expr.Args[len(call.Expr.Args)-1]) {
			for _, e := range added {
				m.host.Added(m.peek(e.at), call.ArgPos(1), true)
			}
		}
	} else {
		for i := 1; i < len(call.Args); i++ {
			m.host.Added(call.Args[i], call.ArgPos(i), true)
			added = append(added, element{at: m.allocate(m.assignable(call.Args[i], call.ArgType(i), typ), typ)})
		}
	}
	return m.Split(m.Unbox(call.Arg(0)), call.Pos, func(to Value) Value {
		s, inView := m.asSlice(to)
		if inView && addedInView && len(s.elements)+len(added) <= maxElements {
			return m.appended(s, added, call.Pos)
		}
		result := Derived(call.Pos, call.Args...)
		if inView && !addedInView && s.isExact() {
			result.head, _, _ = m.Elements(to)
		}
		m.loseInto(to, &tuple{[]Value{to, &Slice{elements: added}}}, call.Pos)
		if !addedInView {
			m.lose(call.Arg(1), call.Pos)
		}
		return result
	})
}

// Appended returns the operands of append(head, tail...), where only the elements of head are in view. For any other value, they are nil.
func Appended(v Value) (head []Value, tail Value) {
	if list, ok := v.(*Unknown); ok && len(list.head) > 0 {
		return list.head, list.Inputs[1]
	}
	return nil, nil
}

// isOnlyUse reports whether expr names a local variable that nothing else uses.
func (m *Machine) isOnlyUse(expr ast.Expr) bool {
	object, uses := m.objectOf(expr), 0
	if m.frame.locals[object] == nil {
		return false
	}
	for _, used := range m.frame.info.Uses {
		if used == object {
			uses++
		}
	}
	return uses == 1
}
