package cmdline

import (
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/lelint/lelint/internal/interp"
	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/models"
	"github.com/lelint/lelint/internal/symbolic"
	"github.com/lelint/lelint/internal/trace"
)

// defineFlag models the functions named Type, TypeP, TypeVar and TypeVarP. It returns nil for any other.
func (f *flagPackage) defineFlag(function string, set *flagSet, call *models.Call) interp.Value {
	typeName, hasShorthand := strings.CutSuffix(strings.Replace(function, "VarPF", "VarP", 1), "P")
	if strings.HasSuffix(function, "IP") {
		typeName, hasShorthand = function, false
	}
	typeName, bound := strings.CutSuffix(typeName, "Var")
	args := call.Args
	want := 3                // name, default and usage; or name, usage and function; or value, name and usage
	if typeName == "Count" { // which has no default
		args = slices.Insert(slices.Clone(args), max(len(args)-1, 0), call.Nothing())
	}
	if hasShorthand {
		want++
	}
	if bound && typeName != "" {
		want++
	}
	if len(args) != want || strings.HasPrefix(function, "Set") {
		return nil
	}
	if bound {
		args = args[1:]
	}
	data := symbolic.Flag{Type: knowledge.FlagTypeNamed(typeName), Library: call.Symbol.Pkg}
	data.Name, _ = interp.Text(args[0])
	data.Usage, _ = interp.Text(args[len(args)-1])
	if hasShorthand {
		var known bool
		data.Short, known = interp.Text(args[1])
		f.Opaque = f.Opaque || !known
	}
	if typeName == "BoolFunc" || typeName == "Count" {
		data.Arity, data.Implied = symbolic.Switch, "true"
	}
	flag := f.define(data, set, call.Pos)
	switch fallback := args[len(args)-2]; {
	case strings.HasSuffix(typeName, "Func"):
		flag.Observed = true
		f.m.Spawn(&trace.Thread{Kind: trace.Callback, Via: call.Symbol.Pkg + "." + function}, args[len(args)-1], call.Pos, flag.input(call.Nothing()))
	case bound && (typeName == "" || typeName == "Text"):
		if asks, known := f.pflagAsksIsBoolFlag(); typeName == "" && (call.Symbol.Pkg == knowledge.Flag || asks || !known) {
			f.askIsBoolFlag(flag, call.Arg(0), call.ArgType(0), call.Pos)
			if call.Symbol.Pkg == knowledge.PFlag && !known && flag.Arity == symbolic.Switch {
				flag.Arity = symbolic.UnknownArity
			}
		}
		f.bindCustom(flag, call.Arg(0), call.ArgType(0), call.Pos)
		if strings.HasSuffix(function, "VarPF") {
			return f.newHandle(&handle{flag: flag}, call)
		}
	case bound:
		f.bind(flag, call.Arg(0), f.followed(fallback, call.Pos))
	default:
		return f.newVariable(flag, f.followed(fallback, call.Pos))
	}
	return call.Nothing()
}

func (l *Line) pflagAsksIsBoolFlag() (asks, known bool) {
	return knowledge.PFlagAsksIsBoolFlag(knowledge.Version(l.versions[knowledge.PFlag]))
}

// askIsBoolFlag makes a flag a switch if its Value says that it is one.
func (l *Line) askIsBoolFlag(flag *Flag, value interp.Value, typ types.Type, pos token.Pos) {
	method := l.m.Method(value, typ, "IsBoolFlag")
	if method == nil {
		box, ok := l.m.Boxed(value, typ).(*interp.Box)
		if !ok || box.Type == nil || l.m.IsLibraryType(box.Type) || l.m.EmbedsLibraryType(box.Type) {
			flag.Arity = symbolic.UnknownArity
		}
		return
	}
	if answer, known := interp.Constant(l.m.Apply(method, pos)); !known {
		flag.Arity = symbolic.UnknownArity
	} else if answer.True() {
		flag.Arity, flag.Implied = symbolic.Switch, "true"
	}
}

// followed returns a default that can be an Input's fallback. That of a list or map is not followed.
func (l *Line) followed(fallback interp.Value, pos token.Pos) interp.Value {
	switch fallback.(type) {
	case *interp.Slice, *interp.Map:
		return &interp.Unknown{Pos: pos}
	}
	return fallback
}

// bindCustom binds a flag.Value, which may keep what it is given anywhere that it can reach.
func (l *Line) bindCustom(flag *Flag, value interp.Value, typ types.Type, pos token.Pos) {
	m := l.m
	flag.Observed = true
	if box, ok := value.(*interp.Box); ok {
		value, typ = box.Value, box.Type
	}
	// Where the Value is a plain variable, that is at least known to depend on the flag.
	if pointer, ok := typ.(*types.Pointer); ok && interp.ScalarType(pointer.Elem()) != symbolic.NoType {
		m.Store(value, flag.input(m.Load(value, pos)), pos)
	}
	m.Escape(m.Boxed(value, typ), &interp.Escape{Own: true, Pos: pos})
}
