package models

import (
	"encoding/hex"
	"go/token"
	"go/types"
	"os"
	"slices"
	"strings"

	"github.com/lelint/lelint/internal/interp"
	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/symbolic"
	"github.com/lelint/lelint/internal/trace"
)

// Environment models the environment variables of the process.
type Environment struct {
	m *interp.Machine
	// Reads lists every read so far.
	Reads []EnvRead
	// changes holds a struct with a field for each variable that the program itself has set or unset.
	// Its fields "cleared" and "loaded" tell of ClearEnv and LoadEnv.
	changes *interp.Pointer
	// written lists the variables that have been changed on any path; "" stands for all.
	written []string
}

// An EnvRead is a read of a variable. Its Name is empty if that is not known.
type EnvRead struct {
	*interp.Input
	Stack *trace.Stack
	Path  *trace.Guard
	// Tagged is set if it fills a field of a struct. Its Pos is then the field's.
	Tagged bool
}

// A Reading says where and how a library reads a variable.
type Reading struct {
	Pos      token.Pos
	Stack    *trace.Stack
	Tagged   bool
	Declared symbolic.Declaration
	// Unlisted keeps it out of Reads. It is for a second look, such as a check.
	Unlisted bool
}

// Declare returns what a program declares of a variable by reading it as a value of typ, with a fallback.
func Declare(typ symbolic.Type, fallback interp.Value) symbolic.Declaration {
	if typ == symbolic.BoolType {
		return symbolic.AsSwitch
	}
	if value, constant := interp.Constant(fallback); constant && !value.IsZero() {
		return symbolic.WithDefault
	}
	return symbolic.Undeclared
}

// UnknownPart stands in the name of a variable for a part that is not known.
const UnknownPart = "\x00"

// NamePart returns a string as a part of a variable's name.
func NamePart(v interp.Value) string {
	if text, known := interp.Text(v); known {
		return text
	}
	return UnknownPart
}

// KnownName returns the name of a variable, or "" if it has an UnknownPart.
func KnownName(name string) string {
	if strings.Contains(name, UnknownPart) {
		return ""
	}
	return name
}

// NewEnvironment returns the model for one run.
func NewEnvironment(m *interp.Machine) *Environment {
	return &Environment{m: m, changes: interp.Global(interp.Zero{})}
}

// AssumeLoaded allows for a file having filled the unset variables before the program starts.
func (e *Environment) AssumeLoaded() {
	e.m.Store(e.m.FieldAddress(e.changes, "loaded"), interp.Bool(true), token.NoPos)
}

// Havoc allows for code that is not read changing any variable.
func (e *Environment) Havoc(pos token.Pos) {
	e.written = append(e.written, "")
	e.m.Store(e.changes, &interp.Unknown{Pos: pos}, pos)
}

// Call implements Model.
func (e *Environment) Call(call *Call) interp.Value {
	empty := interp.String("", call.Pos)
	switch call.Role {
	case knowledge.Getenv:
		return e.Get(call.Arg(0), empty, call.Pos)
	case knowledge.LookupEnv:
		return e.LookUp(call.Arg(0), empty, call.Pos)
	case knowledge.EnvOrDefault:
		return e.getOrDefault(call)
	case knowledge.OperatorName:
		// It returns an error if the variable is not set, which is a test of it.
		value := e.Get(interp.String(knowledge.OperatorNameVariable, call.Pos), empty, call.Pos)
		e.m.Tested = append(e.m.Tested, value)
		return interp.Tuple(value, call.Nothing())
	case knowledge.WatchNamespace:
		return interp.Tuple(e.Get(interp.String(knowledge.WatchNamespaceVariable, call.Pos), empty, call.Pos), call.Nothing())
	case knowledge.ExpandEnv:
		return e.expand(call)
	case knowledge.SetEnv, knowledge.ClearEnv:
		e.change(call)
		return interp.Zero{}
	case knowledge.LoadEnv, knowledge.OverloadEnv:
		e.change(call)
		return call.Nothing()
	}
	return nil
}

// Get returns the value of a variable, or fallback if it is not set.
func (e *Environment) Get(name, fallback interp.Value, pos token.Pos) interp.Value {
	return e.m.Result(e.LookUp(name, fallback, pos), 0)
}

// LookUp returns the value of a variable, and whether it is set.
func (e *Environment) LookUp(name, fallback interp.Value, pos token.Pos) interp.Value {
	return interp.Tuple(e.Find(name, fallback, Reading{Pos: pos, Stack: e.m.Stack()}))
}

// StackAt returns the calls that lead to a read within the library that is called at pos.
func (e *Environment) StackAt(pos token.Pos) *trace.Stack {
	return &trace.Stack{Call: pos, Parent: e.m.Stack()}
}

// Find is LookUp on a library's behalf.
func (e *Environment) Find(name, fallback interp.Value, how Reading) (value, isSet interp.Value) {
	m, pos := e.m, how.Pos
	found := m.Each(m.Unbox(name), func(name interp.Value) interp.Value {
		text, _ := interp.Text(name)
		changes := m.Load(e.changes, pos)
		if interp.NeverSet(changes) {
			input := e.read(text, fallback, how)
			return interp.Tuple(input, m.Defer(symbolic.Given, input))
		}
		loaded := m.Field(changes, "loaded").Value
		unset := m.Choose(loaded, fromElsewhere(fallback, pos), fallback)
		if _, havocked := loaded.(*interp.Unknown); havocked { // by a change under an unknown name, and not by a file
			unset = &interp.Unknown{Pos: pos, Prior: fallback}
		}
		input := e.read(text, unset, how)
		if text == "" {
			return interp.Tuple(&interp.Unknown{Pos: pos, Prior: input}, &interp.Unknown{Pos: pos})
		}
		change := m.Field(changes, fieldFor(text))
		changed := m.Or(m.Field(change.Value, "changed").Value, m.Field(changes, "cleared").Value)
		isSet := m.Field(change.Value, "set").Value
		value := m.Choose(changed, m.Choose(isSet, m.Field(change.Value, "value").Value, unset), input)
		isSet = m.Choose(changed, isSet, m.Defer(symbolic.Given, input))
		return interp.Tuple(value, m.Or(isSet, m.And(loaded, &interp.Unknown{Pos: pos})))
	})
	return m.Result(found, 0), m.Result(found, 1)
}

// fromElsewhere returns a value that may be v, or come from a source that is not modelled.
func fromElsewhere(v interp.Value, pos token.Pos) interp.Value {
	return &interp.Unknown{Kind: symbolic.FromConfig, Pos: pos, Prior: v}
}

// Watch returns a function that reports whether the program may have changed a variable since.
func (e *Environment) Watch(name string) func() bool {
	start := len(e.written)
	return func() bool {
		since := e.written[start:]
		return slices.Contains(since, name) || slices.Contains(since, "")
	}
}

// fieldFor returns a name for a variable that has no dots in it.
func fieldFor(variable string) string { return hex.EncodeToString([]byte(variable)) }

// read returns a variable as the process was started with it.
func (e *Environment) read(name string, fallback interp.Value, how Reading) *interp.Input {
	input := &interp.Input{Kind: symbolic.FromEnv, Name: name, Declared: how.Declared, Fallback: fallback, Pos: how.Pos}
	if !how.Unlisted {
		e.Reads = append(e.Reads, EnvRead{Input: input, Stack: how.Stack, Path: e.m.Path(), Tagged: how.Tagged})
	}
	return input
}

// Read is Get for a name that is known, or is "" if it is not.
func (e *Environment) Read(name string, fallback interp.Value, pos token.Pos) interp.Value {
	return e.Get(interp.String(name, pos), fallback, pos)
}

// ReadTagged is Read for a variable that the tag of a field names.
func (e *Environment) ReadTagged(name string, fallback interp.Value, field *types.Var) interp.Value {
	value, _ := e.Find(interp.String(name, field.Pos()), fallback, Reading{Pos: field.Pos(), Stack: e.m.Stack(), Tagged: true})
	return value
}

// getOrDefault models k8s.io/utils/env, which parses the variable to the type of the default.
// It returns the default beside an error, but a program that gets one mostly exits.
func (e *Environment) getOrDefault(call *Call) interp.Value {
	typ := map[string]symbolic.Type{
		"GetString": symbolic.StringType, "GetBool": symbolic.BoolType, "GetInt": symbolic.Int64Type, "GetFloat64": symbolic.Float64Type,
	}[call.Symbol.Name]
	text, _ := e.Find(call.Arg(0), call.Arg(1), Reading{Pos: call.Pos, Stack: e.m.Stack(), Declared: Declare(typ, call.Arg(1))})
	if typ == symbolic.StringType {
		return text
	}
	return interp.Tuple(DecodedBy(e.m, symbolic.DecodeDecimal, text, typ, call.Pos), call.Nothing())
}

func (e *Environment) expand(call *Call) interp.Value {
	template, known := interp.Text(call.Arg(0))
	if !known {
		return nil
	}
	var values []interp.Value
	rest := os.Expand(template, func(name string) string {
		if variable := interp.String(name, call.Pos); len(call.Args) > 1 { // os.Expand
			values = append(values, e.m.Apply(call.Args[1], call.Pos, variable))
		} else {
			values = append(values, e.Get(variable, interp.String("", call.Pos), call.Pos))
		}
		return "\x00"
	})
	var parts []interp.Value
	for i, literal := range strings.Split(rest, "\x00") {
		if literal != "" {
			parts = append(parts, interp.String(literal, call.Pos))
		}
		if i < len(values) {
			parts = append(parts, values[i])
		}
	}
	return concatenated(e.m, call.Pos, parts)
}

func (e *Environment) change(call *Call) {
	m := e.m
	m.RecordCall(trace.Local, call.Symbol.Name, call.Call)
	m.EscapeArguments(call.Call, &interp.Escape{Pos: call.Pos}) // other code can read it
	switch call.Role {
	case knowledge.LoadEnv:
		e.written = append(e.written, "")
		m.Store(m.FieldAddress(e.changes, "loaded"), interp.Bool(true), call.Pos)
	case knowledge.ClearEnv:
		e.written = append(e.written, "")
		m.Store(e.changes, interp.Zero{}, call.Pos)
		m.Store(m.FieldAddress(e.changes, "cleared"), interp.Bool(true), call.Pos)
	case knowledge.SetEnv:
		m.Split(call.Arg(0), call.Pos, func(name interp.Value) interp.Value {
			text, _ := interp.Text(name)
			e.set(text, call.Arg(1), len(call.Args) > 1, call.Pos)
			return nil
		})
	default:
		e.Havoc(call.Pos)
	}
}

// Unset unsets a variable. Its name is "" if that is not known.
func (e *Environment) Unset(name string, pos token.Pos) { e.set(name, interp.Zero{}, false, pos) }

func (e *Environment) set(name string, value interp.Value, isSet bool, pos token.Pos) {
	if name == "" {
		e.Havoc(pos)
		return
	}
	e.written = append(e.written, name)
	store := func(field string, v interp.Value) {
		e.m.Store(e.m.FieldAddress(e.changes, fieldFor(name)+"."+field), v, pos)
	}
	store("changed", interp.Bool(true))
	store("set", interp.Bool(isSet))
	store("value", value)
}
