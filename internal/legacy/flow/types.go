package flow

import (
	"go/ast"
	"go/token"
	"slices"

	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/legacy/program"
)

// maxTypeDepth ends chains of aliases and embedded fields, which half-typed code can make circular.
const maxTypeDepth = 8

// A typeRef is a type as the source writes it, or a library type that a model
// names. It is resolved only when needed, which keeps most files unparsed.
type typeRef struct {
	expr ast.Expr
	file *program.File
	lib  knowledge.Symbol
}

func (t typeRef) known() bool { return t.expr != nil || t.lib.Name != "" }

// A namedType is a resolved type, without any pointer to it.
type namedType struct {
	decl       *program.Decl    // if own source declares it
	lib        knowledge.Symbol // if a library declares it or its underlying type
	underlying typeRef          // if it is written out
	pointer    bool
}

func typeOf(v Value) typeRef {
	switch v := v.(type) {
	case *Struct:
		return v.typ
	case *Zero:
		return v.typ
	case *Unknown:
		return v.typ
	case *Func:
		return v.typ
	case *provisional:
		return typeOf(v.value)
	}
	return typeRef{}
}

// LibraryType returns the library type of v, if it has one.
func (m *Machine) LibraryType(v Value) knowledge.Symbol { return m.resolve(typeOf(v)).lib }

// NewStruct returns the zero value of a library struct.
func NewStruct(typ knowledge.Symbol) Value { return &Zero{typ: typeRef{lib: typ}} }

// NewObject returns a new object of a library type.
func NewObject(typ knowledge.Symbol, pos token.Pos) *Unknown {
	return &Unknown{Pos: pos, From: typ, typ: typeRef{lib: typ}, nonNil: true}
}

func (m *Machine) resolve(t typeRef) namedType {
	if t.expr == nil {
		return namedType{lib: t.lib}
	}
	resolved, ok := m.types[t.expr]
	if !ok {
		resolved = m.resolveExpr(t.expr, t.file, 0)
		m.types[t.expr] = resolved
	}
	return resolved
}

func (m *Machine) resolveExpr(expr ast.Expr, file *program.File, depth int) namedType {
	if depth > maxTypeDepth {
		return namedType{}
	}
	expr = program.Uninstantiated(expr)
	if star, ok := expr.(*ast.StarExpr); ok {
		resolved := m.resolveExpr(star.X, file, depth+1)
		resolved.pointer = true
		return resolved
	}
	decl, lib := Resolve(m.Tables, file, expr)
	switch {
	case lib.Name != "":
		return namedType{lib: lib}
	case decl == nil || decl.Type() == nil:
		return namedType{underlying: typeRef{expr: expr, file: file}}
	}
	resolved := m.resolveExpr(decl.Type().Type, decl.File, depth+1)
	if !decl.Type().Assign.IsValid() {
		resolved.decl = decl
	}
	return resolved
}

// Resolve returns what a name or qualified name means at the top level of a
// file: a declaration of own source, a library symbol, or neither. What the
// tables know counts as a library even in the library's own repository.
func Resolve(tables *knowledge.Tables, file *program.File, expr ast.Expr) (*program.Decl, knowledge.Symbol) {
	switch expr := expr.(type) {
	case *ast.Ident:
		if decl := file.Pkg.Lookup(expr.Name); decl != nil {
			return decl, knowledge.Symbol{}
		}
		if !expr.IsExported() {
			break
		}
		for _, path := range file.DotImports() {
			if decl, lib := resolveImported(tables, file, path, expr.Name); decl != nil || tables.Knows(lib) {
				return decl, lib
			}
		}
		if dots := file.DotImports(); len(dots) == 1 {
			return resolveImported(tables, file, dots[0], expr.Name)
		}
	case *ast.SelectorExpr:
		if qualifier, ok := expr.X.(*ast.Ident); ok {
			if path, ok := file.Imported(qualifier.Name); ok {
				return resolveImported(tables, file, path, expr.Sel.Name)
			}
		}
	}
	return nil, knowledge.Symbol{}
}

func resolveImported(tables *knowledge.Tables, file *program.File, path, name string) (*program.Decl, knowledge.Symbol) {
	lib := tables.Resolve(path, name)
	if own := file.Pkg.Imports[path]; own != nil && !tables.Knows(lib) {
		return own.Lookup(name), knowledge.Symbol{}
	}
	return nil, lib
}

// A structField is a field that own source declares.
type structField struct {
	name     string
	typ      typeRef
	embedded bool
	node     *ast.Field
}

func (m *Machine) structFields(t typeRef) []structField {
	underlying := m.resolve(t).underlying
	body, ok := underlying.expr.(*ast.StructType)
	if !ok {
		return nil
	}
	fields, ok := m.structs[body]
	if ok {
		return fields
	}
	for _, node := range body.Fields.List {
		typ := typeRef{expr: node.Type, file: underlying.file}
		if len(node.Names) == 0 {
			fields = append(fields, structField{program.TypeName(node.Type), typ, true, node})
		}
		for _, name := range node.Names {
			fields = append(fields, structField{name.Name, typ, false, node})
		}
	}
	m.structs[body] = fields
	return fields
}

func (m *Machine) fieldType(t typeRef, name string) typeRef {
	for _, field := range m.structFields(t) {
		if field.name == name {
			return field.typ
		}
	}
	return typeRef{}
}

// A lookupResult says where a type has a field or method.
type lookupResult struct {
	embedded  []string // the embedded fields to go through first
	method    *program.Decl
	field     bool
	guessed   bool // in an embedded library type, for want of anywhere else
	ambiguous bool // in one of several such
}

func (m *Machine) lookup(t typeRef, name string, depth int) lookupResult {
	resolved := m.resolve(t)
	if decl := resolved.decl; decl != nil {
		if method := decl.File.Pkg.Lookup(decl.Name + "." + name); method != nil {
			return lookupResult{method: method}
		}
	}
	if resolved.lib.Name != "" {
		listed := slices.Contains(m.Tables.Structs[resolved.lib], name)
		return lookupResult{field: listed, guessed: !listed && !m.Tables.Knows(resolved.lib.Member(name))}
	}
	if body, ok := resolved.underlying.expr.(*ast.InterfaceType); ok {
		return lookupResult{guessed: len(body.Methods.List) > 0}
	}
	fields := m.structFields(t)
	if slices.ContainsFunc(fields, func(f structField) bool { return f.name == name }) {
		return lookupResult{field: true}
	}
	var guess lookupResult
	for _, field := range fields {
		if !field.embedded || depth > maxTypeDepth || m.resolve(field.typ).lib.Pkg == "sync" {
			continue
		}
		found := m.lookup(field.typ, name, depth+1)
		lib := m.resolve(field.typ).lib
		found.embedded = append([]string{field.name}, found.embedded...)
		switch {
		case found.guessed && guess.guessed:
			guess.ambiguous = true
		case found.guessed:
			guess = found
		case found.method != nil || found.field || lib.Name != "":
			return found
		}
	}
	if depth >= maxTypeDepth {
		return lookupResult{}
	}
	return guess
}

// isStruct reports whether t is known to be a struct, and not a pointer to one.
func (m *Machine) isStruct(t typeRef) bool {
	if _, star := t.expr.(*ast.StarExpr); star {
		return false
	}
	resolved := m.resolve(t)
	_, written := resolved.underlying.expr.(*ast.StructType)
	return !resolved.pointer && (written || m.Tables.Structs[resolved.lib] != nil)
}

// typed gives an unknown the type that it is declared with, unless it has one.
func (m *Machine) typed(v Value, t typeRef) Value {
	if u, ok := v.(*Unknown); ok && t.known() && !u.typ.known() && !u.isSymbol {
		if id, plain := t.expr.(*ast.Ident); !plain || t.file.Pkg.Lookup(id.Name) != nil || id.IsExported() {
			u.typ = t
		}
	}
	return v
}

func (t typeRef) name() string {
	if t.expr == nil {
		return t.lib.Name
	}
	return program.TypeName(t.expr)
}

// TypeName returns the bare name of the type of v, or "".
func TypeName(v Value) string { return typeOf(v).name() }

// TypeName returns the bare name of the type that has the field, or "".
func (a Assignment) TypeName() string { return a.typ.name() }

// Siblings returns the known fields of the type that has the assigned one.
func (m *Machine) Siblings(a Assignment) []string {
	names := slices.Clone(m.Tables.Structs[m.resolve(a.typ).lib])
	for _, field := range m.structFields(a.typ) {
		names = append(names, field.name)
	}
	return names
}
