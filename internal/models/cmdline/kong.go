package cmdline

import (
	"go/types"
	"slices"
	"strings"

	"github.com/lelint/lelint/internal/election"
	"github.com/lelint/lelint/internal/interp"
	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/models"
	"github.com/lelint/lelint/internal/symbolic"
)

// maxNesting bounds the depth of subcommands and embedded structs, which types can make circular.
const maxNesting = 6

// kong models github.com/alecthomas/kong, which takes its flags and commands from the fields of a struct.
type kong struct {
	*Line
	root *Command
	// structs holds the struct of each command, and owned its flags.
	structs map[*Command]*interp.Box
	owned   map[*Command][]*Flag
	// hasOtherSources is set if any flag may also come from a variable, a file or a resolver.
	hasOtherSources bool
}

// Call implements models.Model.
func (k *kong) Call(call *models.Call) interp.Value {
	object := func(typ string) interp.Value {
		return interp.Tuple(&interp.Object{Type: interp.Symbol{Pkg: knowledge.Kong, Name: typ}, Pos: call.Pos}, call.Nothing())
	}
	switch call.Symbol.Name {
	case "Parse", "New", "Must":
		grammar, ok := k.m.Boxed(call.Arg(0), call.ArgType(0)).(*interp.Box)
		if !ok {
			return nil
		}
		k.root, k.structs, k.owned = k.newCommand("", call.Pos), map[*Command]*interp.Box{}, map[*Command][]*Flag{}
		first := len(k.Flags)
		k.command(k.root, grammar, "", 0)
		k.parse(k.Flags[first:])
		if call.Symbol.Name == "Parse" {
			return object("Context")
		}
		return object("Kong")
	case "Kong.Parse":
		return object("Context")
	case "Context.Run":
		if k.root != nil {
			k.m.EscapeArguments(call.Call, &interp.Escape{Own: true, Pos: call.Pos}) // Run methods get them as unknowns
			return k.execute(k.root, call.Pos)
		}
	case "Configuration", "Resolvers", "DefaultEnvars":
		k.hasOtherSources = true
	}
	return nil
}

// command defines the flags and subcommands of the struct that grammar points to.
func (k *kong) command(c *Command, grammar *interp.Box, envPrefix string, depth int) {
	k.structs[c] = grammar
	method := func(of *Command, name string) []hook {
		if fn := k.m.Method(k.structs[of], nil, name); fn != nil {
			return []hook{{fn, func() []interp.Value { return nil }}}
		}
		return nil
	}
	// kong runs the selected command and then each of its ancestors.
	c.hooks = func() []hook {
		var before, run, after []hook
		for from := c; from != nil; from = from.Parent {
			before = append(method(from, "AfterApply"), before...)
			run, after = append(run, method(from, "Run")...), append(after, method(from, "AfterRun")...)
		}
		return slices.Concat(before, run, after)
	}
	c.flags = func() []*Flag { return k.owned[c] }
	if pointer, ok := grammar.Type.(*types.Pointer); ok {
		k.fields(c, grammar.Value, pointer.Elem(), "", envPrefix, depth)
	}
}

func (k *kong) fields(c *Command, pointer interp.Value, typ types.Type, prefix, envPrefix string, depth int) {
	m := k.m
	fields, ok := typ.Underlying().(*types.Struct)
	if !ok || depth > maxNesting || m.IsLibraryType(typ) {
		k.Opaque = true
		m.Store(pointer, &interp.Unknown{Pos: c.pos}, c.pos)
		return
	}
	for i := range fields.NumFields() {
		field, tag := fields.Field(i), fields.Tag(i)
		has := func(key string) bool { _, ok := models.TagValue(tag, key); return ok }
		if skipped, _ := models.TagValue(tag, "kong"); !field.Embedded() && !field.Exported() || skipped == "-" {
			continue
		}
		name, _ := models.TagValue(tag, "name")
		if name == "" {
			name = strings.Join(election.Words(field.Name()), "-")
		}
		address, inner := m.FieldAddress(pointer, field.Name()), field.Type()
		nested := has("cmd") || has("embed") || field.Embedded()
		if indirect, ok := inner.(*types.Pointer); ok && nested {
			made := m.PointerTo(interp.Zero{})
			m.Store(address, made, field.Pos())
			address, inner = made, indirect.Elem()
		}
		moreEnv, _ := models.TagValue(tag, "envprefix")
		switch {
		case has("arg"):
			m.Store(address, &interp.Unknown{Pos: field.Pos()}, field.Pos())
		case has("cmd"):
			sub := k.newCommand(name, field.Pos())
			c.adopt(sub)
			k.command(sub, &interp.Box{Type: types.NewPointer(inner), Value: address}, envPrefix+moreEnv, depth+1)
		case nested:
			more, _ := models.TagValue(tag, "prefix")
			k.fields(c, address, inner, prefix+more, envPrefix+moreEnv, depth+1)
		default:
			k.flag(c, prefix+name, envPrefix+moreEnv, field, tag, address)
		}
	}
}

func (k *kong) flag(c *Command, name, envPrefix string, field *types.Var, tag string, address interp.Value) {
	pos, typ := field.Pos(), field.Type()
	fallback := k.followed(k.m.Load(address, pos), pos)
	optional, isOptional := typ.(*types.Pointer)
	if isOptional {
		typ, fallback = optional.Elem(), interp.Zero{}
	}
	if text, ok := models.TagValue(tag, "default"); strings.Contains(text, "${") {
		fallback = &interp.Unknown{Pos: pos}
	} else if ok {
		fallback = interp.String(text, pos)
	}
	list, _ := models.TagValue(tag, "env")
	variables := strings.Fields(strings.ReplaceAll(list, ",", " "))
	for _, variable := range slices.Backward(variables) {
		variable = strings.ReplaceAll(envPrefix+variable, "${", models.UnknownPart)
		fallback = k.env.ReadTagged(models.KnownName(variable), fallback, field)
	}
	if len(variables) == 0 && k.hasOtherSources {
		fallback = k.env.Read("", fallback, pos)
	}
	typeName := types.TypeString(typ, func(*types.Package) string { return "" })
	data := symbolic.Flag{Name: name, Type: knowledge.FlagTypeNamed(typeName), Library: knowledge.Kong}
	data.Usage, _ = models.TagValue(tag, "help")
	_, data.Required = models.TagValue(tag, "required")
	_, data.Deprecated = models.TagValue(tag, "hidden")
	if _, negatable := models.TagValue(tag, "negatable"); negatable {
		data.Negations = []string{"no-" + name}
	}
	for _, key := range []string{"aliases", "short"} {
		if aliases, _ := models.TagValue(tag, key); aliases != "" {
			data.Aliases = append(data.Aliases, strings.Split(aliases, ",")...)
		}
	}
	flag := k.define(data, &flagSet{command: c}, pos)
	k.owned[c] = append(k.owned[c], flag)
	if isOptional {
		k.m.Store(address, k.m.Choose(&interp.Unknown{Pos: pos}, k.newVariable(flag, fallback), interp.Zero{}), pos)
	} else {
		k.bind(flag, address, fallback)
	}
}
