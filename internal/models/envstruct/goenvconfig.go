package envstruct

import (
	"go/types"
	"strings"

	"github.com/lelint/lelint/internal/interp"
	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/models"
	"github.com/lelint/lelint/internal/symbolic"
)

// goEnvconfig models one call of github.com/sethvargo/go-envconfig.
type goEnvconfig struct{ *filling }

// A scope is what a struct hands down to its fields.
type scope struct {
	prefix                      string
	required, overwrite, noInit bool
}

func (f *filling) goEnvconfig() interp.Value {
	g, call := goEnvconfig{f}, f.call
	f.decoder, f.stopsAtError = symbolic.DecodeLiteral, true
	target, typ, top, known := g.arguments()
	if known && !f.version.Before(knowledge.GoEnvconfigOldest) {
		models.EachTarget(f.M, call, target, typ, func(target models.Target) {
			f.fill(target, func(target models.Target) { g.walk(target, top) })
		})
	} else {
		f.M.Escape(f.M.Boxed(target, typ), models.EscapeToDecoder(call))
		f.giveUpCall()
	}
	if call.Symbol.Name == "MustProcess" {
		f.mustSucceed(f.err, call)
		return call.Arg(1)
	}
	return f.err
}

// arguments returns the struct to fill, and how. It reports false if that is not known.
func (g goEnvconfig) arguments() (target interp.Value, typ types.Type, top scope, known bool) {
	m, call := g.M, g.call
	target, typ = call.Arg(1), call.ArgType(1)
	var lookuper interp.Value = interp.Zero{}
	mutators, known := call.Args[min(2, len(call.Args)):], true
	if interp.TypeSymbol(typ) == (interp.Symbol{Pkg: knowledge.GoEnvconfig, Name: "Config"}) {
		config := &optionReader{m: m, options: target}
		target, typ, lookuper = config.value("Target"), types.NewInterfaceType(nil, nil), config.value("Lookuper")
		top = scope{"", config.constant("DefaultRequired").True(), config.constant("DefaultOverwrite").True(), config.constant("DefaultNoInit").True()}
		if known = !config.unknown; config.isSet("Mutators") {
			mutators = append([]interp.Value{config.value("Mutators")}, mutators...)
		}
	} else if call.Symbol.Name == "ProcessWith" && len(mutators) > 0 { // before v1
		lookuper, mutators = mutators[0], mutators[1:]
	}
	for _, mutator := range mutators {
		g.converts = true
		g.offer(mutator)
	}
	prefix, readsEnvironment := g.prefixOf(lookuper)
	top.prefix = prefix
	return target, typ, top, known && readsEnvironment
}

// prefixOf returns the prefix of a Lookuper. It reports false for one that may look anywhere but in the environment.
func (g goEnvconfig) prefixOf(lookuper interp.Value) (string, bool) {
	lookuper = g.M.Unbox(lookuper)
	if _, isOS := models.ArgumentsOf(lookuper, knowledge.Symbol{Pkg: knowledge.GoEnvconfig, Name: "OsLookuper"}); isOS || interp.NeverSet(lookuper) {
		return "", true
	}
	args, _ := models.ArgumentsOf(lookuper, knowledge.Symbol{Pkg: knowledge.GoEnvconfig, Name: "PrefixLookuper"})
	if len(args) != 2 {
		return "", false
	}
	outer, known := g.prefixOf(args[1])
	return outer + models.NamePart(args[0]), known
}

func (g goEnvconfig) walk(target models.Target, outer scope) {
	for _, field := range target.Fields(g.M) {
		if field.Field.Exported() {
			g.field(field, outer)
		} else if field.Tag.Get("env") != "" {
			g.refuseIf(interp.Bool(true))
		}
	}
}

func (g goEnvconfig) field(field models.Target, outer scope) {
	m := g.M
	name, fallback, own, plain := parseTag(field.Tag.Get("env"))
	inner := scope{outer.prefix + own.prefix, outer.required || own.required, outer.overwrite || own.overwrite, outer.noInit || own.noInit}
	pointee, isPointer := field.Pointee(nil)
	decodes := pointee.MayHaveMethod(m, "EnvDecode", "UnmarshalText", "UnmarshalJSON", "UnmarshalBinary", "GobDecode")
	isScalar := interp.ScalarType(pointee.Type) != symbolic.NoType
	switch {
	case own.noInit && !isPointer && isScalar:
		g.refuseIf(interp.Bool(true))
	case !plain, own.noInit && !isPointer:
		g.giveUp(field)
	case pointee.IsOwnStruct(m) && !decodes && name == "":
		g.walkStruct(field, inner)
	case field.Tag.Get("env") == "":
		if !isScalar && mayHoldStructs(field.Type) {
			g.giveUp(field)
		}
	case name == "", own.prefix != "", inner.required && fallback != "":
		g.giveUp(field)
	default:
		v := variable{
			names: []string{outer.prefix + name}, empty: emptyLeavesField, mustBeSet: inner.required,
			decodedByField: decodes, keeps: keepsAlways, allocates: !inner.noInit,
		}
		if inner.overwrite {
			v.keeps = keepsOverDefault
		}
		if fallback != "" {
			v.fallback = interp.String(fallback, field.Field.Pos())
		}
		// A type's own method is called even without text, and a default is a template.
		if decodes || strings.Contains(fallback, "$") {
			v.fallback = &interp.Unknown{Kind: symbolic.FromConfig, Pos: field.Field.Pos()}
		}
		if decodes {
			g.setOpaque(field, v)
		} else {
			g.set(field, v)
		}
	}
}

func (g goEnvconfig) walkStruct(field models.Target, inner scope) {
	if g.version.Before(knowledge.GoEnvconfigInherits) {
		inner.required, inner.overwrite = false, false
	}
	target, inView := field, true
	if !field.IsOwnStruct(g.M) {
		target, inView = g.enter(field, !inner.noInit)
	}
	if inView {
		g.walk(target, inner)
	} else {
		g.giveUp(field)
	}
}

// parseTag splits a tag such as "NAME, overwrite, default=a,b". It reports false
// for one that some releases refuse, or read in another way.
func parseTag(tag string) (name, fallback string, options scope, plain bool) {
	name, rest, more := strings.Cut(tag, ",")
	for more {
		rest = strings.TrimLeft(rest, " ")
		if text, isDefault := strings.CutPrefix(rest, "default="); isDefault {
			fallback = text
			break
		}
		var option string
		option, rest, more = strings.Cut(rest, ",")
		switch key, value, hasValue := strings.Cut(option, "="); {
		case option == "required":
			options.required = true
		case option == "overwrite":
			options.overwrite = true
		case option == "noinit":
			options.noInit = true
		case hasValue && key == "prefix":
			options.prefix = value
		case hasValue && (key == "delimiter" || key == "separator"):
		default:
			return "", "", scope{}, false
		}
	}
	name = strings.TrimSpace(name)
	return name, fallback, options, isPortableName(name) && !strings.Contains(tag, `\`)
}

// isPortableName reports whether a name has only letters and, after the first, digits and underscores.
func isPortableName(name string) bool {
	for i, r := range name {
		isLetter := 'A' <= r && r <= 'Z' || 'a' <= r && r <= 'z'
		if !isLetter && (i == 0 || r != '_' && (r < '0' || r > '9')) {
			return false
		}
	}
	return true
}
