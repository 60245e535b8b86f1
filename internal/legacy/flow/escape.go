package flow

import (
	"go/ast"
	"go/token"

	"github.com/lelint/lelint/internal/knowledge"
)

// An escapeRule says what code that is not read may do with the values that it is given.
type escapeRule struct {
	via knowledge.Symbol
	pos token.Pos
	// own is set for own source, which can reach unexported fields.
	own bool
	// keeps is set if it changes nothing, though it may call functions.
	keeps bool
	// caller is set for the caller of the entry point.
	caller bool
	// kind is that of the values that it stores.
	kind Kind
	cut  bool
}

func (r escapeRule) hearsSignals() bool { return r.own || !knowledge.IgnoresSignals(r.via.Pkg) }

// escape hands v to code that is not read.
func (m *Machine) escape(v Value, rule escapeRule) {
	var callbacks []*Func
	m.reach(v, map[*cell]bool{}, func(v Value) bool {
		switch v := v.(type) {
		case *pointer:
			if !rule.keeps {
				m.store(v, m.overwritten(m.peek(v), rule), m.setAt(v))
			}
		case *Func:
			callbacks = append(callbacks, v)
		case *Struct:
			return !m.escapesCommand(v, rule)
		case *Unknown:
			v.escaped = true
			if v.event != nil && v.event.channel && rule.hearsSignals() && m.thread.Label == "" {
				v.event.Opaque = true
			}
			if m.cli.sets[v] != nil && !rule.caller && (rule.own || !knowledge.AddsNoElectionFlag(rule.via.Pkg)) {
				m.OpaqueFlags = true
			}
			m.handOn(v, rule)
		default:
			m.handOn(v, rule)
		}
		return true
	})
	for _, fn := range callbacks {
		m.offer(fn, rule)
	}
}

// setAt returns where the field at p was last set, so that an escape does not move it.
func (m *Machine) setAt(p *pointer) token.Pos {
	if last := len(p.path) - 1; last >= 0 {
		if s, ok := m.peek(&pointer{cell: p.cell, path: p.path[:last]}).(*Struct); ok && s.index(p.path[last]) >= 0 {
			return s.fields[s.index(p.path[last])].Pos
		}
	}
	return token.NoPos
}

// reach visits v and all that can be reached from it through pointers, fields
// and elements. It does not go into a value for which visit returns false.
func (m *Machine) reach(v Value, seen map[*cell]bool, visit func(Value) bool) {
	m.tick()
	var inner []Value
	switch v := v.(type) {
	case nil, *Const, *Zero:
		return
	case *pointer:
		if seen[v.cell] {
			return
		}
		seen[v.cell] = len(v.path) == 0
		if inner = []Value{m.peek(v)}; len(v.path) > 0 {
			// A pointer into a cell must not hide the rest of it, nor lead back to itself.
			seen[v.cell] = true
			defer delete(seen, v.cell)
		}
	case *Unknown:
		if v.target != nil {
			inner = []Value{pointee(v)}
		}
	case *Func:
		inner = []Value{v.receiver}
	case *Choice:
		inner = []Value{v.Then, v.Else}
	case *Struct, *list, *tuple, *provisional:
		inner = parts(v)
	}
	if m.Exhausted || !visit(v) {
		return
	}
	for _, part := range inner {
		m.reach(part, seen, visit)
	}
}

// overwritten returns what a variable that held v may hold after an escape.
func (m *Machine) overwritten(v Value, rule escapeRule) Value {
	if s, ok := v.(*Struct); ok && s.index(commandField) >= 0 {
		return v
	}
	return m.mapLeaves(v, nil, func(leaf Value, path []string) Value {
		for _, name := range path {
			if !rule.own && !ast.IsExported(name) {
				return leaf
			}
		}
		old, unknown := leaf.(*Unknown)
		if isReference(leaf) || unknown && (rule.kind != FromConfig || old.Kind == FromConfig) {
			return leaf
		}
		changed := &Unknown{Kind: rule.kind, Pos: rule.pos, Cut: rule.cut, typ: typeOf(leaf), prior: leaf}
		if unknown {
			changed.prior, changed.From = old.prior, old.From
		}
		return changed
	})
}

// offer runs a function that was handed to code that may call it at any time.
func (m *Machine) offer(fn *Func, rule escapeRule) {
	offered := &fn.offered[0]
	if rule.hearsSignals() {
		offered = &fn.offered[1]
	}
	if fn.native == nil && (*offered || fn.decl != nil && !m.client.Matters(fn.file, fn.decl.Node)) {
		return
	}
	// A closure that ran under the caller's eyes is not run again on its behalf.
	if rule.caller && fn.literal != nil && m.entered[fn.literal] && m.client.Matters(fn.file, fn.literal) {
		return
	}
	*offered = true
	m.Spawn(&Thread{Kind: Callback, Via: rule.via}, fn, rule.pos)
}

// unread stands in for a function of own source that is not run.
func (m *Machine) unread(fn *Func, call *Call, cut bool) Value {
	name := "a closure"
	if fn.decl != nil {
		name = fn.decl.Name
	}
	m.opaqueStep(Other, name, call)
	rule := escapeRule{own: true, pos: call.Pos, cut: cut}
	m.escape(&list{items: append([]Value{fn.receiver}, call.Args...)}, rule)
	if fn.literal != nil {
		ast.Inspect(fn.literal.Body, func(node ast.Node) bool {
			if id, ok := node.(*ast.Ident); ok {
				m.escapeCaptured(fn, id.Name, rule)
			}
			return true
		})
	}
	result := m.derived(call.Pos, call.Args...)
	result.Cut = result.Cut || cut
	if _, signature, _ := fn.syntax(); signature.Results != nil && len(signature.Results.List) > 0 {
		m.typed(result, typeRef{expr: signature.Results.List[0].Type, file: fn.file})
	}
	return result
}

func (m *Machine) escapeCaptured(fn *Func, name string, rule escapeRule) {
	for b := fn.scope; b != nil; b = b.outer {
		if b.name == name {
			if b.cell.value != Value(fn) {
				m.escape(&pointer{cell: b.cell}, rule)
			}
			return
		}
	}
}

// opaqueStep records a call that is not read. It may wait for a context that it is given.
func (m *Machine) opaqueStep(kind StepKind, name string, call *Call) {
	step := m.record(kind, call.Pos, name)
	for _, arg := range call.Args {
		if u, ok := arg.(*Unknown); ok && u.event != nil {
			step.Event = u.event
		}
	}
	for _, earlier := range m.past() {
		if earlier.Event == step.Event && earlier.Kind != Mark {
			return
		}
	}
	if step.Event != nil {
		m.remember(step)
	}
}

// Callback hands the functions in v to a library, which changes nothing else.
func (m *Machine) Callback(v Value, call *Call) {
	m.escape(v, escapeRule{via: call.Callee, pos: call.Pos, keeps: true})
}
