package cmdline

import (
	"strings"

	"github.com/lelint/lelint/internal/interp"
	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/models"
	"github.com/lelint/lelint/internal/symbolic"
)

// kingpin models github.com/alecthomas/kingpin. It does not tell applications or commands apart.
type kingpin struct {
	*Line
	clauses map[*interp.Object]*clause
	defined []*Flag
	// defaultEnvars is set if every flag has a variable whose name kingpin makes up.
	defaultEnvars bool
}

// A clause is a chain such as Flag(…).Default("false").Bool() that is under way.
type clause struct {
	flag     *Flag
	fallback interp.Value
	// variable is the call that names its environment variable, or nil.
	variable *models.Call
}

func newKingpin(l *Line) *kingpin { return &kingpin{Line: l, clauses: map[*interp.Object]*clause{}} }

// Call implements models.Model.
func (k *kingpin) Call(call *models.Call) interp.Value {
	object := func(typ string) *interp.Object {
		return &interp.Object{Type: interp.Symbol{Pkg: knowledge.Kingpin, Name: typ}, Pos: call.Pos}
	}
	if receiver, ok := call.Recv.(*interp.Object); ok && k.clauses[receiver] != nil {
		return k.link(k.clauses[receiver], call)
	}
	switch call.Symbol.Short() {
	case "New":
		return object("Application")
	case "Command":
		return object("CmdClause")
	case "Arg":
		return &interp.Unknown{Pos: call.Pos, From: interp.Symbol{Pkg: knowledge.Kingpin, Name: "Arg"}}
	case "Flag":
		data := symbolic.Flag{Library: knowledge.Kingpin}
		data.Name, _ = interp.Text(call.Arg(0))
		data.Usage, _ = interp.Text(call.Arg(1))
		flag, started := k.define(data, nil, call.Pos), object("FlagClause")
		k.defined, k.clauses[started] = append(k.defined, flag), &clause{flag: flag, fallback: &interp.Const{Pos: call.Pos}}
		return started
	case "Parse":
		k.parse(k.defined)
		k.parsedInView = append(k.parsedInView, k.defined...)
		return call.Nothing()
	case "DefaultEnvars":
		k.defaultEnvars = true
	case "MustParse", "FullCommand":
		return call.Nothing()
	case "Fatalf", "FatalUsage":
		k.m.Exit(call.Pos, "Fatalf")
	}
	if _, ok := call.Recv.(*interp.Object); !ok {
		return nil
	}
	// The other methods configure their receiver and return it.
	k.m.EscapeArguments(call.Call, models.EscapeTo(call.Symbol, call))
	return call.Recv
}

// link models one call in the chain of a flag.
func (k *kingpin) link(c *clause, call *models.Call) interp.Value {
	flag := c.flag
	switch method := call.Symbol.Short(); method {
	case "Default":
		c.fallback = call.Arg(0)
	case "Envar", "OverrideDefaultFromEnvar":
		c.variable = call
	case "Required":
		flag.Required = true
	case "Hidden":
		flag.Deprecated = true
	case "Short":
		if letter, known := interp.Constant(call.Arg(0)); known {
			flag.Aliases = append(flag.Aliases, string(rune(letter.Int)))
		}
	case "PlaceHolder", "NoEnvar", "Help", "HintOptions", "HintAction", "Action", "PreAction", "IsSetByUser":
		k.m.EscapeArguments(call.Call, models.EscapeTo(call.Symbol, call))
	default:
		return k.finish(c, method, call)
	}
	return call.Recv
}

// finish models the call that gives a flag its type and its variable.
func (k *kingpin) finish(c *clause, method string, call *models.Call) interp.Value {
	typeName, bound := strings.CutSuffix(method, "Var")
	c.flag.Type = knowledge.FlagTypeNamed(typeName)
	if c.flag.Type == knowledge.BoolFlag {
		c.flag.Negations = []string{"no-" + c.flag.Name}
	}
	if c.variable != nil {
		name, _ := interp.Text(c.variable.Arg(0))
		c.flag.variables = append(c.flag.variables, k.env.Watch(name))
		c.fallback = k.m.Defer(symbolic.NonEmpty, k.env.Get(c.variable.Arg(0), c.fallback, c.variable.Pos), c.fallback)
	} else if k.defaultEnvars {
		c.fallback = k.env.Read("", c.fallback, call.Pos)
	}
	switch {
	case method == "SetValue":
		k.bindCustom(c.flag, call.Arg(0), call.ArgType(0), call.Pos)
	case bound:
		k.bind(c.flag, call.Arg(0), c.fallback)
	default:
		return k.newVariable(c.flag, c.fallback)
	}
	return call.Nothing()
}
