package cmdline

import (
	"go/ast"
	"go/token"
	"go/types"
	"strings"

	"github.com/lelint/lelint/internal/interp"
	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/models"
	"github.com/lelint/lelint/internal/symbolic"
	"github.com/lelint/lelint/internal/trace"
)

// flagPackage models flag and pflag, whose functions and FlagSet methods are alike.
type flagPackage struct {
	*Line
	// handles holds each *Flag, and each Value of one, that the program has been given.
	handles map[*interp.Object]*handle
}

// A handle is a *Flag of the library: one flag, or else any of a set.
type handle struct {
	flag *Flag
	set  *flagSet
}

func (h *handle) flags(l *Line) []*Flag {
	if h.flag != nil {
		return []*Flag{h.flag}
	}
	return l.reachedBy(h.set)
}

func newFlagPackage(l *Line) *flagPackage {
	return &flagPackage{Line: l, handles: map[*interp.Object]*handle{}}
}

// Call implements models.Model.
func (f *flagPackage) Call(call *models.Call) interp.Value {
	name, set := call.Symbol.Short(), f.setOf(call.Recv)
	switch call.Symbol.Receiver() {
	case "":
		set = f.global(call.Symbol.Pkg)
	case "FlagSet":
	default:
		return f.valueMethod(call)
	}
	switch name {
	case "NewFlagSet":
		return f.newSet(call.Symbol.Pkg, nil).object
	case "Parse":
		f.parseCall(set, call)
	case "Changed":
		return f.given(f.named(call.Arg(0), set), call.Pos)
	case "Lookup":
		return f.lookUp(set, call)
	case "PFlagFromGoFlag":
		return call.Arg(0)
	case "Set":
		f.setCall(set, call)
	case "MarkDeprecated", "MarkHidden":
		if flag := f.named(call.Arg(0), set); flag != nil {
			flag.Deprecated = true
		}
	case "Visit", "VisitAll":
		f.visit(set, call)
	case "SetNormalizeFunc":
		f.Opaque = true
	case "AddFlagSet", "AddGoFlagSet", "AddFlag", "AddGoFlag":
		f.add(set, call.Arg(0))
	default:
		if result := f.defineFlag(name, set, call); result != nil {
			return result
		}
		if strings.HasPrefix(name, "Get") && len(call.Args) == 1 {
			return interp.Tuple(f.valueAs(f.named(call.Arg(0), set), name[len("Get"):], call.Pos), call.Nothing())
		}
	}
	return call.Nothing()
}

func (f *flagPackage) parseCall(set *flagSet, call *models.Call) {
	args := f.m.Peek(f.m.LibraryVariable(osArgs()))
	if len(call.Args) > 0 {
		args = call.Arg(0)
	}
	// Parsing no arguments only keeps a logger from complaining.
	if elements, exact, _ := f.m.Elements(args); exact && len(elements) == 0 {
		return
	}
	flags := f.reachedBy(set)
	f.parse(flags)
	if isMadeUp(args) {
		f.feed(flags, call.Pos)
	} else if set != nil {
		f.parsedInView = append(f.parsedInView, set.allFlags()...)
	}
}

func osArgs() interp.Symbol { return interp.Symbol{Pkg: "os", Name: "Args"} }

// isMadeUp reports whether a list of arguments has some that the program itself supplies.
func isMadeUp(args interp.Value) (madeUp bool) {
	interp.Walk(func(v interp.Value) bool {
		switch v := v.(type) {
		case *interp.Slice:
			madeUp = true
		case *interp.Const:
			madeUp = madeUp || v.Text() != ""
		case *interp.Input:
			madeUp = true
		case *interp.Choice:
			madeUp = madeUp || isMadeUp(v.Then) || isMadeUp(v.Else)
			return false
		}
		return !madeUp
	}, args)
	return madeUp
}

func (f *flagPackage) add(to *flagSet, source interp.Value) {
	added := f.setOf(source)
	object, _ := source.(*interp.Object)
	if h := f.handles[object]; h != nil {
		if added = h.set; h.flag != nil {
			added = &flagSet{flags: []*Flag{h.flag}}
		}
	}
	switch from, unknown := source.(*interp.Unknown); {
	case added == nil:
		f.Opaque = f.Opaque || unknown && !knowledge.AddsNoElectionFlag(from.From.Pkg)
	case to == nil:
		added.isShared, f.loose = true, append(f.loose, added.allFlags()...)
	default:
		added.isShared, to.added = true, append(to.added, added)
	}
}

func (f *flagPackage) lookUp(set *flagSet, call *models.Call) interp.Value {
	flag := f.named(call.Arg(0), set)
	if flag != nil {
		flag.Observed = true
		return f.newHandle(&handle{flag: flag}, call)
	}
	if _, known := interp.Text(call.Arg(0)); known {
		// It is a flag of some library, or none.
		return f.m.Choose(call.Nothing(), f.newHandle(&handle{set: &flagSet{}, flag: &Flag{}}, call), interp.Zero{})
	}
	return f.m.Choose(call.Nothing(), f.newHandle(&handle{set: set}, call), interp.Zero{})
}

// newHandle returns a *Flag of the library.
func (f *flagPackage) newHandle(h *handle, call *models.Call) *interp.Object {
	m, library := f.m, call.Symbol.Pkg
	if library == knowledge.Cobra {
		library = knowledge.PFlag
	}
	object := &interp.Object{Type: interp.Symbol{Pkg: library, Name: "Flag"}, Pos: call.Pos}
	value := &interp.Object{Type: interp.Symbol{Pkg: library, Name: "Value"}, Pos: call.Pos}
	f.handles[object], f.handles[value] = h, h
	fields := []interp.Field{{Name: "Value", Value: value}}
	if h.flag != nil && h.flag.ID > 0 {
		h.flag.objects = append(h.flag.objects, object)
		fields = append(fields, interp.Field{Name: "Name", Value: interp.String(h.flag.Name, call.Pos)}, interp.Field{Name: "Changed", Value: f.given(h.flag, call.Pos)})
	}
	m.SetFields(object, fields...)
	return object
}

// valueMethod models the methods of the Value of a *Flag.
func (f *flagPackage) valueMethod(call *models.Call) interp.Value {
	object, _ := call.Recv.(*interp.Object)
	h := f.handles[object]
	if h == nil {
		h = &handle{}
	}
	switch call.Symbol.Short() {
	case "Set":
		f.assign(h, call.Arg(0), call.Pos)
	case "String":
		if h.flag != nil && h.flag.Type == knowledge.StringFlag {
			return f.value(h.flag, call.Pos)
		}
		if h.flag != nil {
			return f.m.Compute(symbolic.Operator{Name: "unknown function"}, call.Pos, f.value(h.flag, call.Pos))
		}
	}
	return call.Nothing()
}

func (f *flagPackage) setCall(set *flagSet, call *models.Call) {
	flag := f.named(call.Arg(0), set)
	// A name that none of the program's flags has is that of a library's, such as klog's -v.
	if _, known := interp.Text(call.Arg(0)); known && flag == nil && len(f.byName[""]) == 0 {
		return
	}
	f.assign(&handle{flag, set}, call.Arg(1), call.Pos)
	if flag != nil && call.Symbol.Pkg == knowledge.PFlag {
		f.markChanged(flag, call.Arg(1), call.Pos)
	}
}

// assign models the program setting a flag itself.
func (f *flagPackage) assign(h *handle, text interp.Value, pos token.Pos) {
	if h.flag == nil {
		f.feed(h.flags(f.Line), pos)
		return
	}
	flag := h.flag
	if flag.address == nil {
		return
	}
	var value interp.Value = &interp.Unknown{Pos: pos, Prior: f.m.Load(flag.address, pos)}
	if known, ok := interp.Text(text); ok {
		if parsed, ok := flag.Parse(known); ok {
			value = &interp.Const{Scalar: parsed, Pos: pos}
		}
	} else if flag.Type == knowledge.StringFlag {
		value = text
	}
	flag.Observed = true
	f.m.Store(flag.address, value, pos)
}

// markChanged notes that pflag's FlagSet.Set, unlike Value.Set, makes a flag count as given if it takes the text.
func (f *flagPackage) markChanged(flag *Flag, text interp.Value, pos token.Pos) {
	var changed interp.Value = interp.Bool(true)
	known, _ := interp.Text(text)
	if _, takes := flag.Parse(known); !takes {
		changed = &interp.Unknown{Pos: pos}
	}
	f.m.Store(flag.changed, changed, pos)
	for _, object := range flag.objects {
		f.m.Store(f.m.FieldAddress(object, "Changed"), f.given(flag, pos), token.NoPos)
	}
}

// visit runs the function that is given each flag.
func (f *flagPackage) visit(set *flagSet, call *models.Call) {
	var loop ast.Node = ast.NewIdent("")
	if call.Expr != nil {
		loop = call.Expr
	}
	f.m.Repeat(loop, func() { f.m.Apply(call.Arg(0), call.Pos, f.newHandle(&handle{set: set}, call)) })
}

// defineFlag models the functions named Type, TypeP, TypeVar and TypeVarP. It returns nil for any other.
func (f *flagPackage) defineFlag(function string, set *flagSet, call *models.Call) interp.Value {
	typeName, hasShorthand := strings.CutSuffix(strings.Replace(function, "VarPF", "VarP", 1), "P")
	if strings.HasSuffix(function, "IP") {
		typeName, hasShorthand = function, false
	}
	typeName, bound := strings.CutSuffix(typeName, "Var")
	args := call.Args
	want := 3 // name, default and usage; or name, usage and function; or value, name and usage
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
	if shorthand, _ := interp.Text(args[1]); hasShorthand && shorthand != "" {
		data.Aliases = []string{shorthand}
	}
	flag := f.define(data, set, call.Pos)
	switch fallback := args[len(args)-2]; {
	case strings.HasSuffix(typeName, "Func"):
		flag.Observed = true
		f.m.Spawn(&trace.Thread{Kind: trace.Callback, Via: call.Symbol.Pkg + "." + function}, args[len(args)-1], call.Pos, flag.input(call.Nothing()))
	case bound && (typeName == "" || typeName == "Text"):
		f.bindCustom(flag, call.Arg(0), call.ArgType(0), call.Pos)
	case bound:
		f.bind(flag, call.Arg(0), f.followed(fallback, call.Pos))
	default:
		return f.newVariable(flag, f.followed(fallback, call.Pos))
	}
	return call.Nothing()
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
