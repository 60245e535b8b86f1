package models

import (
	"cmp"
	"go/types"
	"reflect"
	"slices"
	"strings"

	"github.com/lelint/lelint/internal/interp"
	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/symbolic"
)

// This file models the libraries that fill a struct from the variables that its
// tags name. A field whose variable is not set is unknown: defaults are not read.

// maxNesting bounds how far nested structs are filled from their tags.
const maxNesting = 6

// UnknownPart stands in the name of a variable for a part that is not known.
const UnknownPart = "\x00"

// KnownName returns the name of a variable, or "" if it has an UnknownPart.
func KnownName(name string) string {
	if strings.Contains(name, UnknownPart) {
		return ""
	}
	return name
}

// A filler is one call of such a library.
type filler struct {
	*Environment
	call *Call
}

// An envTag is what a library makes of the tag of a field.
type envTag struct {
	// names are those of its variables; the first that is set counts.
	names []string
	// prefix is that for the fields within it.
	prefix string
	// indirect is set if the variable's text is not the value, but the name of a file or a template.
	indirect bool
}

func (e *Environment) fillFromTags(call *Call) {
	target, prefix := 0, ""
	switch call.Symbol.Pkg {
	case knowledge.Envconfig:
		target, prefix = 1, UnknownPart
		if text, known := interp.Text(call.Arg(0)); known {
			prefix = text
		}
	case knowledge.GoEnvconfig:
		target = 1
	default:
		if len(call.Args) > 1 { // options, which can rename every variable
			prefix = UnknownPart
		}
	}
	before := e.m.Content(call.Arg(target))
	how := EscapeTo(call.Symbol, call)
	how.Kind, how.Briefly, how.Decodes = symbolic.FromConfig, true, true
	e.m.EscapeArguments(call.Call, how)
	if pointer, ok := call.ArgType(target).(*types.Pointer); ok {
		filler{e, call}.fill(call.Arg(target), before, pointer.Elem(), prefix, 0)
	}
}

// fill stores the variables in the struct at pointer, which held before until the call.
func (f filler) fill(pointer, before interp.Value, typ types.Type, prefix string, depth int) {
	m := f.m
	fields, ok := typ.Underlying().(*types.Struct)
	if !ok || depth > maxNesting {
		return
	}
	for i := range fields.NumFields() {
		field := fields.Field(i)
		if !field.Exported() {
			continue
		}
		address, held := m.FieldAddress(pointer, field.Name()), m.Field(before, field.Name()).Value
		tag := f.parse(field, reflect.StructTag(fields.Tag(i)), prefix)
		if _, nested := field.Type().Underlying().(*types.Struct); nested && !decodesItself(field.Type()) {
			f.fill(address, held, field.Type(), tag.prefix, depth+1)
		} else if len(tag.names) > 0 {
			m.Store(address, f.value(field, tag, held, m.Load(address, field.Pos())), field.Pos())
		}
	}
}

// value returns what the library leaves in a field that held something else, or fallback if no variable is set.
func (f filler) value(field *types.Var, tag envTag, held, fallback interp.Value) interp.Value {
	text := fallback
	for i := len(tag.names) - 1; i >= 0; i-- {
		text = f.ReadTagged(KnownName(tag.names[i]), text, field)
	}
	if f.call.Symbol.Pkg != knowledge.Envconfig {
		text = f.m.Defer(symbolic.NonEmpty, text, fallback)
	}
	// go-envconfig keeps what a field holds already, and hands the text to any mutators.
	old, constant := interp.Constant(held)
	mayDiffer := f.call.Symbol.Pkg == knowledge.GoEnvconfig && (!constant || !old.IsZero() || len(f.call.Args) > 2)
	if mayDiffer || tag.indirect || decodesItself(field.Type()) {
		return fromElsewhere(text, field.Pos())
	}
	return Decoded(f.m, text, interp.ScalarType(field.Type()), field.Pos())
}

func (f filler) parse(field *types.Var, tag reflect.StructTag, prefix string) envTag {
	if f.call.Symbol.Pkg == knowledge.Envconfig {
		return parseEnvconfigTag(field, tag, prefix)
	}
	name, options, _ := strings.Cut(tag.Get("env"), ",")
	parsed := envTag{prefix: prefix + tag.Get("envPrefix")}
	if name = strings.TrimSpace(name); name != "" && name != "-" {
		parsed.names = []string{prefix + name}
	}
	parsed.indirect = tag.Get("envExpand") != ""
	for option := range strings.SplitSeq(options, ",") {
		key, value, _ := strings.Cut(strings.TrimSpace(option), "=")
		switch key {
		case "prefix":
			parsed.prefix += value
		case "file", "expand":
			parsed.indirect = true
		}
	}
	return parsed
}

// parseEnvconfigTag follows envconfig, which tries a name with the prefix and then without.
func parseEnvconfigTag(field *types.Var, tag reflect.StructTag, prefix string) envTag {
	if tag.Get("ignored") != "" {
		return envTag{prefix: UnknownPart}
	}
	name := strings.ToUpper(tag.Get("envconfig"))
	key := cmp.Or(name, field.Name())
	if name == "" && tag.Get("split_words") != "" {
		key = UnknownPart
	}
	if prefix != "" {
		key = prefix + "_" + key
	}
	parsed := envTag{prefix: key}
	if field.Embedded() {
		parsed.prefix = prefix
	}
	if name != "" {
		parsed.names = slices.Compact([]string{strings.ToUpper(key), name})
	}
	return parsed
}

// decodesItself reports whether typ has a method to which one of the libraries leaves the text.
func decodesItself(typ types.Type) bool {
	for method := range types.NewMethodSet(types.NewPointer(typ)).Methods() {
		if name := method.Obj().Name(); name == "Set" || strings.HasSuffix(name, "Decode") || strings.HasPrefix(name, "Unmarshal") {
			return true
		}
	}
	return false
}
