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
	// Tagged is set if a struct tag names it.
	Tagged bool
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
	case knowledge.ExpandEnv:
		return e.expand(call)
	case knowledge.SetEnv, knowledge.ClearEnv:
		e.change(call)
		return interp.Zero{}
	case knowledge.LoadEnv, knowledge.OverloadEnv:
		e.change(call)
		return call.Nothing()
	case knowledge.FillsFromEnv:
		e.fillFromTags(call)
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
	m := e.m
	return m.Each(m.Unbox(name), func(name interp.Value) interp.Value {
		text, _ := interp.Text(name)
		changes := m.Load(e.changes, pos)
		if interp.NeverSet(changes) {
			input := e.read(text, fallback, pos)
			return interp.Tuple(input, m.Defer(symbolic.Given, input))
		}
		loaded := m.Field(changes, "loaded").Value
		unset := m.Choose(loaded, fromElsewhere(fallback, pos), fallback)
		input := e.read(text, unset, pos)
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
func (e *Environment) read(name string, fallback interp.Value, pos token.Pos) *interp.Input {
	input := &interp.Input{Kind: symbolic.FromEnv, Name: name, Fallback: fallback, Pos: pos}
	e.Reads = append(e.Reads, EnvRead{Input: input, Stack: e.m.Stack(), Path: e.m.Path()})
	return input
}

// Read is Get for a name that is known, or is "" if it is not.
func (e *Environment) Read(name string, fallback interp.Value, pos token.Pos) interp.Value {
	return e.Get(interp.String(name, pos), fallback, pos)
}

// ReadTagged is Read for a variable that the tag of a field names.
func (e *Environment) ReadTagged(name string, fallback interp.Value, field *types.Var) interp.Value {
	value := e.Read(name, fallback, field.Pos())
	e.Reads[len(e.Reads)-1].Tagged = true
	return value
}

// getOrDefault models k8s.io/utils/env, which parses the variable to the type of the default.
func (e *Environment) getOrDefault(call *Call) interp.Value {
	m := e.m
	parser := map[string]string{"GetBool": "strconv.ParseBool", "GetInt": "strconv.Atoi"}[call.Symbol.Name]
	if parser == "" {
		return e.Get(call.Arg(0), call.Arg(1), call.Pos)
	}
	found := e.LookUp(call.Arg(0), interp.String("", call.Pos), call.Pos)
	parsed := m.Compute(symbolic.Operator{Name: parser}, call.Pos, m.Result(found, 0))
	return interp.Tuple(m.Choose(m.Result(found, 1), parsed, call.Arg(1)), call.Nothing())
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
	store := func(path string, v interp.Value) { m.Store(m.FieldAddress(e.changes, path), v, call.Pos) }
	name, _ := interp.Text(call.Arg(0))
	if call.Role != knowledge.SetEnv {
		name = ""
	}
	e.written = append(e.written, name)
	switch {
	case call.Role == knowledge.LoadEnv:
		store("loaded", interp.Bool(true))
	case call.Role == knowledge.ClearEnv:
		m.Store(e.changes, interp.Zero{}, call.Pos)
		store("cleared", interp.Bool(true))
	case name == "":
		m.Store(e.changes, &interp.Unknown{Pos: call.Pos}, call.Pos)
	default:
		store(fieldFor(name)+".changed", interp.Bool(true))
		store(fieldFor(name)+".set", interp.Bool(len(call.Args) > 1))
		store(fieldFor(name)+".value", call.Arg(1))
	}
}
