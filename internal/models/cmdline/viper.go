package cmdline

import (
	"go/token"
	"slices"
	"strings"

	"github.com/lelint/lelint/internal/interp"
	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/models"
	"github.com/lelint/lelint/internal/symbolic"
)

// viper models github.com/spf13/viper. Any key may also be in a file.
type viper struct {
	*Line
	flags *flagPackage

	// instances holds the state of each *Viper. Those that are not known share the one under nil.
	instances map[*interp.Object]*registry
	standard  *interp.Object
	// tampered is set once an instance that is not known, and so may be any, has been configured.
	tampered bool
}

// A registry is the state of one instance.
type registry struct {
	bound    map[string]*Flag
	variable map[string]interp.Value
	// watches holds a Watch of the variables that are bound to each key.
	watches  map[string][]func() bool
	defaults map[string]interp.Value
	// overridden holds the keys that Set has been given; "" for one that is not known.
	overridden map[string]bool
	bindsAll   bool
	automatic  bool
	prefix     string
	// replaces is set if the dots and dashes in a variable's name may be replaced, and allowsEmpty if an empty variable may count.
	replaces, allowsEmpty bool
}

func newViper(l *Line, flags *flagPackage) *viper {
	v := &viper{Line: l, flags: flags, instances: map[*interp.Object]*registry{nil: newRegistry(true)}}
	v.standard = v.newInstance(false, token.NoPos)
	return v
}

// newRegistry returns an empty registry or, if unsure is set, one that may hold anything.
func newRegistry(unsure bool) *registry {
	return &registry{
		bound: map[string]*Flag{}, variable: map[string]interp.Value{}, watches: map[string][]func() bool{},
		defaults: map[string]interp.Value{}, overridden: map[string]bool{"": unsure},
	}
}

func (v *viper) newInstance(unsure bool, pos token.Pos) *interp.Object {
	object := &interp.Object{Type: interp.Symbol{Pkg: knowledge.Viper, Name: "Viper"}, Pos: pos}
	v.instances[object] = newRegistry(unsure)
	return object
}

// receiver returns the instance that a call is about, or nil if that is not known.
func (v *viper) receiver(call *models.Call) *interp.Object {
	if call.Recv == nil {
		return v.standard
	}
	if object := v.objectOf(call.Recv); v.instances[object] != nil {
		return object
	}
	return nil
}

// Call implements models.Model.
func (v *viper) Call(call *models.Call) interp.Value {
	key, known := interp.Text(call.Arg(0))
	key = strings.ToLower(key)
	object := v.receiver(call)
	r := v.instances[object]
	switch name := call.Symbol.Short(); {
	case name == "GetViper":
		return v.standard
	case name == "New", name == "NewWithOptions", name == "Sub":
		return v.newInstance(len(call.Args) > 0, call.Pos)
	case strings.HasPrefix(name, "Get"):
		return v.get(r, key, call)
	case knowledge.IsDecoder(name), strings.HasPrefix(name, "On"):
		return nil
	case name == "BindPFlags", name == "BindPFlag":
		v.bindFlags(r, key, call)
	case name == "BindEnv", name == "MustBindEnv":
		v.bindEnv(r, key, call)
	case name == "AutomaticEnv":
		r.automatic = true
	case name == "SetEnvPrefix" && !known:
		r.prefix = models.UnknownPart
	case name == "SetEnvPrefix" && key != "":
		r.prefix = key + "_"
	case name == "SetEnvKeyReplacer":
		r.replaces = true
	case name == "AllowEmptyEnv":
		r.allowsEmpty = true
	case name == "RegisterAlias", name == "Reset":
		r.overridden[""] = true
	case name == "SetDefault":
		r.defaults[key] = v.followed(call.Arg(1), call.Pos)
		return call.Nothing()
	case name == "Set":
		r.overridden[key], v.tampered = true, v.tampered || object == nil
		return nil
	default:
		return call.Nothing()
	}
	v.tampered = v.tampered || object == nil
	return call.Nothing()
}

func (v *viper) bindFlags(r *registry, key string, call *models.Call) {
	object, _ := call.Arg(1).(*interp.Object)
	if h := v.flags.handles[object]; h != nil && h.flag != nil {
		r.bound[key] = h.flag
		return
	}
	r.bindsAll = true
	for _, flag := range v.reachedBy(v.setOf(call.Arg(0))) {
		flag.Observed = true
	}
}

func (v *viper) bindEnv(r *registry, key string, call *models.Call) {
	names := []string{r.variableFor(key)}
	if len(call.Args) > 1 {
		names = nil
		for _, arg := range call.Args[1:] {
			name, _ := interp.Text(arg)
			names = append(names, name)
		}
	}
	var value interp.Value = &interp.Unknown{Kind: symbolic.FromConfig, Pos: call.Pos}
	for _, name := range slices.Backward(names) {
		value = v.readVariable(name, value, call.Pos)
		r.watches[key] = append(r.watches[key], v.env.Watch(name))
	}
	if earlier := r.variable[key]; earlier != nil { // which goes first, if it is set
		value = v.m.Choose(call.Nothing(), earlier, value)
	}
	r.variable[key] = value
}

// variableFor returns the name that viper makes up for a key's variable, or "" if that is not known.
func (r *registry) variableFor(key string) string {
	if key == "" {
		return ""
	}
	return models.KnownName(strings.ToUpper(r.prefix + key))
}

func (v *viper) readVariable(name string, fallback interp.Value, pos token.Pos) interp.Value {
	return v.m.Defer(symbolic.NonEmpty, v.env.Read(name, fallback, pos), fallback)
}

// get returns what viper finds for a key: a flag that is given, or else the environment, a file or a default.
func (v *viper) get(r *registry, key string, call *models.Call) interp.Value {
	flag := r.bound[key]
	if flag == nil && r.bindsAll {
		flag = v.named(interp.String(key, call.Pos), nil)
	}
	typeName := strings.TrimPrefix(call.Symbol.Short(), "Get")
	value := models.Decoded(v.m, v.unlessGiven(r, key, call.Pos), resultType(typeName), call.Pos)
	if flag != nil && flag.ID > 0 {
		given := v.valueAs(flag, typeName, call.Pos)
		if flag.Type == knowledge.StringFlag {
			given = models.Decoded(v.m, v.value(flag, call.Pos), resultType(typeName), call.Pos)
		}
		value = v.m.Choose(v.given(flag, call.Pos), given, value)
	}
	if r.overridden[key] || r.overridden[""] || v.tampered {
		return &interp.Unknown{Kind: symbolic.FromConfig, Pos: call.Pos, Prior: value}
	}
	return value
}

// unlessGiven returns what viper finds for a key whose flag is not given.
func (v *viper) unlessGiven(r *registry, key string, pos token.Pos) interp.Value {
	value, isBound := r.variable[key]
	if !isBound {
		value = &interp.Unknown{Kind: symbolic.FromConfig, Pos: pos, Prior: r.defaults[key]}
	}
	isOdd := strings.ContainsAny(r.prefix+key, "-.")
	if r.automatic && key != "" && !isOdd {
		value = v.readVariable(r.variableFor(key), value, pos)
	}
	if isBound && (r.allowsEmpty || r.replaces && isOdd || anyChanged(r.watches[key])) {
		return &interp.Unknown{Kind: symbolic.FromConfig, Pos: pos, Prior: value}
	}
	return value
}

// resultType returns the type that a getter is named after, as far as text is decoded to that.
func resultType(name string) symbolic.Type {
	switch name {
	case "String":
		return symbolic.StringType
	case "Bool":
		return symbolic.BoolType
	case "Duration":
		return symbolic.DurationType
	case "Int", "Int64":
		return symbolic.Int64Type
	case "Int32":
		return symbolic.Int32Type
	}
	return symbolic.NoType
}
