package flow

import (
	"go/token"
	"strings"

	"github.com/lelint/lelint/internal/knowledge"
)

// librarySymbol returns a library's constant, or an unknown that stands for
// its function, type or variable.
func (m *Machine) librarySymbol(symbol knowledge.Symbol, pos token.Pos) Value {
	if constant, ok := m.Tables.Constants[symbol]; ok {
		return literal(constant, pos)
	}
	if m.symbols[symbol] == nil {
		u := &Unknown{Pos: pos, From: symbol, isSymbol: true}
		m.symbols[symbol] = u
		m.describeGlobalFlagSet(u)
	}
	return m.symbols[symbol]
}

// callMethod calls a method that own source does not declare.
func (m *Machine) callMethod(receiver Value, typ typeRef, name string, call *Call) Value {
	if choice, ok := receiver.(*Choice); ok {
		return m.choosing(choice.Cond, call.Pos,
			func() Value { return m.callMethod(choice.Then, typ, name, call) },
			func() Value { return m.callMethod(choice.Else, typ, name, call) })
	}
	symbol := knowledge.Symbol{Name: name}
	if lib := m.resolve(typ).lib; lib.Name != "" {
		symbol = lib.Member(name)
	}
	u, opaque := receiver.(*Unknown)
	switch {
	case name == "Done" && len(call.Args) == 0 && opaque && (u.event != nil || symbol.Pkg != "sync"):
		done := &Unknown{Pos: call.Pos, event: EventOf(u)}
		if symbol.Pkg != "context" {
			m.record(Other, call.Pos, name)
		}
		return done
	case name == "Wait" && len(call.Args) == 0:
		m.wait(&Unknown{}, call.Pos)
		return &Unknown{Pos: call.Pos}
	case symbol.Pkg == "context":
		m.opaqueStep(Log, name, &Call{Pos: call.Pos, Args: []Value{receiver}})
		return &Unknown{Pos: call.Pos}
	case name == "String" && opaque && u.Kind == PerProcess:
		return u
	case isData(receiver):
		return m.dataMethod(receiver, name, call)
	case symbol.Pkg == knowledge.MetaV1 && symbol.Receiver() == "Duration", symbol.Pkg == "time" && !opaque:
		return m.derived(call.Pos, m.Load(receiver))
	}
	return m.callLibrary(symbol, receiver, call)
}

func isData(v Value) bool {
	switch v := v.(type) {
	case *Const, *Flag, *early, *Env, *Op:
		return true
	case *provisional:
		return isData(v.value)
	}
	return false
}

// dataMethod calls a method of a plain value, such as a duration.
func (m *Machine) dataMethod(receiver Value, name string, call *Call) Value {
	if len(call.Args) > 0 || name != "Seconds" && name != "String" {
		m.use(receiver, false)
		m.escape(&list{items: call.Args}, escapeRule{own: true, pos: call.Pos})
	}
	return m.derived(call.Pos, receiver)
}

func (m *Machine) callLibrary(symbol knowledge.Symbol, receiver Value, original *Call) Value {
	call := *original
	call.Callee, call.Recv = symbol, receiver
	if v, ok := m.client.Models(&call); ok {
		return v
	}
	for _, model := range [...]func(*Call) Value{m.commandLineCall, m.helperCall, m.valueRole, m.controlRole} {
		if v := model(&call); v != nil {
			return v
		}
	}
	return m.opaque(&call)
}

// valueRole models the functions that return a value and do nothing else.
func (m *Machine) valueRole(call *Call) Value {
	if name := call.Callee.Pkg + "." + call.Callee.Name; computes(name) && len(call.Args) > 0 && !call.spread {
		if strings.Contains(name, "Parse") || name == "strconv.Atoi" {
			return Tuple(m.Compute(name, call.Arg(0)), &Unknown{Pos: call.Pos})
		}
		return m.Compute(name, call.Args...)
	}
	switch m.Tables.Roles[call.Callee] {
	case knowledge.Getenv:
		return m.getenv(call.Arg(0), String("", call.Pos), call.Pos)
	case knowledge.LookupEnv:
		env := m.getenv(call.Arg(0), String("", call.Pos), call.Pos)
		return Tuple(env, m.op(opGiven, env))
	case knowledge.EnvOrDefault:
		return Tuple(m.getenv(call.Arg(0), call.Arg(1), call.Pos), &Unknown{Pos: call.Pos})
	case knowledge.OperatorName:
		return Tuple(m.env(knowledge.OperatorNameVariable, String("", call.Pos), call.Pos), &Unknown{Pos: call.Pos})
	case knowledge.Conversion:
		if isReference(call.Arg(0)) {
			return call.Arg(0)
		}
		return m.Compute(opInteger, call.Arg(0))
	case knowledge.SuffixedIfGiven:
		if len(call.Args) == 1 && !call.spread {
			return call.Arg(0)
		}
	case knowledge.PointerTo:
		return m.PointerTo(call.Arg(0))
	case knowledge.Dereference:
		return m.Choose(m.isNil(call.Arg(0)), call.Arg(1), m.load(call.Arg(0), call.Pos))
	case knowledge.FirstNonZero:
		result := call.Arg(len(call.Args) - 1)
		for i := len(call.Args) - 2; i >= 0; i-- {
			result = m.OrIfZero(call.Args[i], result)
		}
		return result
	case knowledge.SplitList:
		if separator, _ := constantOf(call.Arg(1)); separator.Text() == "," {
			m.Splits = append(m.Splits, call.Arg(0))
		}
	case knowledge.NewError:
		return &Unknown{Pos: call.Pos, nonNil: true}
	case knowledge.PerProcess:
		return &Unknown{Kind: PerProcess, Pos: call.Pos, From: call.Callee}
	case knowledge.FillsFromEnv:
		m.escape(&list{items: call.Args}, escapeRule{via: call.Callee, pos: call.Pos, kind: FromConfig})
		for _, arg := range call.Args {
			m.fillFromEnv(arg, 0)
		}
		return &Unknown{Pos: call.Pos}
	}
	return nil
}

func (m *Machine) getenv(name, unset Value, pos token.Pos) Value {
	if choice, ok := name.(*Choice); ok {
		return m.Choose(choice.Cond, m.getenv(choice.Then, unset, pos), m.getenv(choice.Else, unset, pos))
	}
	text, _ := m.Text(name)
	return m.env(text, unset, pos)
}

// env reads a variable. Its name is empty if it is not known.
func (m *Machine) env(name string, unset Value, pos token.Pos) *Env {
	env := &Env{Name: name, Pos: pos, Stack: m.frame.stack, unset: unset}
	m.EnvReads = append(m.EnvReads, env)
	return env
}

// controlRole models contexts, signals, goroutines and exits.
func (m *Machine) controlRole(call *Call) Value {
	child := func() *Event { return &Event{Parents: []*Event{EventOf(call.Arg(0))}} }
	name := call.Callee.Short()
	switch m.Tables.Roles[call.Callee] {
	case knowledge.RootContext:
		return NewContext(&Event{}, call.Pos)
	case knowledge.ChildContext:
		if call.Callee.Pkg == "context" { // whoever has the context has the value
			m.escape(call.Arg(2), escapeRule{own: true, caller: true, pos: call.Pos})
		}
		return NewContext(child(), call.Pos)
	case knowledge.CancelContext:
		return m.cancelable(child(), call.Pos)
	case knowledge.SignalContext:
		return NewContext(&Event{Signal: true}, call.Pos)
	case knowledge.NotifyContext:
		event := child()
		event.Signal = len(call.Args) > 0 && catchesTermination(call.Args[1:])
		return m.cancelable(event, call.Pos)
	case knowledge.GroupContext:
		event := child()
		event.Opaque = true // any member that fails ends it
		return Tuple(NewObject(knowledge.Symbol{Pkg: call.Callee.Pkg, Name: "Group"}, call.Pos), NewContext(event, call.Pos))
	case knowledge.NotifyChannel:
		if len(call.Args) > 0 && catchesTermination(call.Args[1:]) {
			for _, channel := range Alternatives(call.Args[0]) {
				EventOf(channel).Signal = true
			}
		}
	case knowledge.RunsNow:
		m.callValue(call.Arg(0), call.Pos)
	case knowledge.RunsAsGoroutine:
		m.spawn(&Thread{Kind: Goroutine}, func() {
			m.callValue(call.Arg(0), call.Pos)
			m.record(Other, call.Pos, "Done")
		})
	case knowledge.ServesForever:
		m.record(Block, call.Pos, name)
		m.Callback(call.Arg(len(call.Args)-1), call)
	case knowledge.Exit:
		m.Exit(call.Pos, name)
	case knowledge.ExitOnError:
		m.fork(m.isNil(call.Arg(0)), &branch{pos: call.Pos, errorTest: true}, nil, func() { m.Exit(call.Pos, name) })
	case knowledge.Sleep:
		m.wait(&Unknown{}, call.Pos)
	case knowledge.Flush:
		m.record(Log, call.Pos, name)
	default:
		return nil
	}
	return &Unknown{Pos: call.Pos}
}
