package flow

import (
	"strconv"
	"strings"

	"github.com/lelint/lelint/internal/knowledge"
)

func (m *Machine) kingpinCall(call *Call) Value {
	object := func(typ string) *Unknown {
		return NewObject(knowledge.Symbol{Pkg: knowledge.Kingpin, Name: typ}, call.Pos)
	}
	clause, _ := call.Recv.(*Unknown)
	if flag := m.cli.clauses[clause]; flag != nil {
		return m.kingpinClause(flag, call)
	}
	switch call.Callee.Short() {
	case "New":
		app := object("Application")
		m.cli.sets[app] = &flagSet{}
		return app
	case "Command":
		return object("CmdClause")
	case "Flag":
		name, _ := m.Text(call.Arg(0))
		flag := m.newFlag(name, knowledge.OtherFlag, &Const{Pos: call.Pos}, call.Pos, nil)
		flag.Library, flag.Definition = knowledge.Kingpin, call.Expr
		flag.Usage, _ = m.Text(call.Arg(1))
		clause := object("FlagClause")
		m.cli.clauses[clause] = flag
		return clause
	case "Parse":
		m.parse()
		return &Unknown{Pos: call.Pos}
	case "DefaultEnvars":
		m.cli.defaultEnvars = true
	case "MustParse", "FullCommand":
		return &Unknown{Pos: call.Pos}
	case "Fatalf", "FatalUsage":
		m.Exit(call.Pos, "Fatalf")
	}
	if call.Recv == nil {
		return nil
	}
	// The other methods configure their receiver and return it.
	m.escape(&list{items: call.Args}, escapeRule{via: call.Callee, pos: call.Pos})
	return call.Recv
}

// kingpinClause models one link of a chain such as Flag(…).Default("false").Bool().
func (m *Machine) kingpinClause(flag *Flag, call *Call) Value {
	switch method := call.Callee.Short(); method {
	case "Default":
		if env, ok := flag.Default.(*Env); ok {
			env.unset = call.Arg(0)
		} else {
			flag.Default = call.Arg(0)
		}
	case "Envar", "OverrideDefaultFromEnvar":
		flag.Default = m.getenv(call.Arg(0), flag.Default, call.Pos)
	case "Required":
		flag.Required = true
	case "Hidden":
		flag.Deprecated = true
	case "Short":
		if call.Expr != nil && len(call.Args) == 1 {
			letter, _ := strconv.Unquote(m.frame.file.Source(call.Expr.Args[0]))
			flag.Aliases = append(flag.Aliases, letter)
		}
	case "PlaceHolder", "NoEnvar", "Help", "HintOptions", "HintAction", "Action", "PreAction", "IsSetByUser":
		m.escape(&list{items: call.Args}, escapeRule{via: call.Callee, pos: call.Pos})
	default:
		typeName, bound := strings.CutSuffix(method, "Var")
		if flag.Type = knowledge.FlagTypeNamed(typeName); flag.Type == knowledge.BoolFlag {
			flag.Negatable = true
		}
		if _, named := flag.Default.(*Env); m.cli.defaultEnvars && !named {
			flag.Default = m.env("", flag.Default, call.Pos)
		}
		switch {
		case method == "SetValue":
			m.bindCustomFlag(flag, call.Arg(0), call)
		case bound:
			m.bindFlag(flag, call.Arg(0))
		default:
			return m.flagPointer(flag)
		}
	}
	return call.Recv
}
