package cmdline

import (
	"go/token"
	"slices"
	"strings"

	"github.com/lelint/lelint/internal/interp"
	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/models"
	"github.com/lelint/lelint/internal/symbolic"
	"github.com/lelint/lelint/internal/trace"
)

// urfave models the three major versions of github.com/urfave/cli. A flag is defined by its literal, whichever command gets it.
type urfave struct {
	*Line
	byLiteral map[*interp.Literal]*Flag
	// structs holds the App or Command that each command was made from.
	structs map[*Command]interp.Value
}

func (u *urfave) built(s *interp.Struct) {
	typ := interp.TypeSymbol(s.Literal.Type)
	typeName, isFlag := strings.CutSuffix(typ.Name, "Flag")
	if !isFlag || knowledge.Canonical(typ.Pkg) != knowledge.Urfave {
		return
	}
	m, pos := u.m, s.Literal.Pos
	given := func(name string) interp.Field { return m.Field(s, name) }
	var fallback interp.Value = &interp.Const{Pos: pos}
	if typeName == "BoolT" {
		typeName, fallback = "Bool", models.Constant(knowledge.Literal{True: true}, pos)
	} else if value := given("Value"); value.Pos.IsValid() {
		fallback = u.followed(value.Value, pos)
	}
	names := append(u.names(given("Name").Value), "")
	data := symbolic.Flag{Name: names[0], Type: knowledge.FlagTypeNamed(typeName), Library: knowledge.Urfave}
	data.Aliases = slices.Concat(names[1:max(len(names)-1, 1)], u.names(given("Aliases").Value))
	data.Usage, _ = interp.Text(given("Usage").Value)
	required, _ := interp.Constant(given("Required").Value)
	hidden, _ := interp.Constant(given("Hidden").Value)
	data.Required, data.Deprecated = required.True(), hidden.True()

	flag := u.define(data, nil, pos)
	if u.byLiteral == nil {
		u.byLiteral = map[*interp.Literal]*Flag{}
	}
	u.byLiteral[s.Literal] = flag
	fallback = u.readVariables(flag, s, fallback)
	if destination := given("Destination"); destination.Pos.IsValid() {
		u.bind(flag, destination.Value, fallback)
	} else {
		u.newVariable(flag, fallback)
	}
}

// readVariables returns what a flag holds if it is not given, and notes when that counts as set.
func (u *urfave) readVariables(flag *Flag, literal *interp.Struct, fallback interp.Value) interp.Value {
	m := u.m
	value, isSet := fallback, interp.Value(interp.Bool(false))
	if file := m.Field(literal, "FilePath"); file.Pos.IsValid() {
		value, isSet = &interp.Unknown{Kind: symbolic.FromConfig, Pos: file.Pos, Prior: value}, &interp.Unknown{Pos: file.Pos}
	}
	for _, field := range []string{"EnvVar", "EnvVars", "Sources"} {
		source := m.Field(literal, field)
		for _, name := range slices.Backward(u.names(source.Value)) {
			found := u.env.LookUp(interp.String(name, source.Pos), value, source.Pos)
			value, isSet = m.Result(found, 0), m.Or(m.Result(found, 1), isSet)
			flag.variables = append(flag.variables, u.env.Watch(name))
		}
	}
	flag.setElsewhere = isSet
	if len(flag.variables) == 0 || flag.Type == knowledge.StringFlag || flag.Type == knowledge.BoolFlag {
		return value
	}
	// The other types ignore an empty variable. Whether they then try the next depends on the version.
	unsure := &interp.Unknown{Pos: flag.At}
	flag.setElsewhere = m.And(isSet, m.Or(m.Not(m.Equal(value, interp.String("", flag.At))), unsure))
	if len(flag.variables) > 1 {
		fallback = unsure
	}
	return m.Defer(symbolic.NonEmpty, value, fallback)
}

// names returns the names in a list, or in a string with commas. One that is not known is "".
func (u *urfave) names(v interp.Value) []string {
	if interp.NeverSet(v) {
		return nil
	}
	if elements, _, inView := u.m.Elements(v); inView {
		var all []string
		for _, element := range elements {
			all = append(all, u.names(element)...)
		}
		return all
	}
	text, known := interp.Text(v)
	if !known {
		return []string{""}
	}
	return strings.Fields(strings.ReplaceAll(text, ",", " "))
}

// Call implements models.Model.
func (u *urfave) Call(call *models.Call) interp.Value {
	method := strings.TrimPrefix(call.Symbol.Short(), "Global")
	switch {
	case method == "NewApp":
		return u.m.PointerTo(interp.Zero{})
	case method == "EnvVars":
		return u.m.NewSlice(call.Args...)
	case call.Recv == nil:
		return nil
	case method == "Run", method == "RunContext":
		var ctx interp.Value = u.contexts.New(&trace.Event{}, interp.Zero{}, call.Pos)
		if len(call.Args) == 2 {
			ctx = call.Args[0]
		}
		if len(u.hooksIn(call.Recv, nil, "Before")) > 0 { // which may replace it
			ctx = u.contexts.New(&trace.Event{Opaque: true}, call.Nothing(), call.Pos)
		}
		return u.execute(u.command(call.Recv, nil, ctx, call), call.Pos)
	case method == "IsSet":
		flag := u.named(call.Arg(0), nil)
		if flag == nil || flag.setElsewhere == nil {
			return call.Nothing()
		}
		return u.m.Or(u.given(flag, call.Pos), flag.setElsewhere)
	case method == "Set":
		u.feed(u.Flags, call.Pos)
	case method == "BoolT", knowledge.FlagTypeNamed(method) != knowledge.OtherFlag:
		return u.valueAs(u.named(call.Arg(0), nil), strings.TrimSuffix(method, "T"), call.Pos)
	}
	return call.Nothing()
}

// command builds the tree of commands under an App or a Command.
func (u *urfave) command(v interp.Value, parent *Command, ctx interp.Value, run *models.Call) *Command {
	m := u.m
	name, _ := interp.Text(m.Field(v, "Name").Value)
	c := u.newCommand(name, run.Pos)
	if u.structs == nil {
		u.structs = map[*Command]interp.Value{}
	}
	u.structs[c] = v
	if parent != nil {
		parent.adopt(c)
	}
	in := func(of *Command, field string) []hook {
		hooks := u.hooksIn(u.structs[of], nil, field)
		for i, found := range hooks {
			hooks[i].args = func() []interp.Value { return u.arguments(found.fn, ctx, run.Callee.Pkg, run.Pos) }
		}
		return hooks
	}
	c.hooks = func() []hook {
		hooks := in(c, "Action")
		for from := c; from != nil && len(hooks) > 0; from = from.Parent {
			hooks = slices.Concat(in(from, "Before"), hooks, in(from, "After"))
		}
		return hooks
	}
	c.flags = func() []*Flag { return u.flagsOf(v) }
	for _, field := range []string{"Commands", "Subcommands"} {
		children, _, _ := m.Elements(m.Field(v, field).Value)
		for _, child := range children {
			if len(c.Words()) < maxNesting {
				u.command(child, c, ctx, run)
			}
		}
	}
	return c
}

func (u *urfave) flagsOf(v interp.Value) []*Flag {
	var flags []*Flag
	elements, _, _ := u.m.Elements(u.m.Field(v, "Flags").Value)
	for _, element := range elements {
		if s, ok := u.m.Content(element).(*interp.Struct); ok && u.byLiteral[s.Literal] != nil {
			flags = append(flags, u.byLiteral[s.Literal])
		}
	}
	return flags
}

// arguments returns a *cli.Context or, for a hook of version 3, a context and a *cli.Command.
func (u *urfave) arguments(fn, ctx interp.Value, library string, pos token.Pos) []interp.Value {
	if own, ok := u.m.Unbox(fn).(*interp.Func); ok && own.Params() == 2 {
		return []interp.Value{ctx, &interp.Object{Type: interp.Symbol{Pkg: library, Name: "Command"}, Pos: pos}}
	}
	object := &interp.Object{Type: interp.Symbol{Pkg: library, Name: "Context"}, Pos: pos}
	u.m.SetFields(object, interp.Field{Name: "Context", Value: ctx})
	return []interp.Value{object}
}
