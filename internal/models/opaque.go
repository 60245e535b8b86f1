package models

import (
	"go/ast"

	"github.com/lelint/lelint/internal/interp"
	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/symbolic"
	"github.com/lelint/lelint/internal/trace"
)

// Opaque stands in for any library call that has no model.
type Opaque struct {
	M      *interp.Machine
	Tables *knowledge.Tables
}

// Call takes every call.
func (o Opaque) Call(call *Call) interp.Value {
	m := o.M
	symbol, effect := o.Classify(call)
	result := interp.Derived(call.Pos, call.Args...)
	result.From = interp.Symbol(symbol)
	if call.Recv != nil {
		result.Inputs = append([]interp.Value{call.Recv}, call.Args...)
	}
	// Knowing its arguments would not make a library's result known. Knowing what is called might.
	result.Missed = interp.Missed{}
	if callee, ok := call.Recv.(*interp.Unknown); ok && symbol.Pkg == "" {
		result.Missed = callee.Missed
	}
	how := EscapeTo(symbol, call)
	switch effect {
	case knowledge.Exits:
		m.Exit(call.Pos, nameOf(call))
	case knowledge.Logs:
		m.Record(trace.Log, call.Pos, nameOf(call))
		o.offerBehavior(call, how)
		result.Inputs = nil // a flag that is only logged has no effect
	case knowledge.Computes:
		if knowledge.PassesErrorsOn(symbol) {
			keepErrors(m, call.Call)
		}
		o.offerBehavior(call, how)
	default:
		m.RecordCall(stepKind(symbol, effect), nameOf(call), call.Call)
		if call.Recv != nil && !knowledge.IsGetter(symbol.Short()) {
			m.Escape(call.Recv, how)
		}
		m.EscapeArguments(call.Call, how)
	}
	if knowledge.DecodesObject(symbol) {
		result.Kind = symbolic.FromConfig
		// The object may be the one that a codec is given to fill, which can then be changed through either.
		m.Escape(m.Boxed(call.Arg(2), call.ArgType(2)), &interp.Escape{Own: true, Kind: symbolic.FromConfig, Pos: call.Pos})
	}
	if knowledge.OpensFile(symbol) {
		return interp.Tuple(result, &interp.Unknown{Pos: call.Pos, From: result.From, Inputs: result.Inputs, FileName: call.Arg(0)})
	}
	return result
}

// Classify returns the symbol by which a call is judged, and its effect. A method
// without a declared type is judged by the library that its receiver came from.
func (o Opaque) Classify(call *Call) (knowledge.Symbol, knowledge.Effect) {
	if call.Symbol == (knowledge.Symbol{Name: "error.Error"}) {
		return call.Symbol, knowledge.Computes
	}
	effect := knowledge.Anything
	if call.Symbol.Pkg != "" {
		effect = knowledge.EffectOf(call.Symbol)
	}
	from, ok := call.Recv.(*interp.Unknown)
	if !ok || call.Symbol.Name == "" || call.Symbol.Pkg != "" || from.From.Pkg == "" {
		return call.Symbol, effect
	}
	origin := o.Tables.Resolve(from.From.Pkg, from.From.Name)
	if knowledge.ReturnsGivenValues(origin) {
		return call.Symbol, effect
	}
	symbol := knowledge.Symbol{Pkg: knowledge.PackageOfValue(origin), Name: call.Symbol.Short()}
	if effect = knowledge.EffectOf(symbol); effect == knowledge.Computes {
		effect = knowledge.StaysLocal // the tables vouch for the package's functions, not for the methods of their results
	}
	return symbol, effect
}

// EscapeTo says what a library function may do with its arguments.
func EscapeTo(symbol knowledge.Symbol, call *Call) *interp.Escape {
	how := &interp.Escape{Via: interp.Symbol(symbol), Pos: call.Pos}
	how.Thread.OnSignal = !knowledge.IgnoresSignals(symbol.Pkg)
	if symbol.Pkg == "" {
		how.Own, how.Skipped = true, interp.SkippedFor(call.Recv) // an unknown function may be own code
		return how
	}
	if symbol.Pkg == "unsafe" {
		how.Own, how.Unsafe = true, true
	}
	custody := knowledge.CustodyOf(symbol)
	how.Thread.Managed, how.Thread.Synchronous = custody == knowledge.RunsManaged, custody == knowledge.RunsInCall && knowledge.IgnoresSignals(symbol.Pkg)
	if knowledge.IsDecoder(symbol.Short()) {
		how.Kind, how.Briefly, how.Decodes = symbolic.FromConfig, true, true
	}
	return how
}

func stepKind(symbol knowledge.Symbol, effect knowledge.Effect) trace.StepKind {
	switch {
	case effect == knowledge.StaysLocal && knowledge.MayRunForLong(symbol):
		return trace.Linger
	case effect == knowledge.StaysLocal:
		return trace.Local
	case effect == knowledge.WritesCluster:
		return trace.Write
	}
	return trace.Unread
}

// offerBehavior runs the own code among the arguments of a call that itself
// changes no data: functions, and the methods with which a value prints itself.
func (o Opaque) offerBehavior(call *Call, how *interp.Escape) {
	m := o.M
	for i, arg := range call.Args {
		for _, alternative := range interp.Alternatives(m.Unbox(arg)) {
			if _, ok := alternative.(*interp.Func); ok {
				m.Escape(alternative, how)
			}
		}
		for _, alternative := range interp.Alternatives(arg) {
			if m.Method(alternative, call.ArgType(i), "Write") != nil {
				m.Escape(m.Boxed(alternative, call.ArgType(i)), how) // a logger keeps its writer
			}
			for _, name := range knowledge.PrintingMethods() {
				if method := m.Method(alternative, call.ArgType(i), name); method != nil {
					m.Spawn(&trace.Thread{Kind: trace.Callback, Synchronous: true}, method, call.Pos)
				}
			}
		}
	}
}

// nameOf names a call for a message.
func nameOf(call *Call) string {
	if name := call.Symbol.Short(); name != "" {
		return name
	}
	if call.Expr != nil {
		switch fun := ast.Unparen(call.Expr.Fun).(type) {
		case *ast.Ident:
			return fun.Name
		case *ast.SelectorExpr:
			return fun.Sel.Name
		}
	}
	return "a call"
}
