package cmdline

import (
	"strings"

	"github.com/lelint/lelint/internal/interp"
	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/models"
	"github.com/lelint/lelint/internal/symbolic"
)

// viper models github.com/spf13/viper. All its instances share one state, and any key may also be in a file.
type viper struct {
	*Line
	flags *flagPackage

	bound    map[string]*Flag
	variable map[string]interp.Value
	defaults map[string]interp.Value
	// overridden holds the keys that Set has been given; "" for one that is not known.
	overridden map[string]bool
	bindsAll   bool
	automatic  bool
	prefix     string
}

func newViper(l *Line, flags *flagPackage) *viper {
	return &viper{
		Line: l, flags: flags, bound: map[string]*Flag{}, variable: map[string]interp.Value{},
		defaults: map[string]interp.Value{}, overridden: map[string]bool{},
	}
}

// Call implements models.Model.
func (v *viper) Call(call *models.Call) interp.Value {
	key, _ := interp.Text(call.Arg(0))
	key = strings.ToLower(key)
	switch name := call.Symbol.Short(); {
	case name == "New", name == "GetViper", name == "NewWithOptions", name == "Sub":
		return &interp.Object{Type: interp.Symbol{Pkg: knowledge.Viper, Name: "Viper"}, Pos: call.Pos}
	case name == "BindPFlags":
		v.bindsAll = true
		for _, flag := range v.reachedBy(v.setOf(call.Arg(0))) {
			flag.Observed = true
		}
	case name == "BindPFlag":
		object, _ := call.Arg(1).(*interp.Object)
		if h := v.flags.handles[object]; h != nil && h.flag != nil {
			v.bound[key] = h.flag
		} else {
			v.bindsAll = true
			for _, flag := range v.Flags {
				flag.Observed = true
			}
		}
	case name == "BindEnv", name == "MustBindEnv":
		v.bindEnv(key, call)
	case name == "AutomaticEnv":
		v.automatic = true
	case name == "SetEnvPrefix":
		v.prefix = key + "_"
	case name == "SetDefault":
		v.defaults[key] = v.followed(call.Arg(1), call.Pos)
	case name == "Set":
		v.overridden[key] = true
		return nil
	case strings.HasPrefix(name, "Get"):
		return v.get(key, call)
	case knowledge.IsDecoder(name), strings.HasPrefix(name, "On"):
		return nil
	}
	return call.Nothing()
}

func (v *viper) bindEnv(key string, call *models.Call) {
	var value interp.Value = &interp.Unknown{Kind: symbolic.FromConfig, Pos: call.Pos}
	if len(call.Args) == 1 {
		value = v.env.Read(strings.ToUpper(v.prefix+key), value, call.Pos)
	}
	for i := len(call.Args) - 1; i > 0; i-- {
		name, _ := interp.Text(call.Args[i])
		value = v.env.Read(name, value, call.Pos)
	}
	v.variable[key] = value
}

// get returns what viper finds for a key: a flag that is given, or else the environment, a file or a default.
func (v *viper) get(key string, call *models.Call) interp.Value {
	flag := v.bound[key]
	if flag == nil && v.bindsAll {
		flag = v.named(interp.String(key, call.Pos), nil)
	}
	var value interp.Value = &interp.Unknown{Kind: symbolic.FromConfig, Pos: call.Pos, Prior: v.defaults[key]}
	if variable := v.variable[key]; variable != nil {
		value = variable
	} else if v.automatic && key != "" && !strings.ContainsAny(key, "-.") {
		value = v.env.Read(strings.ToUpper(v.prefix+key), value, call.Pos)
	}
	if flag != nil && flag.ID > 0 {
		value = v.m.Choose(v.given(flag, call.Pos), v.value(flag, call.Pos), value)
	}
	if v.overridden[key] || v.overridden[""] {
		return &interp.Unknown{Kind: symbolic.FromConfig, Pos: call.Pos, Prior: value}
	}
	return value
}
