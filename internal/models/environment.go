package models

import (
	"encoding/hex"
	"go/token"
	"go/types"
	"os"
	"strings"

	"github.com/lelint/lelint/internal/interp"
	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/symbolic"
	"github.com/lelint/lelint/internal/trace"
)

// maxNesting bounds how far nested structs are filled from their tags.
const maxNesting = 6

// Environment models the environment variables of the process.
type Environment struct {
	m *interp.Machine
	// Reads lists every read so far.
	Reads []EnvRead
	// changes holds a struct with a field for each variable that the program itself has set or unset.
	changes *interp.Pointer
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

// Call implements Model.
func (e *Environment) Call(call *Call) interp.Value {
	empty := interp.String("", call.Pos)
	switch call.Role {
	case knowledge.Getenv:
		return e.Get(call.Arg(0), empty, call.Pos)
	case knowledge.LookupEnv:
		return e.lookUp(call.Arg(0), empty, call.Pos)
	case knowledge.EnvOrDefault:
		return e.getOrDefault(call)
	case knowledge.OperatorName:
		// It returns an error if the variable is not set, which is a test of it.
		value := e.Get(interp.String(knowledge.OperatorNameVariable, call.Pos), empty, call.Pos)
		e.m.Tested = append(e.m.Tested, value)
		return interp.Tuple(value, call.Nothing())
	case knowledge.ExpandEnv:
		return e.expand(call)
	case knowledge.SetEnv:
		e.set(call)
		return interp.Zero{}
	case knowledge.FillsFromEnv:
		how := EscapeTo(call.Symbol, call)
		how.Kind, how.Briefly, how.Decodes = symbolic.FromConfig, true, true
		e.m.EscapeArguments(call.Call, how)
		for i, arg := range call.Args {
			if pointer, ok := call.ArgType(i).(*types.Pointer); ok {
				e.fill(arg, pointer.Elem(), 0)
			}
		}
		return call.Nothing()
	}
	return nil
}

// Get returns the value of a variable, or fallback if it is not set.
func (e *Environment) Get(name, fallback interp.Value, pos token.Pos) interp.Value {
	return e.m.Result(e.lookUp(name, fallback, pos), 0)
}

// lookUp returns the value of a variable, and whether it is set.
func (e *Environment) lookUp(name, fallback interp.Value, pos token.Pos) interp.Value {
	m := e.m
	return m.Each(m.Unbox(name), func(name interp.Value) interp.Value {
		text, _ := interp.Text(name)
		input := e.Read(text, fallback, pos)
		result := interp.Tuple(input, m.Defer(symbolic.Given, input))
		changes := m.Load(e.changes, pos)
		if interp.NeverSet(changes) {
			return result
		}
		if text == "" {
			return interp.Tuple(&interp.Unknown{Pos: pos, Prior: input}, &interp.Unknown{Pos: pos})
		}
		change := m.Field(changes, fieldFor(text)).Value
		isSet := m.Field(change, "set").Value
		changed := interp.Tuple(m.Choose(isSet, m.Field(change, "value").Value, fallback), isSet)
		return m.Choose(m.Field(change, "changed").Value, changed, result)
	})
}

// fieldFor returns a name for a variable that has no dots in it.
func fieldFor(variable string) string { return hex.EncodeToString([]byte(variable)) }

// Read returns a variable as the process was started with it.
func (e *Environment) Read(name string, fallback interp.Value, pos token.Pos) *interp.Input {
	input := &interp.Input{Kind: symbolic.FromEnv, Name: name, Fallback: fallback, Pos: pos}
	e.Reads = append(e.Reads, EnvRead{Input: input, Stack: e.m.Stack(), Path: e.m.Path()})
	return input
}

// ReadTagged is Read for a variable that the tag of a field names.
func (e *Environment) ReadTagged(name string, fallback interp.Value, field *types.Var) *interp.Input {
	input := e.Read(name, fallback, field.Pos())
	e.Reads[len(e.Reads)-1].Tagged = true
	return input
}

// getOrDefault models k8s.io/utils/env, which parses the variable to the type of the default.
func (e *Environment) getOrDefault(call *Call) interp.Value {
	m := e.m
	parser := map[string]string{"GetBool": "strconv.ParseBool", "GetInt": "strconv.Atoi"}[call.Symbol.Name]
	if parser == "" {
		return e.Get(call.Arg(0), call.Arg(1), call.Pos)
	}
	found := e.lookUp(call.Arg(0), interp.String("", call.Pos), call.Pos)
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

func (e *Environment) set(call *Call) {
	m := e.m
	m.RecordCall(trace.Local, call.Symbol.Name, call.Call)
	m.EscapeArguments(call.Call, &interp.Escape{Pos: call.Pos}) // other code can read it
	name, known := interp.Text(call.Arg(0))
	if !known || name == "" {
		m.Store(e.changes, &interp.Unknown{Pos: call.Pos}, call.Pos)
		return
	}
	m.Store(m.FieldAddress(e.changes, fieldFor(name)+".changed"), interp.Bool(true), call.Pos)
	m.Store(m.FieldAddress(e.changes, fieldFor(name)+".set"), interp.Bool(len(call.Args) > 1), call.Pos)
	m.Store(m.FieldAddress(e.changes, fieldFor(name)+".value"), call.Arg(1), call.Pos)
}

// fill stores the variables that the tags of a struct name.
func (e *Environment) fill(pointer interp.Value, typ types.Type, depth int) {
	fields, ok := typ.Underlying().(*types.Struct)
	if !ok || depth > maxNesting {
		return
	}
	for i := range fields.NumFields() {
		field := fields.Field(i)
		address := e.m.FieldAddress(pointer, field.Name())
		if names := EnvNames(fields.Tag(i)); len(names) > 0 {
			e.m.Store(address, e.ReadTagged(names[0], e.m.Load(address, field.Pos()), field), field.Pos())
		} else {
			e.fill(address, field.Type(), depth+1)
		}
	}
}
