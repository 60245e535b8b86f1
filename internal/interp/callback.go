package interp

import (
	"go/ast"

	"github.com/lelint/lelint/internal/trace"
)

// An offering is one time that a function was handed to code that is not read.
type offering struct {
	path *trace.Guard
	// skipped is that code, if it could have been followed. The function was then not run either.
	skipped ast.Node
}

// offer runs a function that was handed to code that may call it at any time.
func (e *escaper) offer(fn *Func) {
	offered := &fn.offered[0]
	if e.how.hearsSignals() {
		offered = &fn.offered[1]
	}
	if last := *offered; last != nil && !fn.Fires && e.isWithin(last.path) && (last.skipped == nil || last.skipped == e.how.Skipped) {
		return
	}
	*offered = &offering{e.Path(), e.how.Skipped}
	if fn.decl != nil {
		known, why := e.function(fn.decl, fn.node()), e.needOf(fn, &Call{})
		switch {
		case e.how.Caller && fn.literal != nil && known.entries > 0 && known.leads:
			return // it has run under the caller's eyes
		case e.how.Skipped != nil && !known.leads && why != leading:
			e.withoutRunning(fn)
			return
		case fn.literal == nil && why == inCase && !e.demanded:
			// Such a function captures nothing, and is mostly a handler or a constructor.
			how := *e.how
			how.Own, how.Skipped = true, fn.node()
			e.assumeRun(fn, &how)
			return
		}
	}
	thread := e.how.Thread
	thread.Kind, thread.OnSignal, thread.Pos = trace.Callback, e.how.hearsSignals(), e.how.Pos
	if e.how.Via.Name != "" {
		thread.Via = e.how.Via.Pkg + "." + e.how.Via.Name
	}
	e.start(&thread, fn, &Call{Pos: e.how.Pos})
}

// assumeRun allows for all that a function of own source may do, without running it.
func (m *Machine) assumeRun(fn *Func, how *Escape) {
	m.escaping(how, func(e *escaper) { e.withoutRunning(fn) })
}

func (e *escaper) withoutRunning(fn *Func) {
	known := e.function(fn.decl, fn.node())
	for i, object := range known.free {
		if captured := (&Pointer{cell: fn.captured[i]}); known.assigned[object] {
			e.place(captured, nil)
		} else {
			e.value(e.peek(captured), captured.cell.typ, true)
		}
	}
	if fn.receiver != nil {
		e.value(fn.receiver, nil, true)
	}
	e.noteUnread(fn.decl, fn.literal, e.how)
}
