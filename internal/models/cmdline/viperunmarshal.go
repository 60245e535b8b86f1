package cmdline

import (
	"cmp"
	"strings"

	"github.com/lelint/lelint/internal/interp"
	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/models"
	"github.com/lelint/lelint/internal/symbolic"
)

// An unmarshalling is one call of viper's Unmarshal, which has mapstructure fill a struct from all the keys.
type unmarshalling struct {
	*viper
	*registry
	call *models.Call

	fields []filledField
	// refused is the condition that mapstructure cannot parse one of them.
	refused interp.Value
}

type filledField struct {
	models.Target
	value interp.Value
}

// mapstructureMethod is that with which a type decodes itself.
const mapstructureMethod = "UnmarshalMapstructure"

func (v *viper) unmarshal(r *registry, call *models.Call) {
	m := v.m
	// An option can change any name or value, and UnmarshalKey takes its keys from one source alone.
	if len(call.Args) != 1 {
		m.EscapeArguments(call.Call, models.EscapeToDecoder(call))
		return
	}
	models.EachTarget(m, call, call.Arg(0), call.ArgType(0), func(target models.Target) {
		u := &unmarshalling{viper: v, registry: r, call: call, refused: interp.Bool(false)}
		u.fill(target, "")
		for _, field := range u.fields {
			m.Store(field.Address, models.UnlessRefused(m, field.value, u.refused), field.Field.Pos())
		}
	})
}

func (u *unmarshalling) fill(target models.Target, key string) {
	m := u.m
	switch {
	case target.MayHaveMethod(m, mapstructureMethod):
		target.Havoc(m, u.call)
	case interp.ScalarType(target.Type) != symbolic.NoType:
		u.fillPlain(target, key)
	case target.IsOwnStruct(m):
		for _, field := range target.Fields(m) {
			u.fillField(field, key)
		}
	default:
		target.Havoc(m, u.call)
	}
}

func (u *unmarshalling) fillField(field models.Target, parent string) {
	name, options, _ := strings.Cut(field.Tag.Get("mapstructure"), ",")
	switch {
	case options == "squash" && field.IsOwnStruct(u.m):
		u.fill(field, parent)
	case options != "" && options != "omitempty":
		field.Havoc(u.m, u.call)
	case field.Field.Exported() && !strings.Contains(name, "."): // viper splits each key at its dots, so that none matches such a name
		u.fill(field, strings.TrimPrefix(parent+"."+strings.ToLower(cmp.Or(name, field.Field.Name())), "."))
	}
}

func (u *unmarshalling) fillPlain(field models.Target, key string) {
	m, typ := u.m, interp.ScalarType(field.Type)
	q := u.newLookup(u.registry, key, u.call.Pos)
	q.automatic = u.isListed(q)
	u.fields = append(u.fields, filledField{field, q.value(symbolic.DecodeWeakly, typ, m.Load(field.Address, u.call.Pos))})
	if typ == symbolic.StringType {
		return
	}
	u.refused = m.Or(u.refused, q.find(question{missing: interp.Bool(false), found: func(v interp.Value, from symbolic.Type) interp.Value {
		if from != symbolic.StringType {
			return interp.Bool(false)
		}
		return models.Refuses(m, symbolic.DecodeWeakly, v, typ)
	}}))
}

// isListed returns the condition that Unmarshal looks a key up at all. AutomaticEnv alone does not make it.
func (u *unmarshalling) isListed(q *lookup) interp.Value {
	m := u.m
	isSet := func(kind slotKind, key string) interp.Value {
		return q.each(kind, key, func(held interp.Value) interp.Value { return interp.Bool(!interp.NeverSet(held)) })
	}
	bindsStruct := u.version.AtLeast(knowledge.ViperBindsStructs) && u.version.Before(knowledge.ViperStopsBindingStructs)
	sure, perhaps := m.Or(interp.Bool(bindsStruct), isSet(bindsStructSlot, "")), isSet(fileSlot, "")
	for _, kind := range []slotKind{overrideSlot, flagSlot, variablesSlot, defaultSlot} {
		sure, perhaps = m.Or(sure, isSet(kind, q.key)), m.Or(perhaps, isSet(kind, anyKey))
	}
	return m.Or(sure, m.And(perhaps, u.call.Nothing()))
}
