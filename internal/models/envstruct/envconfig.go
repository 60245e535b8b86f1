package envstruct

import (
	"cmp"
	"go/types"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/lelint/lelint/internal/interp"
	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/models"
	"github.com/lelint/lelint/internal/symbolic"
)

// envconfig models one call of github.com/kelseyhightower/envconfig.
type envconfig struct {
	*filling
	isOld bool
}

func (f *filling) envconfig() interp.Value {
	e := envconfig{f, f.version.Before(knowledge.EnvconfigSplitsAcronyms)}
	f.decoder, f.stopsAtError = symbolic.DecodeLiteral, true
	f.fillArgument(1, func(target models.Target) { e.walk(target, models.NamePart(f.call.Arg(0))) })
	if f.call.Symbol.Name == "MustProcess" {
		f.mustSucceed(f.err, f.call)
	}
	return f.err
}

func (e envconfig) walk(target models.Target, prefix string) {
	for _, field := range target.Fields(e.M) {
		if field.Field.Exported() && !e.isOn(field, "ignored") {
			e.field(field, prefix)
		}
	}
}

func (e envconfig) isOn(field models.Target, tag string) bool {
	on, _ := strconv.ParseBool(field.Tag.Get(tag))
	return on && (!e.isOld || field.Tag.Get(tag) == "true")
}

func (e envconfig) field(field models.Target, prefix string) {
	alternative := strings.ToUpper(field.Tag.Get("envconfig"))
	name := field.Field.Name()
	if e.isOn(field, "split_words") {
		name = splitWords(name, !e.isOld)
	}
	if name = cmp.Or(alternative, name); prefix != "" {
		name = prefix + "_" + name
	}
	name = strings.ToUpper(name)

	pointee, isPointer := field.Pointee(nil)
	v := variable{names: []string{name}, decodedByField: pointee.MayHaveMethod(e.M, "Decode", "Set", "UnmarshalText", "UnmarshalBinary")}
	if _, isStruct := pointee.Type.Underlying().(*types.Struct); isStruct && !v.decodedByField {
		if !field.Field.Embedded() {
			prefix = name
		}
		inner, inView := field, field.IsOwnStruct(e.M)
		if isPointer {
			inner, inView = e.enter(field, true)
		}
		if inView {
			e.walk(inner, prefix)
		} else {
			e.giveUp(field)
		}
		return
	}
	// The name in a tag is also tried without any prefix.
	if alternative != "" {
		v.names = slices.Compact([]string{name, alternative})
	}
	if fallback := field.Tag.Get("default"); fallback != "" {
		v.fallback = interp.String(fallback, field.Field.Pos())
	}
	if v.decodedByField && interp.ScalarType(pointee.Type) == symbolic.NoType {
		// It may be a struct after all, with fields that are refused and with no variable of its own.
		e.refuseIf(e.call.Nothing())
	} else {
		v.mustBeSet = v.fallback == nil && e.isOn(field, "required")
	}
	e.set(field, v)
}

// splitWords puts an underscore before each word of a field's name.
func splitWords(field string, keepsAcronyms bool) string {
	if !keepsAcronyms {
		// Each capital that has a small letter after it starts a word. A run of capitals takes in the next word's.
		return strings.Join(regexp.MustCompile(`[A-Z][^A-Z]+|[A-Z]+|[^A-Z]+`).FindAllString(field, -1), "_")
	}
	isCapital := func(i int) bool { return 'A' <= field[i] && field[i] <= 'Z' }
	var name strings.Builder
	for i := range len(field) {
		if i > 0 && isCapital(i) && (!isCapital(i-1) || i+1 < len(field) && !isCapital(i+1)) {
			name.WriteByte('_')
		}
		name.WriteByte(field[i])
	}
	return name.String()
}
