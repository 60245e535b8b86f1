// Package fx models the dependency injection of go.uber.org/fx.
//
// An option is only a description until fx.New gets it. New then works out from
// the types alone which functions the container would call, and in what order
// (plan.go), and calls them. If that cannot be told, because an option is a
// library's or has no model here (Decorate, Replace, Private), New is left to
// models.Opaque, and every function in the options runs on unknown arguments.
//
// Lifecycle hooks are ordinary callbacks of a library: they may run at any time.
package fx

import (
	"go/ast"
	"slices"

	"github.com/lelint/lelint/internal/interp"
	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/models"
)

// A Model holds the options that one run has made.
type Model struct {
	// Skipped holds the code that was not followed, and that makes or may change an option.
	Skipped []ast.Node

	m       *interp.Machine
	version knowledge.Version
	made    map[*interp.Func]*description
}

// A description is an option, an annotation or an annotated value: the name of the function that made it, and its arguments.
type description struct {
	maker string
	call  *models.Call
}

// New returns the model for one run of a program that is built with this version of fx.
func New(m *interp.Machine, version knowledge.Version) *Model {
	return &Model{m: m, version: version, made: map[*interp.Func]*description{}}
}

// Call implements models.Model.
func (f *Model) Call(call *models.Call) interp.Value {
	switch call.Role {
	case knowledge.DescribesInjection:
		return f.describe(call)
	case knowledge.Injects:
		return f.inject(call)
	}
	return nil
}

// describe stands a function in for the description, so that whatever it holds escapes with it.
func (f *Model) describe(call *models.Call) interp.Value {
	value := interp.Native(func(*interp.Call) interp.Value { return nil })
	for i, arg := range call.Args {
		value.Holds = append(value.Holds, f.m.Boxed(arg, call.ArgType(i)))
	}
	if call.Slice != nil {
		value.Holds = append(value.Holds, call.Slice)
	}
	f.made[value] = &description{call.Symbol.Name, call}
	return value
}

// described returns what v stands for, or nil.
func (f *Model) described(v interp.Value) *description {
	fn, _ := f.m.Unbox(v).(*interp.Func)
	return f.made[fn]
}

// arguments returns those of a call from first on, as interface values, and false if they are not all in view.
// fx keeps a slice that is spread, so that is read again.
func (f *Model) arguments(call *models.Call, first int) ([]interp.Value, bool) {
	var args []interp.Value
	for i, arg := range call.Args {
		args = append(args, f.m.Boxed(arg, call.ArgType(i)))
	}
	if call.Spread {
		f.noteMissed(args...)
		return nil, false
	}
	if call.Slice != nil {
		elements, _, _ := f.m.Elements(call.Slice)
		args = append(args[:len(args)-len(elements)], elements...)
	}
	f.noteMissed(args...)
	return args[min(first, len(args)):], true
}

func (f *Model) noteMissed(values ...interp.Value) {
	for _, v := range values {
		if u, ok := f.m.Unbox(v).(*interp.Unknown); ok {
			f.Skipped = slices.Concat(f.Skipped, u.Skipped, u.ExposedTo)
		}
	}
}

// inject is fx.New.
func (f *Model) inject(call *models.Call) interp.Value {
	app := &application{Model: f}
	root, ok := app.module(call, 0)
	if !ok || root.dependsOnOrder && f.version == "" {
		return nil
	}
	steps, ok := app.plan(slices.Concat(app.loggers, root.invoked))
	if !ok {
		return nil
	}
	f.runSteps(steps, call.Pos)
	return &interp.Unknown{Pos: call.Pos, From: interp.Symbol(call.Symbol), NonNil: true}
}
