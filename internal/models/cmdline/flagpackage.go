package cmdline

import (
	"go/ast"
	"go/token"
	"slices"
	"strings"

	"github.com/lelint/lelint/internal/grammar"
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
	// pflags holds each *Flag of pflag among them, in order.
	pflags []*interp.Object
}

// A handle is a *Flag of the library: one flag, or else any of a set.
type handle struct {
	flag *Flag
	set  *flagSet
	// bare is what its NoOptDefVal holds until the program stores to that.
	bare interp.Value
	// path is the one on which the program got it, and so made any such store.
	path *trace.Guard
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
		set = f.newSet(call.Symbol.Pkg, nil)
		set.exitsOnError = endsOnError(call.Arg(1))
		return set.object
	case "Parse":
		return f.parseCall(set, call)
	case "ParseAll":
		f.parseAll(set, call)
	case "CopyToGoFlagSet":
		f.copyToGo(set, f.setOf(call.Arg(0)))
	case "SetAnnotation":
		if key, known := interp.Text(call.Arg(1)); !known || strings.HasPrefix(key, "cobra_annotation") {
			f.cobra.checksFlags = true
		}
	case "Init", "SetInterspersed", "SetNormalizeFunc":
		f.configure(set, call)
	case "Changed":
		flag := f.named(call.Arg(0), set)
		return f.ifHas(set, flag, f.given(flag, call.Pos), call)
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
	case "AddFlagSet", "AddGoFlagSet", "AddFlag", "AddGoFlag":
		f.add(set, call.Arg(0))
	default:
		if result := f.defineFlag(name, set, call); result != nil {
			f.normalize(set)
			return result
		}
		if strings.HasPrefix(name, "Get") && len(call.Args) == 1 {
			flag := f.named(call.Arg(0), set)
			return interp.Tuple(f.ifHas(set, flag, f.valueAs(flag, name[len("Get"):], call.Pos), call), call.Nothing())
		}
	}
	return call.Nothing()
}

// ifHas returns the result of a call that asks a set about a flag: the zero value may stand in if the set may lack it.
func (f *flagPackage) ifHas(set *flagSet, flag *Flag, result interp.Value, call *models.Call) interp.Value {
	if set.mayLack(flag, f.m.Path()) {
		return f.m.Choose(call.Nothing(), result, interp.Zero{})
	}
	return result
}

// endsOnError reports whether an ErrorHandling is surely ExitOnError or PanicOnError.
func endsOnError(handling interp.Value) bool {
	value, known := interp.Constant(handling)
	return known && !value.IsZero()
}

// configure models the calls that change how a set, which may be nil, reads arguments.
func (f *flagPackage) configure(set *flagSet, call *models.Call) {
	if set == nil {
		f.Opaque = true
		return
	}
	set.configured = append(set.configured, f.m.Path())
	switch call.Symbol.Short() {
	case "Init":
		set.exitsOnError = endsOnError(call.Arg(1))
	case "SetNormalizeFunc":
		set.names = f.normalizer(call.Arg(0))
		f.normalize(set)
	case "SetInterspersed":
		interspersed, known := interp.Constant(call.Arg(0))
		if set.stopsAtOperand = !interspersed.True(); !known {
			set.configured = append(set.configured, elsewhere())
		}
	}
}

// normalizer says what a function for SetNormalizeFunc does.
func (l *Line) normalizer(fn interp.Value) grammar.Normalizer {
	if symbol := interp.LibrarySymbol(fn); knowledge.TakesUnderscoresAsDashes(knowledge.Symbol(symbol)) {
		return grammar.UnderscoresAsDashes
	}
	l.Opaque = true
	return grammar.UnknownNames
}

func (f *flagPackage) parseCall(set *flagSet, call *models.Call) interp.Value {
	if len(call.Args) == 0 {
		return f.parseSet(set, f.processArgs(), 0, call)
	}
	return f.parseSet(set, call.Arg(0), 1, call)
}

// parseAll models the Parse that leaves setting each flag to a function of the program's.
func (f *flagPackage) parseAll(set *flagSet, call *models.Call) {
	flags := f.reachedBy(set)
	f.parse(flags)
	f.feed(flags, call.Pos)
	f.addParser(grammar.Assumed, &grammar.Command{Flags: idsOf(flags), Open: true}, call.Nothing(), 0)
	f.m.EscapeArguments(call.Call, &interp.Escape{Own: true, Pos: call.Pos})
}

// copyToGo models adding pflag's flags to a set of package flag. Either set may be nil.
func (f *flagPackage) copyToGo(from, to *flagSet) {
	if from == nil || to == nil {
		f.Opaque, f.loose = true, append(f.loose, from.allFlags()...)
		return
	}
	from.isShared = true
	to.copyFrom(from, f.m.Path())
}

// parseSet models parsing a list into a set, which may be nil. first is as for addParser. It returns the error.
func (f *flagPackage) parseSet(set *flagSet, args interp.Value, first int, call *models.Call) interp.Value {
	err := call.Nothing()
	// Parsing no arguments only keeps a logger from complaining.
	if elements, exact, _ := f.m.Elements(args); exact && len(elements) == 0 {
		return err
	}
	flags := f.reachedBy(set)
	f.parse(flags)
	if isMadeUp(args) {
		f.feed(flags, call.Pos)
	} else if set != nil {
		f.parsedInView = append(f.parsedInView, set.allFlags()...)
	}
	if set == nil {
		f.addParser(grammar.Assumed, &grammar.Command{Flags: idsOf(flags)}, args, first)
		return err
	}
	dialect := grammar.Flag
	if set.object.Type.Pkg == knowledge.PFlag {
		dialect = grammar.PFlag
	}
	root, known := f.describe(set, f.fieldOfSet(set, "ParseErrorsAllowlist"), f.fieldOfSet(set, "ParseErrorsWhitelist"))
	if !known {
		dialect = grammar.Assumed
	}
	parser := f.addParser(dialect, root, args, first)
	parser.Fatal, parser.KnowsFatal, parser.Err = set.exitsOnError, true, err
	return err
}

func (f *flagPackage) fieldOfSet(set *flagSet, name string) interp.Value {
	if set.object.Type.Pkg != knowledge.PFlag {
		return interp.Zero{}
	}
	return f.m.Field(set.object, name).Value
}

func (f *flagPackage) add(to *flagSet, source interp.Value) {
	added := f.setOf(source)
	object, _ := source.(*interp.Object)
	if h := f.handles[object]; h != nil {
		if added = h.set; h.flag != nil && h.flag.ID > 0 {
			added = &flagSet{members: []member{{h.flag, h.flag.Path}}}
			if h.flag.set != nil {
				h.flag.set.isShared = true
			}
		} else if h.flag != nil {
			added = &flagSet{isOpen: true}
		}
	}
	if added == nil {
		f.addUnknown(to, source)
		return
	}
	added.isShared = true
	for _, flag := range added.allFlags() {
		if flag.Library == knowledge.Flag && len(flag.Name) == 1 {
			flag.Short = flag.Name
		}
	}
	if to == nil {
		f.loose = append(f.loose, added.allFlags()...)
	} else {
		to.copyFrom(added, f.m.Path())
		f.normalize(to)
	}
}

// addUnknown allows for a set, which may be nil, being given flags that are not known.
func (f *flagPackage) addUnknown(to *flagSet, source interp.Value) {
	if to != nil {
		to.isOpen = true
	}
	if choice, ok := source.(*interp.Choice); ok {
		f.m.Split(choice, token.NoPos, func(alternative interp.Value) interp.Value { f.add(to, alternative); return nil })
		return
	}
	from, unknown := source.(*interp.Unknown)
	if !interp.NeverSet(source) && (!unknown || !knowledge.AddsNoElectionFlag(from.From.Pkg)) {
		f.Opaque = true
	}
	if fn := interp.SkippedFor(source); fn != nil {
		f.Skipped = append(f.Skipped, fn)
	}
}

func (f *flagPackage) lookUp(set *flagSet, call *models.Call) interp.Value {
	flag := f.named(call.Arg(0), set)
	if flag != nil {
		flag.Observed = true
		found := f.newHandle(&handle{flag: flag}, call)
		// A command's Flags lack its persistent ones until it is run, unless something out of view has merged them.
		if set != nil && !slices.Contains(f.reachedBy(set), flag) {
			return f.m.Choose(call.Nothing(), found, interp.Zero{})
		}
		return found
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
	if library == knowledge.PFlag {
		h.bare, h.path = call.Nothing(), m.Path()
		fields = append(fields, interp.Field{Name: bareField, Value: h.bare})
		f.pflags = append(f.pflags, object)
	}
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
		if h.flag != nil && h.flag.Type == knowledge.BoolFlag {
			return f.m.Choose(f.value(h.flag, call.Pos), interp.String("true", call.Pos), interp.String("false", call.Pos))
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
	f.m.If(f.ifHas(set, flag, interp.Bool(true), call), call.Pos, func() interp.Value {
		f.assign(&handle{flag: flag, set: set}, call.Arg(1), call.Pos)
		if flag != nil && call.Symbol.Pkg == knowledge.PFlag {
			f.markChanged(flag, call.Arg(1), call.Pos)
		}
		return interp.Zero{}
	}, func() interp.Value { return interp.Zero{} })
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
