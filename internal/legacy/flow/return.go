package flow

import (
	"go/ast"
	"slices"
)

// runBody runs a function to all of its returns, joins them, and then runs what it deferred.
func (m *Machine) runBody(body *ast.BlockStmt) Value {
	f := m.frame
	f.returns = m.junction()
	m.sequence(body.List)
	if !m.thread.stopped {
		m.arrive(f.returns, nil)
	}
	result := m.merge(f.returns)
	if f.failed {
		result = m.mayFail(result)
		m.thread.stopped = false
	}
	if len(f.deferred) > 0 && !m.thread.stopped {
		result = m.runDeferred(result)
	}
	if result == nil {
		return &Unknown{Pos: body.Pos()}
	}
	return result
}

// runDeferred returns the results as the deferred calls leave them.
func (m *Machine) runDeferred(result Value) Value {
	f := m.frame
	for i, c := range f.results {
		if result != nil {
			m.set(c, item(result, i))
		}
	}
	for _, deferred := range slices.Backward(f.deferred) {
		if !m.thread.stopped {
			m.apply(deferred.callee, deferred.call)
		}
	}
	if len(f.results) == 0 || result == nil {
		return result
	}
	named := &tuple{}
	for _, c := range f.results {
		named.items = append(named.items, c.value)
	}
	if len(named.items) == 1 {
		return named.items[0]
	}
	return named
}

func (m *Machine) resultTypes() []ast.Expr {
	var exprs []ast.Expr
	if results := m.frame.signature.Results; results != nil {
		for _, result := range results.List {
			for range max(len(result.Names), 1) {
				exprs = append(exprs, result.Type)
			}
		}
	}
	return exprs
}

func (m *Machine) returnStmt(stmt *ast.ReturnStmt) {
	f := m.frame
	declared := m.resultTypes()
	var results []Value
	if len(stmt.Results) > 0 {
		results = m.values(stmt.Results, len(declared))
	} else {
		for _, c := range f.results {
			results = append(results, m.load(&pointer{cell: c}, stmt.Pos()))
		}
	}
	if m.thread.stopped {
		return
	}
	for i, v := range results {
		m.typed(v, m.typeRef(declared[i]))
	}
	// What a function returns along with an error is of no account, so that
	// path is left out, unless the client has marked a step on it.
	if last := len(results) - 1; last >= 0 && isName(declared[last], "error") &&
		m.isFailure(results[last], len(stmt.Results) == len(results)) && m.marks() == f.marks {
		f.failed, m.thread.stopped = true, true
		return
	}
	var result Value
	if len(results) == 1 {
		result = results[0]
	} else if len(results) > 1 {
		result = &tuple{results}
	}
	f.jumps++
	m.arrive(f.returns, result)
}

// isFailure reports whether the error that is being returned is not nil.
func (m *Machine) isFailure(err Value, written bool) bool {
	if isNil, known := m.decided(m.isNil(err)); known {
		return !isNil
	}
	for _, guard := range m.path.since(m.frame.returns.path) {
		if _, isNilTest := unnegated(guard.Cond); written && guard.branch.errorTest && !guard.Residual && guard.Holds != isNilTest {
			return true
		}
	}
	return false
}

// mayFail puts an unknown in place of the error among a function's results.
func (m *Machine) mayFail(result Value) Value {
	err := &Unknown{Pos: m.frame.signature.Pos(), nonNil: result == nil}
	n := len(m.resultTypes())
	if n == 1 {
		return err
	}
	items := make([]Value, n)
	for i := range items {
		items[i] = &Unknown{Pos: err.Pos}
		if result != nil {
			items[i] = item(result, i)
		}
	}
	items[n-1] = err
	return &tuple{items}
}
