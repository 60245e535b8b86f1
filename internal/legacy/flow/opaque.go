package flow

import (
	"slices"
	"strings"

	"github.com/lelint/lelint/internal/knowledge"
)

// opaque stands in for a library call that has no model.
func (m *Machine) opaque(call *Call) Value {
	name := call.Callee.Short()
	result := m.derived(call.Pos, call.Args...)
	result.From = call.Callee
	packages := []string{call.Callee.Pkg}
	if u, ok := call.Recv.(*Unknown); ok {
		result.inputs = append(slices.Clip(result.inputs), u)
		if packages = append(packages, u.From.Pkg); u.From.Pkg != "" {
			result.From = u.From
		}
	}
	isMethod := call.Recv != nil
	logs := slices.ContainsFunc(packages, knowledge.IsLogging)
	rule := escapeRule{via: result.From, pos: call.Pos}
	switch {
	case (logs || isMethod) && knowledge.IsFatalCall(name):
		m.Exit(call.Pos, name)
		return result
	case logs, isMethod && knowledge.IsLogCall(name):
		m.record(Log, call.Pos, name)
		m.escape(functionsAmong(call.Args), rule)
		return &Unknown{Pos: call.Pos, From: result.From}
	case knowledge.IsPure(call.Callee.Pkg), call.Callee.Pkg == "fmt" && strings.HasPrefix(name, "Sprint"), m.Tables.Roles[call.Callee] == knowledge.ReadOnly:
		m.escape(functionsAmong(call.Args), rule)
		return result
	case isMethod && knowledge.IsClusterWrite(name) && slices.ContainsFunc(packages, knowledge.IsClusterClient):
		m.opaqueStep(Write, name, call)
	default:
		m.opaqueStep(Other, describe(call), call)
	}
	if knowledge.IsDecoder(name) {
		rule.kind = FromConfig
	}
	m.noteOpaqueParse(call, rule.via)
	if isMethod && !knowledge.IsGetter(name) {
		m.escape(call.Recv, rule)
	}
	m.escape(&list{items: call.Args}, rule)
	return result
}

// describe names a call for a message.
func describe(call *Call) string {
	if call.Expr != nil && LastName(call.Expr.Fun) != "" {
		return LastName(call.Expr.Fun)
	}
	return "a call"
}

func functionsAmong(args []Value) Value {
	return &list{items: slices.DeleteFunc(slices.Clone(args), func(v Value) bool { return !isFunc(v) })}
}
