package interp

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/lelint/lelint/internal/symbolic"
)

// A Map is a map whose keys are constants. Its variable holds a Struct with an
// entry for each key that has been stored. A store under any other key exposes it.
type Map struct{ entries *cell }

// The fields of an entry.
const (
	keyField     = "key"
	valueField   = "value"
	presentField = "present"
)

// maxComparedKeys is the size of the largest map in which a key that is not constant is looked up.
const maxComparedKeys = 16

func (m *Machine) newMap() *Map { return &Map{m.newCell(Zero{})} }

func (mp *Map) address() *Pointer { return &Pointer{cell: mp.entries} }

func (m *Machine) isMap(expr ast.Expr) bool {
	_, ok := underlying(m.typeOf(expr)).(*types.Map)
	return ok
}

// mapOperands evaluates the map and the key of x[key].
func (m *Machine) mapOperands(expr *ast.IndexExpr) (container, key Value) {
	values := m.operands([]ast.Expr{expr.X, expr.Index})
	shape := underlying(m.typeOf(expr.X)).(*types.Map)
	return m.Unbox(values[0]), m.assignable(values[1], m.typeOf(expr.Index), m.resolve(shape.Key()))
}

// KeyText returns a text that is equal for two comparable values just if they are, or false if v is not constant.
func KeyText(v Value) (string, bool) {
	switch v := v.(type) {
	case Zero:
		return "", true
	case *Const:
		if v.IsZero() {
			return "", true
		}
		return fmt.Sprintf("%q %d %g", v.String, v.Int, v.Float), true
	case *Pointer:
		return fmt.Sprintf("%p %q", v.cell, v.path), true
	case *Box:
		inner, known := KeyText(v.Value)
		if named := Named(v.Type); named != nil { // two functions may each have a type of this name
			inner += fmt.Sprintf(" %p", named.Obj())
		}
		return fmt.Sprintf("%v(%s)", v.Type, inner), known && IsExact(v.Type)
	case *Struct:
		var fields []string
		for _, field := range v.fields {
			text, known := KeyText(field.Value)
			if !known {
				return "", false
			}
			if text != "" {
				fields = append(fields, fmt.Sprintf("%s:(%s)", field.Name, text))
			}
		}
		slices.Sort(fields)
		return strings.Join(fields, ","), NeverSet(v.rest)
	case *Op:
		if text, known := Text(v); known && v.Name == symbolic.Linked {
			return KeyText(String(text, token.NoPos))
		}
	}
	return "", false
}

func (m *Machine) mapLiteral(lit *ast.CompositeLit, shape *types.Map) Value {
	m.allowForUntyped(lit)
	var exprs []ast.Expr
	for _, element := range lit.Elts {
		if keyed, ok := element.(*ast.KeyValueExpr); ok {
			exprs = append(exprs, keyed.Key, keyed.Value)
		}
	}
	made, values := m.newMap(), m.operands(exprs)
	for i := 0; i < len(exprs); i += 2 {
		key := m.assignable(values[i], m.typeOf(exprs[i]), m.resolve(shape.Key()))
		m.put(made, key, m.assignable(values[i+1], m.typeOf(exprs[i+1]), m.resolve(shape.Elem())), exprs[i].Pos())
	}
	return made
}

// put is container[key] = value, or delete(container, key) if value is nil.
func (m *Machine) put(container, key, value Value, pos token.Pos) {
	var entry Value = Zero{}
	if value != nil {
		m.host.Added(key, pos, true)
		entry = &Struct{rest: Zero{}, fields: []Field{{Name: keyField, Value: key}, {Name: valueField, Value: value}, {Name: presentField, Value: Bool(true)}}}
	}
	m.Split(container, pos, func(container Value) Value {
		return m.Split(key, pos, func(key Value) Value {
			target, inView := container.(*Map)
			if name, constant := KeyText(key); inView && constant && !m.isCrowded(target) {
				m.write(target.address().child(name), entry, pos)
			} else {
				m.loseInto(container, &tuple{[]Value{container, entry}}, pos)
			}
			return nil
		})
	})
}

// GetOrPut returns the value under a key of the map that pointer points to, and makes that map
// and that entry where they are missing.
func (m *Machine) GetOrPut(pointer, key Value, pos token.Pos, create func() Value) Value {
	container := m.Load(pointer, pos)
	container = m.Choose(m.IsNil(container), m.newMap(), container)
	m.Store(pointer, container, pos)
	entry := m.each(container, func(container Value) Value {
		return m.each(key, func(key Value) Value { return m.entry(container, key, pos) })
	})
	return m.If(m.truth(m.refine(m.field(entry, presentField))), pos, func() Value { return m.refine(m.field(entry, valueField)) }, func() Value {
		made := create()
		m.put(container, key, made, pos)
		return made
	})
}

func (m *Machine) isCrowded(mp *Map) bool {
	entries, ok := mp.entries.value.(*Struct)
	return ok && len(entries.fields) >= maxElements
}

// lookUp evaluates x[key] of a map, and the condition under which the key is there.
func (m *Machine) lookUp(expr *ast.IndexExpr) (value, present Value) {
	container, key := m.mapOperands(expr)
	return m.LookUp(container, key, expr.Pos())
}

// LookUp returns the value under a key of a map, and the condition under which the key is there.
func (m *Machine) LookUp(container, key Value, pos token.Pos) (value, present Value) {
	entry := m.each(container, func(container Value) Value {
		return m.each(key, func(key Value) Value { return m.entry(container, key, pos) })
	})
	return m.refine(m.field(entry, valueField)), m.refine(m.field(entry, presentField))
}

func (m *Machine) entry(container, key Value, pos token.Pos) Value {
	if NeverSet(container) {
		return container
	}
	mp, inView := container.(*Map)
	if !inView {
		return Derived(pos, container, key)
	}
	if name, constant := KeyText(key); constant {
		return m.read(mp.address().child(name), pos)
	}
	entries, inView := m.entries(mp, pos)
	if !inView || len(entries) > maxComparedKeys {
		for _, entry := range entries {
			if !isPlain(m.field(entry, valueField)) {
				m.lost = append(m.lost, entry)
			}
		}
		return Derived(pos, append(entries, key)...)
	}
	var found Value = Zero{}
	for _, entry := range slices.Backward(entries) {
		matches := m.And(m.truth(m.field(entry, presentField)), m.equal(key, m.field(entry, keyField), pos))
		found = m.Choose(matches, entry, found)
	}
	return found
}

// entries returns the entries that a map has on some path. It reports false if there may be others.
func (m *Machine) entries(mp *Map, pos token.Pos) ([]Value, bool) {
	content := m.read(mp.address(), pos)
	all, ok := content.(*Struct)
	if !ok {
		return nil, NeverSet(content)
	}
	var entries []Value
	for _, field := range all.fields {
		if !NeverSet(field.Value) {
			entries = append(entries, field.Value)
		}
	}
	return entries, NeverSet(all.rest)
}
