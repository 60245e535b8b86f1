package interp

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/lelint/lelint/internal/trace"
)

type deferredCall struct {
	callee Value
	call   *Call
	// when is the condition under which the defer statement has run.
	when Value
}

// runBody runs a function to each of its returns, and joins them.
func (m *Machine) runBody(body *ast.BlockStmt) Value {
	f := m.frame
	f.returns = m.junction()
	m.block(body.List)
	var result Value
	if !m.Stopped() {
		result = m.leave(nil)
	}
	for _, c := range f.declared {
		c.dead = !c.referenced
	}
	if f.recovery != nil {
		m.thread.regions = slices.DeleteFunc(m.thread.regions, func(r *region) bool { return r == f.recovery })
	}
	return m.meet(f.returns, result)
}

func (m *Machine) returnStmt(stmt *ast.ReturnStmt) {
	f := m.frame
	var results []Value
	if len(stmt.Results) > 0 && f.results.Len() > 0 {
		var typs []types.Type
		results, typs = m.values(stmt.Results, f.results.Len())
		for i := range results {
			results[i] = m.assignable(results[i], typs[i], m.resolve(f.results.At(i).Type()))
		}
	}
	if m.Stopped() {
		return
	}
	result := m.leave(results)
	if m.Stopped() {
		return
	}
	if !m.isFailure(result) {
		f.jumps++
	}
	m.arrive(f.returns, result)
}

// leave runs what the function has deferred, and returns its results as they are then. results is nil for a bare return.
func (m *Machine) leave(results []Value) Value {
	f := m.frame
	if len(f.named) > 0 && (results == nil || len(f.deferred) > 0 || f.defersInLoop) {
		for i, v := range results {
			m.write(&Pointer{cell: f.named[i]}, v, token.NoPos)
		}
		m.runDeferred(f)
		results = make([]Value, len(f.named))
		for i, c := range f.named {
			results[i] = m.read(&Pointer{cell: c}, token.NoPos)
		}
	} else {
		m.runDeferred(f)
	}
	for i, v := range results {
		if f.recovery != nil && len(f.named) == 0 {
			results[i] = m.uncertain(f.stack.Func, v, Zero{})
		} else if isError(f.results.At(i).Type()) {
			results[i] = m.generalError(v)
		}
	}
	switch len(results) {
	case 0:
		return nil
	case 1:
		return results[0]
	}
	return &tuple{results}
}

func isError(typ types.Type) bool { return typ == types.Universe.Lookup("error").Type() }

// generalError replaces a library's error that is known not to be nil by the
// one that stands for all such, so that the many failures of a function join into one alternative.
func (m *Machine) generalError(err Value) Value {
	if value, known := Constant(m.IsNil(err)); known && !value.True() && isPlain(err) {
		return m.failure
	}
	return err
}

// isFailure reports whether the current function is returning an error.
func (m *Machine) isFailure(result Value) bool {
	last := m.frame.results.Len() - 1
	if last < 0 || result == nil || !isError(m.frame.results.At(last).Type()) {
		return false
	}
	isNil, known := Constant(m.IsNil(m.Result(result, last)))
	return known && !isNil.True()
}

func (m *Machine) deferStmt(stmt *ast.DeferStmt) {
	f := m.frame
	callee, call := m.prepare(stmt.Call)
	if m.Stopped() {
		return
	}
	if fn, ok := callee.(*Func); ok && fn.decl != nil && f.recovery == nil && recovers(fn) {
		f.recovery = m.newRegion()
		m.thread.regions = append(m.thread.regions, f.recovery)
	}
	if f.loops > 0 {
		f.defersInLoop = true
		m.start(&trace.Thread{Kind: trace.Callback, Synchronous: true, Deferred: true}, callee, call)
		return
	}
	f.deferred = append(f.deferred, deferredCall{callee, call, m.distinguishing(m.guards[f.returns.depth:], f.returns)})
}

func (m *Machine) runDeferred(f *frame) {
	if f.recovery != nil {
		// A panic that is not modelled, in a library or from a nil pointer, may have cut the function short anywhere.
		for _, p := range slices.Clone(f.recovery.writes) {
			m.write(p, m.uncertain(f.stack.Func, m.peek(p), &Unknown{}), token.NoPos)
		}
	}
	if f.defersInLoop {
		m.Record(trace.Unread, f.stack.Func, "a call that a loop defers")
	}
	for _, deferred := range slices.Backward(f.deferred) {
		m.If(deferred.when, deferred.call.Pos, func() Value {
			m.apply(deferred.callee, deferred.call)
			return nil
		}, nil)
	}
}

// recovers reports whether a deferred function can stop a panic.
func recovers(fn *Func) bool {
	_, body := fn.syntax()
	if body == nil {
		return false
	}
	for node := range ast.Preorder(body) {
		if id, ok := node.(*ast.Ident); ok && id.Name == "recover" && fn.decl.Info().Uses[id] == types.Universe.Lookup("recover") {
			return true
		}
	}
	return false
}

// panics unwinds to the nearest function that may recover, or ends the process.
func (m *Machine) panics(call *Call) {
	current := m.frame
	rescuer := current
	for rescuer != m.thread.base && rescuer != nil && rescuer.recovery == nil {
		rescuer = rescuer.caller
	}
	if rescuer == nil || rescuer == m.thread.base || m.thread.unwinding {
		m.Exit(call.Pos, "panic")
		return
	}
	m.EscapeArguments(call, &Escape{Own: true, Pos: call.Pos})
	m.thread.unwinding = true
	for ; m.frame != rescuer; m.frame = m.frame.caller {
		m.runDeferred(m.frame)
	}
	var zeros []Value
	if len(rescuer.named) == 0 {
		zeros = slices.Repeat([]Value{Zero{}}, rescuer.results.Len())
	}
	if result := m.leave(zeros); !m.Stopped() {
		m.arrive(rescuer.returns, result)
	}
	m.frame, m.thread.unwinding = current, false
}
