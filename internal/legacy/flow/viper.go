package flow

import (
	"go/token"
	"strings"

	"github.com/lelint/lelint/internal/knowledge"
)

// viperState is what has been bound to viper. All instances share it.
type viperState struct {
	flags     map[string]*Flag
	env       map[string]*Env
	defaults  map[string]Value
	allFlags  bool
	automatic bool
	prefix    string
}

func (m *Machine) viperCall(call *Call) Value {
	state := &m.cli.viper
	key, _ := m.Text(call.Arg(0))
	key = strings.ToLower(key)
	switch name := call.Callee.Short(); {
	case name == "New", name == "GetViper", name == "NewWithOptions", name == "Sub":
		return NewObject(knowledge.Symbol{Pkg: knowledge.Viper, Name: "Viper"}, call.Pos)
	case name == "BindPFlags":
		state.allFlags = true
		for _, flag := range m.Flags {
			flag.observed = true
		}
	case name == "BindPFlag":
		if object, ok := call.Arg(1).(*Unknown); ok {
			state.flags[key] = m.cli.clauses[object]
		}
	case name == "BindEnv", name == "MustBindEnv":
		m.bindViperEnv(key, call)
	case name == "AutomaticEnv":
		state.automatic = true
	case name == "SetEnvPrefix":
		state.prefix = key + "_"
	case name == "SetDefault":
		state.defaults[key] = call.Arg(1)
	case name == "Set":
		m.use(call.Arg(1), false)
	case strings.HasPrefix(name, "Get"):
		return m.viperValue(key, call)
	case knowledge.IsDecoder(name):
		return nil
	}
	return &Unknown{Pos: call.Pos}
}

func (m *Machine) bindViperEnv(key string, call *Call) {
	var value Value = &Unknown{Kind: FromConfig, Pos: call.Pos}
	if len(call.Args) == 1 {
		m.cli.viper.env[key] = m.env(strings.ToUpper(m.cli.viper.prefix+key), value, call.Pos)
	}
	for i := len(call.Args) - 1; i > 0; i-- {
		name, _ := m.Text(call.Args[i])
		m.cli.viper.env[key] = m.env(name, value, call.Pos)
		value = m.cli.viper.env[key]
	}
}

// viperValue returns what viper finds for a key: a flag that is given, or else
// the environment, a configuration file or a default.
func (m *Machine) viperValue(key string, call *Call) Value {
	state := &m.cli.viper
	flag := state.flags[key]
	if flag == nil && state.allFlags {
		flag = m.flagNamed(String(key, token.NoPos))
	}
	var value Value = &Unknown{Kind: FromConfig, Pos: call.Pos, prior: state.defaults[key]}
	if env := state.env[key]; env != nil {
		value = env
	} else if state.automatic && key != "" && !strings.ContainsAny(key, "-.") {
		value = m.env(strings.ToUpper(state.prefix+key), value, call.Pos)
	}
	if flag == nil {
		return value
	}
	return m.Choose(m.op(opGiven, flag), flag, value)
}
