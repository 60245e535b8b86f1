package cmdline

import (
	"go/types"
	"slices"
	"strconv"
	"strings"

	"github.com/lelint/lelint/internal/interp"
	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/models"
)

// goTags are those of one field. go-flags lets a key come more than once.
type goTags map[string][]string

// parseGoTags reports false for a tag that go-flags refuses.
func parseGoTags(tag string) (goTags, bool) {
	tags := goTags{}
	for tag = strings.TrimLeft(tag, " "); tag != ""; tag = strings.TrimLeft(tag, " ") {
		key, rest, _ := strings.Cut(tag, ":")
		quoted, err := strconv.QuotedPrefix(rest)
		if err != nil || quoted[0] != '"' || strings.ContainsAny(key, ` "`) {
			return nil, false
		}
		value, _ := strconv.Unquote(quoted)
		tags[key], tag = append(tags[key], value), rest[len(quoted):]
	}
	return tags, true
}

// get returns the last value of a key, or "".
func (t goTags) get(key string) string {
	if len(t[key]) == 0 {
		return ""
	}
	return t[key][len(t[key])-1]
}

func (t goTags) has(key string) bool { return t.get(key) != "" }

func (t goTags) isOn(key string) bool {
	return !slices.Contains([]string{"", "false", "no", "0"}, t.get(key))
}

// A goScanner goes through a struct as go-flags does, and adds what it finds to a group.
type goScanner struct {
	*goFlags
	call  *models.Call
	group *goGroup
	// takesCommands is unset within a group of a group, where the tags for commands and operands mean nothing.
	takesCommands bool
}

func (s goScanner) giveUp() { s.group.command.parser.isUnsure = true }

// isInView reports whether all the fields of a struct are. A command often has none.
func (s goScanner) isInView(t models.Target) bool {
	shape, isStruct := t.Type.Underlying().(*types.Struct)
	return t.IsOwnStruct(s.m) || isStruct && shape.NumFields() == 0 && !s.m.IsLibraryType(t.Type)
}

func (s goScanner) fields(t models.Target) {
	for _, field := range t.Fields(s.m) {
		if !field.Field.Exported() && !field.Field.Embedded() {
			continue
		}
		tags, ok := parseGoTags(string(field.Tag))
		if !ok {
			s.giveUp()
		}
		if tags.has("no-flag") {
			continue
		}
		isOption := tags.has("long") || tags.has("short") || tags.has("ini-name")
		s.within(field, tags, isOption)
		if isOption {
			s.group.options = append(s.group.options, goOption{field, tags, s.group})
		}
	}
}

// within looks into a field that is a struct, or points to one.
func (s goScanner) within(field models.Target, tags goTags, isOption bool) {
	m := s.m
	inner, isPointer := field.Pointee(nil)
	_, isStruct := inner.Type.Underlying().(*types.Struct)
	switch {
	case !isStruct && inner.Type.Underlying() != types.Typ[types.Invalid]:
		return
	case !s.isInView(inner):
		if !isOption {
			s.outOfView(field, tags)
		}
		return
	case !isPointer:
		s.nested(field, tags)
		return
	}
	inner.Address = m.Load(field.Address, s.call.Pos)
	isNil := interp.NeverSet(inner.Address)
	if isNil {
		inner.Address = m.PointerTo(interp.Zero{})
	} else if m.Target(inner.Address) == nil {
		s.giveUp()
		return
	}
	// A new struct is kept only if it adds to this group, and so not if it is a command.
	before := len(s.group.options) + len(s.group.groups)
	if s.nested(inner, tags); isNil && len(s.group.options)+len(s.group.groups) > before {
		m.Store(field.Address, inner.Address, field.Field.Pos())
	}
}

// outOfView allows for a library's struct having tags for go-flags.
func (s goScanner) outOfView(field models.Target, tags goTags) {
	if knowledge.AddsNoElectionFlag(interp.TypeSymbol(field.Type).Pkg) {
		return
	}
	if tags.has("command") || tags.has("positional-args") {
		s.giveUp()
	}
	s.group.command.isOpen, s.Opaque = true, s.Opaque || tags.has("group") || field.Field.Embedded()
	how := models.EscapeToDecoder(s.call)
	how.Briefly = false // it is filled later
	s.m.Escape(s.m.Boxed(field.Address, types.NewPointer(field.Type)), how)
}

// nested reads a struct within another: a command, a group, the operands, or just more fields.
func (s goScanner) nested(t models.Target, tags goTags) {
	c, pos := s.group.command, t.Field.Pos()
	store := func(object *interp.Object, name string, value interp.Value) {
		s.m.Store(s.m.FieldAddress(object, name), value, pos)
	}
	switch {
	case s.takesCommands && tags.has("positional-args"):
		s.positionals(t, tags)
		return
	case s.takesCommands && tags.has("command"):
		sub := s.newGoCommand(c.parser, c, interp.String(tags.get("command"), pos), pos)
		sub.data, s.group = s.m.Boxed(t.Address, types.NewPointer(t.Type)), sub.group
		c.parser.structs = append(c.parser.structs, sub.data)
		var aliases []interp.Value
		for _, alias := range tags["alias"] {
			aliases = append(aliases, interp.String(alias, pos))
		}
		store(sub.object, "Aliases", s.m.NewSlice(aliases...))
		store(sub.object, "SubcommandsOptional", interp.Bool(tags.has("subcommands-optional")))
		store(sub.object, "PassAfterNonOption", interp.Bool(tags.has("pass-after-non-option") && !s.version().Before("v1.6.0")))
	case tags.has("group"):
		s.group, s.takesCommands = s.newGroup(c, s.group, pos), false
		store(s.group.object, "Namespace", interp.String(tags.get("namespace"), pos))
		if !s.version().Before("v1.5.0") {
			store(s.group.object, "EnvNamespace", interp.String(tags.get("env-namespace"), pos))
		}
	}
	s.fields(t)
}

func (s goScanner) positionals(t models.Target, tags goTags) {
	c := s.group.command
	for _, field := range t.Fields(s.m) {
		own, _ := parseGoTags(string(field.Tag))
		c.positionals = append(c.positionals, field)
		c.checksOperands = c.checksOperands || tags.has("required") || own.has("required") || !takesAnyText(field.Type)
	}
}

func (g *goFlags) version() knowledge.Version {
	return knowledge.Version(g.versions[knowledge.GoFlags])
}

// takesAnyText reports whether a type is string, or a plain list or map of strings.
func takesAnyText(typ types.Type) bool {
	switch typ := types.Unalias(typ).(type) {
	case *types.Slice:
		return takesAnyText(typ.Elem())
	case *types.Map:
		return takesAnyText(typ.Key()) && takesAnyText(typ.Elem())
	}
	return types.Unalias(typ) == types.Typ[types.String]
}
