package interp

import (
	"go/ast"
	"go/token"
	"go/types"

	"github.com/lelint/lelint/internal/symbolic"
)

// typeOf returns the static type of an expression in the current function, or nil if go/types has none.
func (m *Machine) typeOf(expr ast.Expr) types.Type { return m.resolve(m.frame.info.TypeOf(expr)) }

// resolve replaces a type parameter, or a pointer to one, by the current type argument. It returns nil for an invalid type.
func (m *Machine) resolve(typ types.Type) types.Type { return substitute(typ, m.frame.typeArgs) }

func substitute(typ types.Type, args []types.Type) types.Type {
	if typ == nil {
		return nil
	}
	switch typ := types.Unalias(typ).(type) {
	case *types.Basic:
		if typ.Kind() == types.Invalid {
			return nil
		}
	case *types.TypeParam:
		if typ.Index() < len(args) && args[typ.Index()] != nil {
			return args[typ.Index()]
		}
	case *types.Pointer:
		if elem := substitute(typ.Elem(), args); elem != nil && elem != typ.Elem() {
			return types.NewPointer(elem)
		}
	}
	return types.Unalias(typ)
}

func underlying(typ types.Type) types.Type {
	if typ == nil {
		return nil
	}
	return typ.Underlying()
}

// isConcrete reports whether typ is known not to be an interface.
func isConcrete(typ types.Type) bool {
	switch typ := underlying(typ).(type) {
	case nil, *types.Interface:
		return false
	case *types.Basic:
		return typ.Kind() != types.Invalid && typ.Kind() != types.UntypedNil
	}
	return true
}

// isOpaque reports whether nothing is known of typ but, at most, its name.
func isOpaque(typ types.Type) bool {
	basic, ok := underlying(typ).(*types.Basic)
	return typ == nil || ok && basic.Kind() == types.Invalid
}

func isTypeParam(typ types.Type) bool {
	_, ok := typ.(*types.TypeParam)
	return ok
}

// IsExact reports whether comparing typ with another such type tells the truth: it has no hole and no type parameter.
func IsExact(typ types.Type) bool {
	switch typ := types.Unalias(typ).(type) {
	case *types.Basic:
		return typ.Kind() != types.Invalid
	case *types.Named:
		if isInGenericFunction(typ.Obj()) {
			return false
		}
		for arg := range typ.TypeArgs().Types() {
			if !IsExact(arg) {
				return false
			}
		}
		return true
	case *types.Map:
		return IsExact(typ.Key()) && IsExact(typ.Elem())
	case interface{ Elem() types.Type }:
		return IsExact(typ.Elem())
	case *types.Struct:
		return typ.NumFields() == 0
	case *types.Interface:
		return typ.Empty()
	}
	return false
}

// isInGenericFunction reports whether a type is declared where each instantiation has one of its own.
func isInGenericFunction(name *types.TypeName) bool {
	for scope := name.Parent(); scope != nil && name.Pkg() != nil && scope != name.Pkg().Scope(); scope = scope.Parent() {
		for _, other := range scope.Names() {
			if isTypeParam(scope.Lookup(other).Type()) {
				return true
			}
		}
	}
	return false
}

// elem returns the element type of a pointer, slice, array, map or channel, or nil.
func (m *Machine) elem(typ types.Type) types.Type {
	if container, ok := underlying(typ).(interface{ Elem() types.Type }); ok {
		return m.resolve(container.Elem())
	}
	return nil
}

func isPointer(typ types.Type) bool {
	_, ok := underlying(typ).(*types.Pointer)
	return ok
}

// Named returns the named type that typ is or points to, or nil.
func Named(typ types.Type) *types.Named {
	if pointer, ok := types.Unalias(typ).(*types.Pointer); ok {
		typ = pointer.Elem()
	}
	named, _ := types.Unalias(typ).(*types.Named)
	return named
}

// TypeSymbol returns the package and name of the named type that typ is or points to.
func TypeSymbol(typ types.Type) Symbol {
	named := Named(typ)
	switch {
	case named == nil:
		return Symbol{}
	case named.Obj().Pkg() == nil:
		return Symbol{Name: named.Obj().Name()}
	}
	return Symbol{named.Obj().Pkg().Path(), named.Obj().Name()}
}

// IsLibraryType reports whether typ is, or points to, a named type of a library. What is known of it may be partial.
func (m *Machine) IsLibraryType(typ types.Type) bool {
	named := Named(typ)
	return named != nil && named.Obj().Pkg() != nil && !m.IsOwn(named.Obj())
}

// IsOwn reports whether own source declares something.
func (m *Machine) IsOwn(object types.Object) bool {
	decl := m.root.Program.DeclAt(object.Pos())
	return decl != nil && !decl.File.Pkg.IsLibrary()
}

// ScalarType returns the basic type in which values of typ are computed.
func ScalarType(typ types.Type) symbolic.Type {
	basic, ok := underlying(typ).(*types.Basic)
	if !ok {
		return symbolic.NoType
	}
	switch basic.Kind() {
	case types.Bool, types.UntypedBool:
		return symbolic.BoolType
	case types.String, types.UntypedString:
		return symbolic.StringType
	case types.Int8:
		return symbolic.Int8Type
	case types.Int16:
		return symbolic.Int16Type
	case types.Int32, types.UntypedRune:
		return symbolic.Int32Type
	case types.Int, types.Int64, types.UntypedInt:
		if TypeSymbol(typ) == (Symbol{"time", "Duration"}) {
			return symbolic.DurationType
		}
		return symbolic.Int64Type
	case types.Uint8:
		return symbolic.Uint8Type
	case types.Uint16:
		return symbolic.Uint16Type
	case types.Uint32:
		return symbolic.Uint32Type
	case types.Uint, types.Uint64, types.Uintptr:
		return symbolic.Uint64Type
	case types.Float32:
		return symbolic.Float32Type
	case types.Float64, types.UntypedFloat:
		return symbolic.Float64Type
	}
	return symbolic.NoType
}

// assignable returns v, of static type from, as a variable of type to holds it. That is where interface values are made.
func (m *Machine) assignable(v Value, from, to types.Type) Value {
	switch {
	case isConcrete(to):
		return m.Unbox(v)
	case isTypeParam(to):
		return v
	case isOpaque(to):
		// It may be an interface. Only a value with methods needs its type then.
		if named := Named(from); named == nil || m.IsLibraryType(from) && isOpaque(to) && to != nil && TypeSymbol(to) == TypeSymbol(from) || !isConcrete(from) {
			return v
		}
	}
	return m.Boxed(v, from)
}

// Boxed returns v, of static type typ, as an interface value.
func (m *Machine) Boxed(v Value, typ types.Type) Value {
	if isConcrete(typ) {
		return &Box{types.Default(typ), v}
	}
	if !isOpaque(typ) && !isTypeParam(typ) {
		return v
	}
	// The value shows whether its type is an interface.
	return m.each(v, func(alternative Value) Value {
		switch alternative.(type) {
		case *Box, *Unknown, *Object:
			return alternative
		case Zero:
			return &Unknown{}
		}
		if isTypeParam(typ) {
			return &Box{nil, alternative}
		}
		return &Box{typ, alternative}
	})
}

// Unbox returns the value in an interface value, or v itself.
func (m *Machine) Unbox(v Value) Value {
	switch v := v.(type) {
	case *Box:
		return v.Value
	case *Choice:
		if !isPlain(v) {
			return m.each(v, m.Unbox)
		}
	}
	return v
}

// convert is the conversion to(v).
func (m *Machine) convert(v Value, from, to types.Type, pos token.Pos) Value {
	source, target := ScalarType(from), ScalarType(to)
	switch {
	case isOpaque(to) && isPlain(v), isTypeParam(to), isTypeParam(from) && target != symbolic.NoType:
		return Derived(pos, v)
	case !isConcrete(to):
		return m.assignable(v, from, to)
	}
	v = m.Unbox(v)
	_, fromSlice := underlying(from).(*types.Slice)
	_, toSlice := underlying(to).(*types.Slice)
	switch u, unknown := v.(*Unknown); {
	case source == target && fromSlice == toSlice, NeverSet(v) && (from == types.Typ[types.UntypedNil] || source > symbolic.StringType && target > symbolic.StringType):
		return v
	case target > symbolic.StringType:
		return m.Compute(symbolic.Operator{Name: symbolic.Convert, Type: target}, pos, v)
	case isOpaque(from) && (unknown || target == symbolic.NoType):
		return v
	case unknown && u.Kind == symbolic.PerProcess:
		return u
	}
	// What is left is text to or from numbers and bytes, and slices to arrays.
	if target == symbolic.NoType {
		m.lose(v, pos)
	}
	return Derived(pos, v)
}
