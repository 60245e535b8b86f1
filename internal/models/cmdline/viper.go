package cmdline

import (
	"go/token"
	"strings"

	"github.com/lelint/lelint/internal/interp"
	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/models"
	"github.com/lelint/lelint/internal/symbolic"
)

// viper models github.com/spf13/viper. This file has the calls that set an instance up.
type viper struct {
	*Line
	flags   *flagPackage
	version knowledge.Version

	// instances holds the state of each *Viper. Those that are not known share the one under nil.
	instances map[*interp.Object]*registry
	// standard is the instance behind the package's functions.
	standard *interp.Object
}

// A registry is the state of one instance. It lies in the machine's memory, so that it follows the path.
type registry struct {
	slots map[slot]*interp.Pointer
	// bindings holds where each variable of a key was bound.
	bindings map[[2]string]models.Reading
	// isSetUp is set once code in view has configured it, and unsure once other code may have.
	isSetUp, unsure bool
}

// A slot is one part of that state. It is Zero until it is set.
type slot struct {
	kind slotKind
	// key is in lower case, or is anyKey.
	key string
}

// anyKey stands for a key that is not known.
const anyKey = models.UnknownPart

type slotKind uint8

const (
	// These have a key.
	overrideSlot  slotKind = iota // what Set was given
	flagSlot                      // the ID of a flag
	variablesSlot                 // the names of variables, each with listEnd after it
	defaultSlot                   // what SetDefault was given
	parentSlot                    // true if there are keys below this one

	automaticSlot
	prefixSlot
	replacerSlot // the arguments of strings.NewReplacer, each with listEnd after it
	allowsEmptySlot
	bindsStructSlot
	fileSlot  // true if a file or a store may have any key
	doubtSlot // unknown if anything may have happened to the instance
)

// listEnd is in no name of a variable.
const listEnd = "="

func newViper(l *Line, flags *flagPackage) *viper {
	v := &viper{Line: l, flags: flags, version: knowledge.Version(l.m.VersionOf(knowledge.Viper)), instances: map[*interp.Object]*registry{nil: newRegistry()}}
	v.instances[nil].unsure = true
	v.standard = v.newInstance(token.NoPos)
	return v
}

func newRegistry() *registry {
	return &registry{slots: map[slot]*interp.Pointer{}, bindings: map[[2]string]models.Reading{}}
}

func (r *registry) address(kind slotKind, key string) *interp.Pointer {
	if r.slots[slot{kind, key}] == nil {
		r.slots[slot{kind, key}] = interp.Global(interp.Zero{})
	}
	return r.slots[slot{kind, key}]
}

func (v *viper) newInstance(pos token.Pos) *interp.Object {
	object := &interp.Object{Type: interp.Symbol{Pkg: knowledge.Viper, Name: "Viper"}, Pos: pos}
	v.instances[object] = newRegistry()
	return object
}

// registryOf returns the state of the instance that a call is about.
func (v *viper) registryOf(call *models.Call) *registry {
	if call.Recv == nil {
		return v.instances[v.standard]
	}
	if r := v.instances[v.objectOf(call.Recv)]; r != nil {
		return r
	}
	return v.instances[nil]
}

// escaped allows for code that is not read configuring an instance that it has been given.
func (v *viper) escaped(object *interp.Object, how *interp.Escape) {
	if r := v.instances[object]; r != nil {
		v.m.Escape(r.address(doubtSlot, ""), how)
	}
}

// MayHaveSetUpViper allows for code that is not read configuring viper's standard instance.
func (l *Line) MayHaveSetUpViper() { l.viper.instances[l.viper.standard].unsure = true }

func keyOf(name interp.Value) string {
	if text, known := interp.Text(name); known {
		return strings.ToLower(text)
	}
	return anyKey
}

// Call implements models.Model.
func (v *viper) Call(call *models.Call) interp.Value {
	r := v.registryOf(call)
	switch name := call.Symbol.Short(); {
	case name == "GetViper":
		return v.standard
	case name == "New", name == "NewWithOptions", name == "Sub":
		return v.create(call)
	case knowledge.SetsUpViper(name):
		r.isSetUp = true
		v.setUp(r, call)
	case name == "IsSet":
		return v.newLookup(r, keyOf(call.Arg(0)), call.Pos).isSet()
	case strings.HasPrefix(name, "Get") && len(call.Args) == 1:
		return v.get(r, call)
	case knowledge.IsDecoder(name) && name != "DecodeHook":
		v.unmarshal(r, call)
	case call.Recv == nil:
		return nil // an option, or a function that changes nothing
	default:
		v.m.EscapeArguments(call.Call, models.EscapeTo(call.Symbol, call))
	}
	return call.Nothing()
}

func (v *viper) create(call *models.Call) interp.Value {
	object := v.newInstance(call.Pos)
	r := v.instances[object]
	r.isSetUp = true
	for _, option := range call.Args {
		v.applyOption(r, option, call.Pos)
	}
	return object
}

func (v *viper) applyOption(r *registry, option interp.Value, pos token.Pos) {
	madeBy := func(name string) ([]interp.Value, bool) {
		return models.ArgumentsOf(v.m.Unbox(option), knowledge.Symbol{Pkg: knowledge.Viper, Name: name})
	}
	if args, ok := madeBy("EnvKeyReplacer"); ok && len(args) == 1 {
		v.store(r, replacerSlot, "", v.replacements(args[0], pos), pos)
	} else if _, ok := madeBy("ExperimentalBindStruct"); ok {
		v.store(r, bindsStructSlot, "", interp.Bool(true), pos)
	} else if _, ok := madeBy("WithLogger"); !ok {
		r.unsure = true
	}
}

func (v *viper) setUp(r *registry, call *models.Call) {
	m, key, pos := v.m, keyOf(call.Arg(0)), call.Pos
	switch name := call.Symbol.Short(); {
	case name == "Set":
		v.store(r, overrideSlot, key, v.kept(call), pos)
	case name == "SetDefault":
		v.store(r, defaultSlot, key, v.kept(call), pos)
	case name == "BindPFlag":
		v.bindFlag(r, key, call.Arg(1), pos)
	case name == "BindPFlags":
		v.bindFlagSet(r, v.setOf(call.Arg(0)), pos)
	case name == "BindEnv", name == "MustBindEnv":
		v.bindVariables(r, key, call)
	case name == "AutomaticEnv":
		v.store(r, automaticSlot, "", interp.Bool(true), pos)
	case name == "AllowEmptyEnv":
		v.store(r, allowsEmptySlot, "", call.Arg(0), pos)
	case name == "SetEnvPrefix":
		prefix := call.Arg(0)
		if text, known := interp.Text(prefix); known {
			prefix = interp.String(text, pos)
		}
		v.store(r, prefixSlot, "", m.OrIfZero(prefix, m.Load(r.address(prefixSlot, ""), pos)), pos)
	case name == "SetEnvKeyReplacer":
		v.store(r, replacerSlot, "", v.replacements(call.Arg(0), pos), pos)
	case knowledge.GivesViperAFile(name):
		v.store(r, fileSlot, "", interp.Bool(true), pos)
		m.EscapeArguments(call.Call, models.EscapeToDecoder(call))
	default:
		v.store(r, doubtSlot, "", call.Nothing(), pos)
		m.EscapeArguments(call.Call, models.EscapeTo(call.Symbol, call))
	}
}

func (v *viper) store(r *registry, kind slotKind, key string, value interp.Value, pos token.Pos) {
	// Packages often repeat a call, and then their order does not matter.
	old, wasConstant := v.m.Peek(r.address(kind, key)).(*interp.Const)
	if same, isConstant := value.(*interp.Const); !wasConstant || !isConstant || old.Scalar != same.Scalar {
		v.m.Store(r.address(kind, key), value, pos)
	}
	if parent, nested := parentOf(key); nested {
		v.store(r, parentSlot, parent, interp.Bool(true), pos)
	}
}

func parentOf(key string) (string, bool) {
	i := strings.LastIndexByte(key, '.')
	return key[:max(i, 0)], i >= 0
}

// kept returns the value that Set or SetDefault is given, with its type. Only a plain one is followed.
func (v *viper) kept(call *models.Call) interp.Value {
	return v.m.Split(v.m.Boxed(call.Arg(1), call.ArgType(1)), call.Pos, func(value interp.Value) interp.Value {
		if box, ok := value.(*interp.Box); ok && interp.ScalarType(box.Type) != symbolic.NoType || interp.NeverSet(value) {
			return value
		}
		v.m.Escape(value, &interp.Escape{Own: true, Pos: call.Pos}) // Get hands it back
		return interp.Derived(call.Pos, value)
	})
}

// replacements returns a *strings.Replacer as replacerSlot holds it.
func (v *viper) replacements(replacer interp.Value, pos token.Pos) interp.Value {
	args, known := models.ArgumentsOf(v.m.Unbox(replacer), knowledge.Symbol{Pkg: "strings", Name: "NewReplacer"})
	var list strings.Builder
	for _, arg := range args {
		text, constant := interp.Text(arg)
		known = known && constant && !strings.Contains(text, listEnd)
		list.WriteString(text + listEnd)
	}
	if !known || len(args)%2 != 0 {
		return interp.Derived(pos, replacer)
	}
	return interp.String(list.String(), pos)
}

func listed(list string) []string {
	items := strings.Split(list, listEnd)
	return items[:len(items)-1]
}

func (v *viper) bindFlag(r *registry, key string, flag interp.Value, pos token.Pos) {
	v.m.Split(v.m.Unbox(flag), pos, func(flag interp.Value) interp.Value {
		object, _ := flag.(*interp.Object)
		switch h := v.flags.handles[object]; {
		case interp.NeverSet(flag): // an error
		case h != nil && h.flag != nil && h.flag.ID > 0:
			v.store(r, flagSlot, key, interp.Int(int64(h.flag.ID), pos), pos)
		case h != nil && h.flag == nil && key == anyKey:
			// A loop over a set mostly binds each flag under its name.
			v.bindFlagSet(r, h.set, pos)
			v.store(r, doubtSlot, "", &interp.Unknown{Pos: pos}, pos)
		default:
			v.store(r, flagSlot, key, interp.Derived(pos, flag), pos)
		}
		return nil
	})
}

// bindFlagSet binds the flags that a set, which is nil if it is not known, has by now.
func (v *viper) bindFlagSet(r *registry, set *flagSet, pos token.Pos) {
	sure := map[*Flag]bool{}
	if set != nil {
		for _, own := range set.members {
			sure[own.flag] = own.isSure(v.m.Path())
		}
	}
	hasOthers := set == nil || set.escaped || v.Opaque
	for _, flag := range v.reachedBy(set) {
		flag.Observed = true
		key := strings.ToLower(flag.Name)
		var id interp.Value = interp.Int(int64(flag.ID), pos)
		if !sure[flag] {
			id = v.m.Choose(&interp.Unknown{Pos: pos}, id, v.m.Load(r.address(flagSlot, key), pos))
		}
		if key != "" && !flag.Path.IsSuperseded() {
			v.store(r, flagSlot, key, id, pos)
		}
	}
	if hasOthers {
		v.store(r, flagSlot, anyKey, interp.Bool(true), pos)
	}
}

// bindVariables models BindEnv, which takes the prefix now and leaves the rest to each lookup.
func (v *viper) bindVariables(r *registry, key string, call *models.Call) {
	q := v.newLookup(r, key, call.Pos)
	appends := !v.version.Before(knowledge.ViperAppendsVariables)
	bind := func(names []string) interp.Value {
		var list strings.Builder
		for _, name := range names {
			list.WriteString(name + listEnd)
			// This is where the program names the variable, whether or not a lookup is in view.
			reading := models.Reading{Pos: call.Pos, Stack: v.m.Stack()}
			r.bindings[[2]string{key, name}] = reading
			v.env.Find(q.replaced(name), call.Nothing(), reading)
		}
		return q.each(variablesSlot, key, func(earlier interp.Value) interp.Value {
			text, _ := interp.Text(earlier)
			if !appends {
				text = ""
			}
			return interp.String(text+list.String(), call.Pos)
		})
	}
	var names []string
	for _, arg := range call.Args[min(1, len(call.Args)):] {
		if len(names) == 0 || appends {
			names = append(names, models.NamePart(arg))
		}
	}
	if len(names) > 0 {
		v.store(r, variablesSlot, key, bind(names), call.Pos)
		return
	}
	v.store(r, variablesSlot, key, q.withName(key, func(name string) interp.Value { return bind([]string{name}) }), call.Pos)
}
