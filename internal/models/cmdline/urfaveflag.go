package cmdline

import (
	"cmp"
	"go/token"
	"reflect"
	"slices"
	"strings"

	"github.com/lelint/lelint/internal/interp"
	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/symbolic"
)

type urfaveFlag struct {
	*Flag
	release urfaveRelease
	// kind is the name of its type, without "Flag".
	kind string
	// spec is what its literal says, and early what that made of the environment at the time.
	spec  urfaveSpec
	early urfaveDefault
	// isAttached is set once a command that is run has been seen to have it.
	isAttached bool
}

// An urfaveSpec holds the fields of a flag that decide its value.
type urfaveSpec struct {
	// destination is nil if the library keeps the value.
	destination, value interp.Value
	sources            []urfaveSource
	// isFilled is set if altsrc may give it a value.
	isFilled bool
}

// An urfaveSource is a variable or, if key is nil, something else that may have a value for a flag.
type urfaveSource struct {
	key interp.Value
	pos token.Pos
}

func (s urfaveSpec) equal(other urfaveSpec) bool {
	same := func(a, b interp.Value) bool {
		x, xKnown := interp.Constant(a)
		y, yKnown := interp.Constant(b)
		return a == b || xKnown && yKnown && x == y
	}
	return same(s.value, other.value) && s.isFilled == other.isFilled &&
		slices.EqualFunc(s.sources, other.sources, func(a, b urfaveSource) bool { return same(a.key, b.key) })
}

func (u *urfave) built(s *interp.Struct) {
	typ := interp.TypeSymbol(s.Literal.Type)
	if kind, isFlag := strings.CutSuffix(typ.Name, "Flag"); isFlag && knowledge.Canonical(typ.Pkg) == knowledge.Urfave {
		u.byLiteral[s.Literal] = u.newFlag(s, u.release(typ.Pkg), kind, s.Literal.Pos)
	}
}

// flagOf returns the flag whose literal v has grown from, or nil.
func (u *urfave) flagOf(v interp.Value) *urfaveFlag {
	if s, ok := u.m.Content(v).(*interp.Struct); ok {
		return u.byLiteral[s.Literal]
	}
	return nil
}

// newFlag defines the flag that v is or points to.
func (u *urfave) newFlag(v interp.Value, release urfaveRelease, kind string, pos token.Pos) *urfaveFlag {
	flag := &urfaveFlag{release: release, kind: kind}
	flag.Flag = u.define(u.describeFlag(flag, v), &flagSet{}, pos)
	flag.spec = u.specOf(flag, v)
	u.flags = append(u.flags, flag)
	u.bindEarly(flag)
	return flag
}

// bindEarly binds a flag before any command has it.
func (u *urfave) bindEarly(flag *urfaveFlag) {
	m := u.m
	flag.early = u.defaultOf(flag, flag.spec)
	if flag.Required { // the library checks that the environment gives a value
		m.Tested = append(m.Tested, flag.early.value)
	}
	switch destination := flag.spec.destination; {
	case destination == nil:
		u.newVariable(flag.Flag, flag.early.value)
	case flag.target != nil && flag.target == m.Target(destination):
		if !m.IsWholeProgram() {
			m.Store(destination, flag.intern(interp.Input{Fallback: flag.early.value, Unparsed: true}), flag.At)
		}
	case m.IsWholeProgram() && m.Target(destination) != nil:
		// The variable keeps its value until Run. If that is called out of view, the variable escapes.
		u.bind(flag.Flag, destination, m.Peek(m.Target(destination)))
	default:
		u.bind(flag.Flag, destination, flag.early.value)
	}
}

// update takes in what the program has stored to a flag since its literal. It returns another flag if the first must stay as it is.
func (u *urfave) update(flag *urfaveFlag, v interp.Value) *urfaveFlag {
	data, destination := u.describeFlag(flag, v), u.specOf(flag, v).destination
	data.ID, data.Shares = flag.ID, flag.Shares
	isRebound := destination != flag.spec.destination
	switch {
	case !isRebound && reflect.DeepEqual(data, flag.Flag.Flag):
		return flag
	case flag.isAttached || isRebound && flag.spec.destination != nil:
		return u.newFlag(v, flag.release, flag.kind, flag.At)
	}
	flag.Flag.Flag, u.Opaque = data, u.Opaque || data.Name == ""
	if isRebound {
		flag.spec = u.specOf(flag, v)
		u.bindEarly(flag)
	}
	return flag
}

func (u *urfave) describeFlag(flag *urfaveFlag, v interp.Value) symbolic.Flag {
	field := func(name string) interp.Value { return u.m.Field(v, name).Value }
	names := u.flagNames(flag.release, field("Name"), field("Aliases"))
	data := symbolic.Flag{Name: names[0], Type: urfaveType(flag.kind), Library: knowledge.Urfave}
	data.Aliases = append(data.Aliases, names[1:]...)
	u.Opaque = u.Opaque || slices.Contains(names, "")
	data.Usage, _ = interp.Text(field("Usage"))
	required, _ := interp.Constant(field("Required"))
	hidden, _ := interp.Constant(field("Hidden"))
	data.Required, data.Deprecated = required.True(), hidden.True() || !interp.NeverSet(field("Deprecated"))
	// These change how text is parsed.
	if !interp.NeverSet(field("Base")) || !interp.NeverSet(field("Config.Base")) || !interp.NeverSet(field("Config.TrimSpace")) {
		data.Type = knowledge.OtherFlag
	}
	switch flag.kind {
	case "Generic":
		data.Arity = symbolic.UnknownArity
	case "BoolWithInverse":
		prefix, known := interp.Text(field("InversePrefix"))
		u.Opaque = u.Opaque || !known && !interp.NeverSet(field("InversePrefix"))
		for _, name := range names {
			data.Negations = append(data.Negations, cmp.Or(prefix, "no-")+name)
		}
	}
	return data
}

// flagNames returns at least one name. One that is not known is "".
func (u *urfave) flagNames(release urfaveRelease, name, aliases interp.Value) []string {
	text, _ := interp.Text(name)
	if release.isV1() {
		return splitAtCommas(text)
	}
	more, known := u.texts(aliases)
	if !known {
		more = append(more, "")
	}
	names := append([]string{text}, more...)
	for i, name := range names {
		if end := strings.IndexAny(name, ", "); end >= 0 { // the aliases of version 1 are dropped
			names[i] = name[:end]
		}
	}
	return names
}

func splitAtCommas(text string) []string {
	parts := strings.Split(text, ",")
	for i, part := range parts {
		parts[i] = strings.TrimSpace(part)
	}
	return parts
}

// valueKind returns the name of the getter for a kind of flag.
func valueKind(kind string) string {
	switch kind {
	case "BoolT", "BoolWithInverse":
		return "Bool"
	case "Path":
		return "String"
	}
	return kind
}

func urfaveType(kind string) knowledge.FlagType { return knowledge.FlagTypeNamed(valueKind(kind)) }

func (u *urfave) specOf(flag *urfaveFlag, v interp.Value) urfaveSpec {
	m := u.m
	spec := urfaveSpec{value: &interp.Const{Pos: flag.At}, sources: u.sourcesOf(flag.release, v), isFilled: flag.spec.isFilled}
	if destination := m.Field(v, "Destination").Value; !interp.NeverSet(destination) {
		spec.destination = destination
	}
	isNumber := strings.HasPrefix(flag.kind, "Float") || strings.HasPrefix(flag.kind, "Int") || strings.HasPrefix(flag.kind, "Uint")
	switch value := m.Field(v, "Value").Value; {
	case flag.kind == "BoolT":
		spec.value = &interp.Const{Scalar: symbolic.Bool(true), Pos: flag.At}
	case urfaveType(flag.kind) == knowledge.OtherFlag && (!isNumber || strings.HasSuffix(flag.kind, "Slice")):
		spec.value = &interp.Unknown{Pos: flag.At}
	case interp.NeverSet(value):
	case flag.kind == "BoolWithInverse":
		spec.value = m.Choose(flag.release.since(knowledge.Urfave3InverseHasDefault), value, spec.value)
	default:
		spec.value = value
	}
	return spec
}

// sourcesOf returns where the library looks for a flag's value, in order.
func (u *urfave) sourcesOf(release urfaveRelease, v interp.Value) (sources []urfaveSource) {
	m := u.m
	switch release.module {
	case knowledge.Urfave1:
		field := m.Field(v, "EnvVar")
		if text, known := interp.Text(field.Value); known && text != "" {
			for _, name := range splitAtCommas(text) {
				sources = append(sources, urfaveSource{interp.String(name, field.Pos), field.Pos})
			}
		} else if !known && !interp.NeverSet(field.Value) {
			sources = append(sources, urfaveSource{interp.Derived(field.Pos, field.Value), field.Pos})
		}
	case knowledge.Urfave2:
		sources = u.listedSources(m.Field(v, "EnvVars"), func(key interp.Value) interp.Value { return key })
	default:
		chain := m.Field(v, "Sources.Chain")
		chain.Pos = m.Field(v, "Sources").Pos
		return u.listedSources(chain, func(source interp.Value) interp.Value { return u.keys[u.objectOf(source)] })
	}
	if file := m.Field(v, "FilePath"); !interp.NeverSet(file.Value) {
		sources = append(sources, urfaveSource{pos: file.Pos})
	}
	return sources
}

// listedSources returns the sources in a list. keyOf returns the name of an element's variable, or nil.
func (u *urfave) listedSources(list interp.Field, keyOf func(interp.Value) interp.Value) (sources []urfaveSource) {
	elements, exact, _ := u.m.Elements(list.Value)
	if !exact {
		sources = append(sources, urfaveSource{interp.Derived(list.Pos, list.Value), list.Pos})
	}
	for _, element := range elements {
		key := keyOf(element)
		if text, known := interp.Text(key); known && text != strings.TrimSpace(text) {
			key = interp.String(strings.TrimSpace(text), list.Pos)
		}
		sources = append(sources, urfaveSource{key, list.Pos})
	}
	return sources
}
