package effects

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/lelint/lelint/internal/knowledge"
)

// selected returns the values of x.name, which is a field or a method.
func (s *search) selected(o operand, selector *ast.SelectorExpr) []value {
	if selection := o.decl.Info().Selections[selector]; selection != nil {
		switch object := selection.Obj().(type) {
		case *types.Var:
			return s.valuesOfVariable(object)
		case *types.Func:
			if !isAbstract(object) {
				return []value{s.concreteFunction(object)}
			}
		}
	}
	name := selector.Sel.Name
	var values []value
	for _, receiver := range orUnknown(s.valuesOf(o.with(selector.X))) {
		values = append(values, s.member(receiver, name, shapeOf(o.typ()))...)
	}
	return values
}

func isAbstract(method *types.Func) bool {
	receiver := method.Signature().Recv()
	return receiver != nil && types.IsInterface(receiver.Type())
}

// concreteFunction returns a function, or a method that is not an interface's.
func (s *search) concreteFunction(function *types.Func) value {
	if decl := s.program.DeclOf(function.Origin()); decl != nil {
		return functionOf(decl)
	}
	if s.isOwn(function) || function.Pkg() == nil {
		return unknown()
	}
	symbol := knowledge.Symbol{Pkg: knowledge.Canonical(function.Pkg().Path()), Name: function.Name()}
	if receiver := function.Signature().Recv(); receiver != nil {
		if typ, ok := s.libraryType(withoutPointer(receiver.Type())); ok {
			symbol = typ.Member(function.Name())
		}
	}
	return value{kind: libraryName, symbol: symbol}
}

func withoutPointer(typ types.Type) types.Type {
	if pointer, ok := types.Unalias(typ).(*types.Pointer); ok {
		return pointer.Elem()
	}
	return typ
}

// member returns what selecting a name on a value may yield, dynamic dispatch included.
func (s *search) member(receiver value, name string, wanted shape) []value {
	var pkg *types.Package
	if named, ok := types.Unalias(receiver.typ).(*types.Named); ok {
		pkg = named.Obj().Pkg()
	}
	values := s.declaredMember(receiver, pkg, name)
	switch {
	case receiver.kind == ownValue && s.isDispatched(receiver.typ, pkg, name):
		s.dispatched[name] = true
		// The lack of any implementation means that one was missed.
		return orUnknown(slices.Concat(values, s.ownMethods(name, wanted), s.adopted[name]))
	case receiver.isLibrary() && receiver.mayHoldOwnCode():
		values[0].overridable, values[0].shape = true, wanted
	}
	return values
}

// isDispatched reports whether a member of an own type may be the method of an interface.
func (s *search) isDispatched(typ types.Type, pkg *types.Package, name string) bool {
	switch object, _, _ := types.LookupFieldOrMethod(typ, true, pkg, name); object := object.(type) {
	case *types.Func:
		return isAbstract(object)
	case nil:
		return types.IsInterface(typ) || slices.ContainsFunc(s.embeddedLibraries(typ), value.mayHoldOwnCode)
	}
	return false
}

// declaredMember is member without the own implementations of interfaces.
func (s *search) declaredMember(receiver value, pkg *types.Package, name string) []value {
	if receiver.isLibrary() && !token.IsExported(name) {
		return []value{unknown()} // a generic library has returned an own value
	}
	switch receiver.kind {
	case libraryInstance:
		return []value{{kind: libraryName, symbol: receiver.symbol.Member(name)}}
	case libraryName, libraryResult:
		return []value{{kind: libraryName, symbol: knowledge.Symbol{Pkg: knowledge.PackageOfValue(receiver.symbol), Name: name}}}
	case unknownValue, ownFunction:
		return []value{unknown()}
	}
	switch object, _, _ := types.LookupFieldOrMethod(receiver.typ, true, pkg, name); object := object.(type) {
	case *types.Var:
		return s.valuesOfVariable(object)
	case *types.Func:
		if isAbstract(object) && (s.isOwn(object) || object.Pkg() == nil) {
			return nil
		}
		return []value{s.concreteFunction(object)}
	}
	// It may be promoted from a type whose members are not all known.
	var values []value
	for _, embedded := range s.embeddedLibraries(receiver.typ) {
		values = append(values, s.declaredMember(embedded, pkg, name)...)
	}
	return orUnknown(values)
}

// embeddedLibraries returns the library types that an own type embeds, at any depth.
func (s *search) embeddedLibraries(typ types.Type) []value {
	var libraries []value
	own := []types.Type{typ}
	for i := 0; i < len(own) && i < maxValues; i++ {
		for _, v := range s.embeddedIn(own[i]) {
			if v.kind != ownValue {
				libraries = append(libraries, v)
			} else if !slices.Contains(own, v.typ) {
				own = append(own, v.typ)
			}
		}
	}
	if len(own) > maxValues {
		return append(libraries, unknown())
	}
	return libraries
}

func (s *search) embeddedIn(typ types.Type) []value {
	var embedded []value
	switch underlying := withoutPointer(typ).Underlying().(type) {
	case *types.Struct:
		for field := range underlying.Fields() {
			if field.Embedded() {
				embedded = append(embedded, s.valuesOfVariable(field)...)
			}
		}
	case *types.Interface:
		for inner := range underlying.EmbeddedTypes() {
			embedded = append(embedded, s.valuesOfType(inner)...)
		}
	}
	return embedded
}

// A shape is the number of a function's parameters and results. Types with
// gaps in them cannot be compared, so methods are matched by name and shape.
type shape struct {
	known           bool
	params, results int
}

func shapeOf(typ types.Type) shape {
	signature, ok := typ.(*types.Signature)
	if !ok {
		return shape{}
	}
	return shape{true, signature.Params().Len(), signature.Results().Len()}
}

// ownMethods returns the methods of this name and shape.
func (s *search) ownMethods(name string, wanted shape) []value {
	var methods []value
	for _, decl := range s.methods[name] {
		signature := decl.Func().Type
		params := signature.Params.NumFields()
		// The signature of a method expression has the receiver too.
		fits := signature.Results.NumFields() == wanted.results && (params == wanted.params || params == wanted.params-1)
		if fits || !wanted.known {
			method := functionOf(decl)
			method.guessed = true
			methods = append(methods, method)
		}
	}
	return methods
}

// exportedMethods returns the own methods that a library can call on a value of an own type.
func (s *search) exportedMethods(typ types.Type, library knowledge.Symbol) []value {
	var methods []value
	typ = withoutPointer(typ)
	if types.IsInterface(typ) {
		for _, embedded := range s.embeddedLibraries(typ) {
			// Such an interface has methods whose names are not known.
			if !embedded.mayHoldOwnCode() || knowledge.HoldsManagedCode(embedded.symbol) {
				methods = append(methods, unknown())
			}
		}
	} else {
		typ = types.NewPointer(typ)
	}
	for selection := range types.NewMethodSet(typ).Methods() {
		method := selection.Obj().(*types.Func)
		switch {
		case !method.Exported() || !knowledge.MayCallMethod(library, method.Name()):
		case isAbstract(method) && s.isOwn(method):
			methods = append(methods, s.ownMethods(method.Name(), shapeOf(method.Type()))...)
		case s.isOwn(method):
			methods = append(methods, s.concreteFunction(method))
		}
	}
	return methods
}
