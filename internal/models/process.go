package models

import (
	"github.com/lelint/lelint/internal/interp"
	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/trace"
)

// Process models exits, sleeps and package sync. Its state lies in the program's own variables.
type Process struct{ M *interp.Machine }

// Call implements Model.
func (p Process) Call(call *Call) interp.Value {
	m, name := p.M, call.Symbol.Short()
	switch call.Role {
	case knowledge.Exit:
		m.Exit(call.Pos, name)
	case knowledge.ExitOnError:
		m.IfFailed(m.Boxed(call.Arg(0), call.ArgType(0)), call.Pos, func() { m.Exit(call.Pos, name) })
	case knowledge.Waits:
		m.Wait(&interp.Unknown{}, call.Pos)
	case knowledge.ServesForever:
		m.Record(trace.Block, call.Pos, name)
		m.EscapeArguments(call.Call, EscapeTo(call.Symbol, call))
		return m.Failure()
	default:
		return p.synchronization(call)
	}
	return call.Nothing()
}

func (p Process) synchronization(call *Call) interp.Value {
	m := p.M
	if call.Symbol.Pkg == "sync/atomic" && call.Recv != nil {
		return p.atomic(call)
	}
	if call.Symbol.Pkg != "sync" {
		return nil
	}
	switch call.Symbol.Receiver() {
	case "Mutex", "RWMutex", "WaitGroup":
		m.Record(trace.Local, call.Pos, call.Symbol.Short())
		return call.Nothing()
	case "Once":
		p.once(m.FieldAddress(call.Recv, "done"), call, func() { m.Apply(call.Arg(0), call.Pos) })
		return call.Nothing()
	}
	switch call.Symbol.Name {
	case "OnceFunc", "OnceValue", "OnceValues":
		done, result := m.PointerTo(interp.Zero{}), m.PointerTo(interp.Zero{})
		fn := interp.Native(func(inner *interp.Call) interp.Value {
			p.once(done, call, func() { m.Store(result, m.Apply(call.Arg(0), inner.Pos), inner.Pos) })
			return m.Load(result, inner.Pos)
		})
		fn.Holds = []interp.Value{call.Arg(0), done, result}
		return fn
	}
	return nil
}

func (p Process) once(done interp.Value, call *Call, run func()) {
	p.M.If(p.M.Load(done, call.Pos), call.Pos, nil, func() interp.Value {
		p.M.Store(done, interp.Bool(true), call.Pos)
		run()
		return nil
	})
}

// atomic models Load and Store. Any other method lets the variable escape.
func (p Process) atomic(call *Call) interp.Value {
	m := p.M
	held := m.FieldAddress(call.Recv, "value")
	switch call.Symbol.Short() {
	case "Load":
		m.Record(trace.Local, call.Pos, "Load")
		return m.Load(held, call.Pos)
	case "Store":
		m.Record(trace.Local, call.Pos, "Store")
		v := call.Arg(0)
		if call.Symbol.Receiver() == "Value" {
			v = m.Boxed(v, call.ArgType(0))
		}
		m.Store(held, v, call.Pos)
		return call.Nothing()
	}
	return nil
}
