package interp

import (
	"go/token"
	"go/types"
	"slices"
)

// Method returns the method value v.name for a value of static type typ, or nil if own source has no such method.
func (m *Machine) Method(v Value, typ types.Type, name string) Value {
	box, ok := m.refine(m.Boxed(v, typ)).(*Box)
	if !ok || box.Type == nil || m.IsLibraryType(box.Type) {
		return nil
	}
	if method, _, _ := types.LookupFieldOrMethod(box.Type, false, nil, name); m.root.Program.DeclOf(method) == nil {
		return nil
	}
	return m.methodOf(operand{m.allocate(box.Value, box.Type), box.Type}, nil, name, token.NoPos)
}

// methodOf returns the method value x.name. pkg is that of an unexported name.
func (m *Machine) methodOf(x operand, pkg *types.Package, name string, pos token.Pos) Value {
	if !isConcrete(x.typ) {
		return m.dispatch(x, pkg, name, pos)
	}
	object, indices, _ := types.LookupFieldOrMethod(x.typ, true, pkg, name)
	method, ok := object.(*types.Func)
	if !ok {
		return m.unresolvedMethod(x, name, pos)
	}
	x = m.follow(x, indices[:len(indices)-1], pos)
	decl := m.root.Program.DeclOf(method.Origin())
	switch {
	case !isConcrete(x.typ):
		return m.dispatch(x, pkg, name, pos)
	case decl == nil:
		return m.libraryMethod(x, method, name, pos)
	}
	fn := &Func{decl: decl, receiver: m.receiver(x, method, pos)}
	if m.embeddings > 0 && isPointer(x.typ) && !isPointer(method.Signature().Recv().Type()) {
		// An interface holds the pointer, and copies what it points to only at the call.
		fn.receiver, fn.copiesReceiver = m.load(x.address, pos), true
	}
	if named := Named(x.typ); named != nil {
		for arg := range named.TypeArgs().Types() {
			fn.typeArgs = append(fn.typeArgs, m.resolve(arg))
		}
	}
	return fn
}

// receiver returns what a method receives when it is selected on x.
func (m *Machine) receiver(x operand, method *types.Func, pos token.Pos) Value {
	wantsPointer := isPointer(method.Signature().Recv().Type())
	switch {
	case wantsPointer == isPointer(x.typ):
		return m.load(x.address, pos)
	case wantsPointer:
		return m.reference(x.address)
	}
	return m.load(m.deref(m.load(x.address, pos)), pos)
}

// dispatch selects a method of an interface value, or of one whose type is not known.
func (m *Machine) dispatch(x operand, pkg *types.Package, name string, pos token.Pos) Value {
	var selectIn func(Value) Value
	selectIn = func(held Value) Value {
		switch held := held.(type) {
		case Zero:
			if !isOpaque(x.typ) && !isTypeParam(x.typ) {
				return nil
			}
		case *Box:
			inner := operand{m.allocate(held.Value, held.Type), held.Type}
			if isConcrete(held.Type) && m.embeddings <= maxEmbedding {
				m.embeddings++
				defer func() { m.embeddings-- }()
				return m.methodOf(inner, pkg, name, pos)
			}
			return m.libraryMethod(operand{inner.address, nil}, nil, name, pos)
		case *Unknown:
			// It may well be what it was before it was havocked.
			if held.Prior != nil && !isPlain(held.Prior) {
				if before := m.eachOrNil(held.Prior, selectIn); before != nil {
					return m.join(&Unknown{Pos: pos, Missed: held.Missed}, before, m.libraryMethod(operand{m.PointerTo(held), x.typ}, nil, name, pos))
				}
			}
		case *Struct:
			if i := held.index(name); i >= 0 {
				return held.fields[i].Value
			}
		}
		if _, inPlace := held.(*Struct); inPlace || NeverSet(held) {
			return m.libraryMethod(x, nil, name, pos)
		}
		return m.libraryMethod(operand{m.PointerTo(held), x.typ}, nil, name, pos)
	}
	return m.each(m.load(x.address, pos), selectIn)
}

// libraryMethod binds a method that own source does not declare. method is nil if no outline has it.
func (m *Machine) libraryMethod(x operand, method *types.Func, name string, pos token.Pos) Value {
	fn := &Func{symbol: Symbol{Name: name}}
	if owner := TypeSymbol(x.typ); m.IsLibraryType(x.typ) || owner == (Symbol{Name: "error"}) {
		fn.symbol = Symbol{owner.Pkg, owner.Name + "." + name}
	}
	if method != nil {
		if owner := TypeSymbol(method.Signature().Recv().Type()); fn.symbol.Pkg == "" {
			fn.symbol = Symbol{owner.Pkg, owner.Name + "." + name}
		}
		fn.receiver = m.receiver(x, method, pos)
		return fn
	}
	// Without a declaration, a struct may be taken by its address.
	fn.receiver = m.load(x.address, pos)
	if _, isStruct := fn.receiver.(*Struct); (isStruct || NeverSet(fn.receiver)) && !isPointer(x.typ) {
		fn.receiver = m.reference(x.address)
	}
	return fn
}

// methodExpression returns T.method, which takes its receiver as its first argument.
func (m *Machine) methodExpression(typ types.Type, method types.Object) Value {
	fn := Native(func(call *Call) Value {
		if len(call.Args) == 0 {
			return &Unknown{Pos: call.Pos}
		}
		receiver := operand{m.allocate(m.assignable(call.Args[0], call.ArgType(0), typ), typ), typ}
		rest := *call
		rest.Args, rest.Types, rest.Expr = call.Args[1:], slices.Clone(call.Types[min(1, len(call.Types)):]), nil
		return m.apply(m.methodOf(receiver, method.Pkg(), method.Name(), call.Pos), &rest)
	})
	if decl := m.root.Program.DeclOf(method); decl != nil {
		fn.Holds = []Value{&Func{decl: decl}}
	}
	return fn
}
