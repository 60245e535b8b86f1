package interp

import (
	"go/ast"
	"go/token"
	"go/types"
	"strconv"

	"github.com/lelint/lelint/internal/symbolic"
	"github.com/lelint/lelint/internal/trace"
)

// An iteration is one round of a range loop over something that is in view.
type iteration struct {
	// present is the condition under which there is such a round; nil for always.
	present Value
	values  func() (key, value Value)
}

func (m *Machine) rangeStmt(stmt *ast.RangeStmt, label string) {
	typ := m.typeOf(stmt.X)
	over := m.Unbox(m.eval(stmt.X))
	if stmt.Tok == token.DEFINE && m.sharesLoopVariables() {
		for _, variable := range []ast.Expr{stmt.Key, stmt.Value} {
			if id, ok := variable.(*ast.Ident); ok {
				m.bind(m.frame.info.Defs[id], Zero{})
			}
		}
	}
	m.breakable(label, func(t *target) {
		run := func(key, value Value) {
			m.rangeVariables(stmt, typ, key, value)
			m.round(t, stmt.Body)
		}
		iterations, ordered, inView := m.iterations(over, typ, stmt.Pos())
		if !inView || ordered && len(iterations) > 1 && !m.mayUnroll() {
			m.unfollowedRange(stmt, t, over, run)
			return
		}
		once := func(it iteration) {
			if it.present == nil {
				run(it.values())
				return
			}
			m.fork(it.present, &trace.Branch{Pos: stmt.Pos()}, func() Value {
				run(it.values())
				return nil
			}, nil)
		}
		if ordered {
			for _, it := range iterations {
				if !m.Stopped() {
					m.unrolled(func() { once(it) })
				}
			}
			return
		}
		m.loop(stmt, t.exit, func() {
			m.leaveUnless(&Unknown{Pos: stmt.Pos()}, stmt.Pos(), t.exit)
			m.OneOf(len(iterations), stmt.Pos(), func(i int) Value {
				once(iterations[i])
				return nil
			})
		})
	})
}

// ForEach runs do for each element of a slice or a map, on the paths where it is there. For a
// map, the order must not matter. It reports false, and runs nothing, if they are not in view.
func (m *Machine) ForEach(v Value, pos token.Pos, do func(Value)) bool {
	iterations, _, inView := m.iterations(m.refine(m.Unbox(v)), types.NewSlice(types.Typ[types.Invalid]), pos)
	if !inView {
		return false
	}
	for _, it := range iterations {
		run := func() Value {
			_, element := it.values()
			do(element)
			return nil
		}
		if it.present == nil {
			run()
		} else {
			m.If(it.present, pos, run, nil)
		}
	}
	return true
}

// iterations lists the rounds of a range loop, and says whether they come in that order.
func (m *Machine) iterations(over Value, typ types.Type, pos token.Pos) (all []iteration, ordered, inView bool) {
	index := func(i int) Value { return Int(int64(i), pos) }
	if length, isArray := m.arrayLength(typ); isArray {
		for i := range min(length, maxElements+1) {
			all = append(all, iteration{values: func() (Value, Value) {
				if isPointer(typ) {
					return index(i), m.load(m.child(m.deref(over), strconv.Itoa(i)), pos)
				}
				return index(i), m.field(over, strconv.Itoa(i))
			}})
		}
		return all, true, length <= maxElements
	}
	if ScalarType(typ) > symbolic.StringType {
		n, known := smallInt(over)
		for i := range min(n, maxCountedRounds) {
			all = append(all, iteration{values: func() (Value, Value) { return index(i), Zero{} }})
		}
		return all, true, known && n <= maxCountedRounds
	}
	if mp, ok := m.refine(over).(*Map); ok {
		return m.mapIterations(mp, pos)
	}
	if _, isChannel := underlying(typ).(*types.Chan); isChannel {
		return nil, false, false
	}
	s, inView := m.asSlice(over)
	for i, e := range s.elements {
		all = append(all, iteration{e.present, func() (Value, Value) {
			before, _ := m.asSlice(&Slice{elements: s.elements[:i]})
			return m.length(before, pos), m.read(e.at, pos)
		}})
	}
	return all, true, inView
}

func (m *Machine) mapIterations(mp *Map, pos token.Pos) (all []iteration, ordered, inView bool) {
	entries, inView := m.entries(mp, pos)
	for _, entry := range entries {
		key := m.field(entry, keyField)
		all = append(all, iteration{m.truth(m.field(entry, presentField)), func() (Value, Value) {
			// An earlier round may have changed the entry.
			key := m.refine(key)
			return key, m.refine(m.field(m.entry(mp, key, pos), valueField))
		}})
	}
	return all, len(entries) <= 1, inView
}

// unfollowedRange runs a range loop over something whose elements are not in view.
func (m *Machine) unfollowedRange(stmt *ast.RangeStmt, t *target, over Value, run func(key, value Value)) {
	_, isChannel := underlying(m.typeOf(stmt.X)).(*types.Chan)
	if object, ok := over.(*Object); isChannel || ok && object.Event != nil {
		m.Wait(over, stmt.X.Pos())
	} else if !isPlain(over) {
		m.loseInto(over, over, stmt.Pos())
	}
	m.loop(stmt, t.exit, func() {
		m.leaveUnless(Derived(stmt.Pos(), over), stmt.Pos(), t.exit)
		run(Derived(stmt.Pos(), over), Derived(stmt.Pos(), over))
	})
}

func (m *Machine) rangeVariables(stmt *ast.RangeStmt, over types.Type, key, value Value) {
	var keyType, valueType types.Type = types.Typ[types.Int], m.elem(over)
	if _, isArray := m.arrayLength(over); isArray && isPointer(over) {
		valueType = m.elem(valueType)
	}
	if shape, ok := underlying(over).(*types.Map); ok {
		keyType = m.resolve(shape.Key())
	}
	set := func(variable ast.Expr, v Value, typ types.Type) {
		if variable == nil || m.Stopped() {
			return
		}
		to := m.destination(variable)
		if shared := m.frame.locals[to.declares]; shared != nil && m.sharesLoopVariables() {
			m.write(&Pointer{cell: shared}, v, variable.Pos())
		} else {
			m.assign(to, v, typ)
		}
	}
	set(stmt.Key, key, keyType)
	set(stmt.Value, value, valueType)
}
