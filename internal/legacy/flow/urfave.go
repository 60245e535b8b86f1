package flow

import (
	"go/token"
	"slices"
	"strings"

	"github.com/lelint/lelint/internal/knowledge"
)

// urfaveFlag defines the flag of a literal such as cli.BoolFlag{…}, in any of the three major versions.
func (m *Machine) urfaveFlag(s *Struct, typeName string) Value {
	pos := s.Literal.Pos()
	given := func(name string) Value {
		if i := s.index(name); i >= 0 {
			return s.fields[i].Value
		}
		return &Const{Pos: pos}
	}
	def := given("Value")
	if typeName == "BoolT" {
		typeName, def = "Bool", &Const{Scalar: Bool(true).Scalar, Pos: pos}
	}
	for _, field := range []string{"EnvVar", "EnvVars", "Sources"} {
		for _, name := range slices.Backward(m.names(given(field))) {
			def = m.env(name, def, s.fields[s.index(field)].Pos)
		}
	}
	names := append(m.names(given("Name")), "")
	flag := m.newFlag(names[0], knowledge.FlagTypeNamed(typeName), def, pos, nil)
	flag.Library = knowledge.Urfave
	flag.Aliases = slices.Concat(names[1:max(len(names)-1, 1)], m.names(given("Aliases")))
	flag.Usage, _ = m.Text(given("Usage"))
	flag.Required, _ = constantTruth(given("Required"))
	flag.Deprecated, _ = constantTruth(given("Hidden"))
	if s.index("Destination") >= 0 {
		m.bindFlag(flag, given("Destination"))
	}
	object := NewObject(m.resolve(s.typ).lib, pos)
	m.SetField(object, "Name", given("Name"), pos)
	return m.load(pointee(object), pos)
}

// names returns the names in a list, or in a string with commas. One that is not known is "".
func (m *Machine) names(v Value) []string {
	if elements, ok := v.(*list); ok {
		var all []string
		for _, element := range elements.items {
			all = append(all, m.names(element)...)
		}
		return all
	}
	text, known := m.Text(v)
	if !known {
		return []string{""}
	}
	return strings.Fields(strings.ReplaceAll(text, ",", " "))
}

func (m *Machine) urfaveCall(call *Call) Value {
	method := strings.TrimPrefix(call.Callee.Short(), "Global")
	switch {
	case method == "NewApp":
		return m.PointerTo(NewStruct(knowledge.Symbol{Pkg: knowledge.Urfave, Name: "App"}))
	case method == "EnvVars":
		return newList(call.Args)
	case call.Recv == nil:
		return nil
	case method == "Run", method == "RunContext":
		var ctx Value
		if len(call.Args) == 2 {
			ctx = call.Args[0]
		}
		return m.execute(m.urfaveCommand(call.Recv, nil, call.Pos), ctx, call.Pos)
	case method == "IsSet":
		return m.flagGiven(call.Arg(0), call.Pos)
	case method == "BoolT", knowledge.FlagTypeNamed(method) != knowledge.OtherFlag:
		return m.flagValue(call.Arg(0), call.Pos)
	}
	return &Unknown{Pos: call.Pos}
}

// urfaveCommand builds the tree of commands under an App or a Command.
func (m *Machine) urfaveCommand(v Value, parent *Command, pos token.Pos) *Command {
	name, _ := m.Text(m.Field(v, "Name").Value)
	c := m.newCommand(name, pos)
	c.value = v
	if parent != nil {
		parent.adopt(c)
	}
	c.hooks = func() []Value {
		hooks := m.functionsIn(v, "Action")
		for from := c; from != nil && len(hooks) > 0; from = from.Parent {
			hooks = slices.Concat(m.functionsIn(from.value, "Before"), hooks, m.functionsIn(from.value, "After"))
		}
		return hooks
	}
	c.args = func(hook Value) []Value { return m.urfaveArgs(c, hook) }
	for _, field := range []string{"Commands", "Subcommands"} {
		if children, ok := m.Field(v, field).Value.(*list); ok && len(c.Words()) < maxTagDepth {
			for _, child := range children.items {
				m.urfaveCommand(child, c, pos)
			}
		}
	}
	return c
}

// urfaveArgs returns a *cli.Context or, for a hook of version 3, a context and a *cli.Command.
func (m *Machine) urfaveArgs(c *Command, hook Value) []Value {
	root := c
	for root.Parent != nil {
		root = root.Parent
	}
	ctx := root.context
	if ctx == nil || len(m.functionsIn(root.value, "Before")) > 0 { // which may replace it
		ctx = NewContext(&Event{Opaque: true}, c.pos)
	}
	if fn, ok := hook.(*Func); ok && fn.native == nil {
		if _, signature, _ := fn.syntax(); signature.Params.NumFields() == 2 {
			return []Value{ctx, NewObject(knowledge.Symbol{Pkg: knowledge.Urfave, Name: "Command"}, c.pos)}
		}
	}
	object := NewObject(knowledge.Symbol{Pkg: knowledge.Urfave, Name: "Context"}, c.pos)
	m.SetField(object, "Context", ctx, c.pos)
	return []Value{object}
}
