package models

import (
	"cmp"
	"go/token"
	"strings"

	"github.com/lelint/lelint/internal/interp"
	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/trace"
)

// Servers notes what a probe can find: the ports that a program opens, the paths that it
// handles and the files that it makes. It is no Model, since it leaves each call to one.
type Servers struct {
	M       *interp.Machine
	Listens []Listen
	Routes  []Route
	Files   []File
}

// A Listen is a call that opens a port.
type Listen struct {
	*trace.Step
	Address interp.Value
	Router  Router
}

// A Router identifies the mux that has a route, or that answers on a port. The zero Router is unknown.
type Router struct {
	made      token.Pos
	isDefault bool
}

// Is reports whether two routers are known to be the same.
func (r Router) Is(other Router) bool { return r == other && r != Router{} }

// routerOf takes a library's mux for the place that makes it, and no handler for net/http's own.
func routerOf(m *interp.Machine, handler interp.Value) Router {
	if handler == nil {
		return Router{isDefault: true}
	}
	if made, ok := m.Unbox(handler).(*interp.Unknown); ok && made.From.Pkg != "" && !made.IsSymbol() {
		return Router{made: made.Pos}
	}
	value, known := interp.Constant(handler)
	return Router{isDefault: known && value.IsZero()}
}

// A Route is a call that gives a path its handler.
type Route struct {
	*trace.Step
	Path string
	// Handler is nil unless it is own code.
	Handler *interp.Func
	// Router is unknown for a check of a manager.
	Router Router
}

// A File is a call that creates one.
type File struct {
	*trace.Step
	Path string
}

// Observe is told of a library call before it is made. symbol is the callee, as Opaque classifies it.
func (s *Servers) Observe(symbol knowledge.Symbol, call *Call) {
	m := s.M
	here := func() *trace.Step { return m.Record(trace.Log, call.Pos, symbol.Short()) }
	switch listen, listens := knowledge.ListenOf(symbol); {
	case listens && listen.Address == knowledge.Receiver:
		s.Listens = append(s.Listens, Listen{here(), LastStored(m, call.Recv, "Addr").Value, routerOf(m, LastStored(m, call.Recv, "Handler").Value)})
	case listens && listen.HasNetwork:
		if network, _ := interp.Text(call.Arg(listen.Address - 1)); strings.HasPrefix(network, "tcp") {
			s.Listens = append(s.Listens, Listen{Step: here(), Address: call.Arg(listen.Address)})
		}
	case listens: // a router serves itself, and net/http's functions take one last
		s.Listens = append(s.Listens, Listen{here(), call.Arg(listen.Address), routerOf(m, cmp.Or(call.Recv, call.Arg(len(call.Args)-1)))})
	case knowledge.AddsRoute(symbol.Short()) && len(call.Args) == 2:
		pattern, _ := interp.Text(call.Arg(0))
		if path := strings.TrimSuffix(strings.TrimPrefix(pattern, "GET "), "{$}"); strings.HasPrefix(path, "/") {
			s.Routes = append(s.Routes, Route{here(), path, OwnHandler(m, call.Call, 1), routerOf(m, call.Recv)})
		}
	case knowledge.MakesReadyFile(symbol):
		s.Files = append(s.Files, File{here(), knowledge.ReadyFile})
	case knowledge.MakesFile(symbol):
		if path, known := interp.Text(call.Arg(0)); known {
			s.Files = append(s.Files, File{here(), path})
		}
	}
}

// OwnHandler returns the own function that an argument is, or that serves HTTP for it, or nil.
func OwnHandler(m *interp.Machine, call *interp.Call, arg int) *interp.Func {
	handler := call.Arg(arg)
	if converted, ok := ArgumentsOf(handler, knowledge.Symbol{Pkg: "net/http", Name: "HandlerFunc"}); ok && len(converted) == 1 {
		handler = converted[0]
	}
	if method := m.Method(handler, call.ArgType(arg), "ServeHTTP"); method != nil {
		handler = method
	}
	if fn, ok := m.Unbox(handler).(*interp.Func); ok && fn.Decl() != nil {
		return fn
	}
	return nil
}

// LastStored returns what own code has last stored in a field behind a pointer, for a field that no library changes.
func LastStored(m *interp.Machine, pointer interp.Value, field string) interp.Field {
	if pointer != nil {
		if target := m.Target(m.Unbox(pointer)); target != nil {
			return m.Field(m.Peek(target), field)
		}
	}
	return interp.Field{Value: &interp.Unknown{}}
}
