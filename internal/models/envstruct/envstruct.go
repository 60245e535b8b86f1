// Package envstruct models the libraries that fill a struct from the environment.
//
// Each library has a file, which walks the struct as that library does and says
// which variables each field has. A field then holds its variable, with the
// default of its tag, or else what it held, as the fallback:
//
//	Lease time.Duration `env:"LEASE" envDefault:"15s"` // LEASE, or else 15s
//
// If the library refuses one variable, the program mostly exits. So for a
// deployment in which it does, no field that has a variable is known.
package envstruct

import (
	"github.com/lelint/lelint/internal/interp"
	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/models"
	"github.com/lelint/lelint/internal/symbolic"
	"github.com/lelint/lelint/internal/trace"
)

// Model is the model of all these libraries. They keep no state.
type Model struct {
	M   *interp.Machine
	Env *models.Environment
}

// Call implements models.Model.
func (model Model) Call(call *models.Call) interp.Value {
	switch call.Role {
	case knowledge.ValueOrPanic:
		model.mustSucceed(call.Arg(1), call)
		return call.Arg(0)
	case knowledge.FillsFromEnv:
	default:
		return nil
	}
	model.M.RecordCall(trace.Unread, call.Symbol.Name, call.Call)
	f := &filling{Model: model, call: call, version: knowledge.Version(model.M.VersionOf(call.Symbol.Pkg)), err: call.Nothing()}
	switch call.Symbol.Pkg {
	case knowledge.Envconfig:
		return f.envconfig()
	case knowledge.GoEnvconfig:
		return f.goEnvconfig()
	}
	return f.caarlos()
}

func (model Model) mustSucceed(err interp.Value, call *models.Call) {
	m := model.M
	m.If(m.IsNil(err), call.Pos, nil, func() interp.Value {
		m.Exit(call.Pos, call.Symbol.Name)
		return nil
	})
}

// A filling is one call of a library.
type filling struct {
	Model
	call    *models.Call
	version knowledge.Version
	// err is the call's error. It stays opaque, so that a test of it is not taken for a switch.
	err interp.Value

	// decoder is the operator with which the library parses text.
	decoder string
	// stopsAtError is set if the fields after one that is refused are not filled.
	stopsAtError bool
	// converts is set if the program supplies parsers, or code that changes the text.
	converts bool

	// refused is the condition that the library refuses one of the fields so far.
	refused interp.Value
	// stores are made once that condition is complete. Each is given a function that makes a value depend on it.
	stores []func(unlessRefused func(interp.Value) interp.Value)
}

// fill has walk go through a struct, and then stores what that has found.
func (f *filling) fill(target models.Target, walk func(models.Target)) {
	m := f.M
	f.refused, f.stores = interp.Bool(false), nil
	walk(target)
	for _, store := range f.stores {
		store(func(v interp.Value) interp.Value { return models.UnlessRefused(m, v, f.refused) })
	}
}

// fillArgument is fill for the struct that an argument points to.
func (f *filling) fillArgument(i int, walk func(models.Target)) {
	models.EachTarget(f.M, f.call, f.call.Arg(i), f.call.ArgType(i), func(target models.Target) { f.fill(target, walk) })
}

func (f *filling) refuseIf(cond interp.Value) { f.refused = f.M.Or(f.refused, cond) }

// giveUp allows for the library leaving anything in a field, or refusing it.
func (f *filling) giveUp(field models.Target) {
	field.Havoc(f.M, f.call)
	f.refuseIf(f.call.Nothing())
}

// giveUpCall is for a call whose options are not known.
func (f *filling) giveUpCall() { f.M.EscapeArguments(f.call.Call, models.EscapeToDecoder(f.call)) }

// offer hands the library a value that it does not change, but whose functions it may call.
func (f *filling) offer(v interp.Value) {
	how := models.EscapeTo(f.call.Symbol, f.call)
	how.Briefly, how.Thread.Synchronous, how.Thread.OnSignal = true, true, false
	f.M.Escape(v, how)
}

// enter returns the own struct that a field points to, and makes one if the field is nil and allocate is set.
func (f *filling) enter(field models.Target, allocate bool) (models.Target, bool) {
	held := f.M.Load(field.Address, f.call.Pos)
	inner, isPointer := field.Pointee(held)
	if !isPointer || !inner.IsOwnStruct(f.M) {
		return inner, false
	}
	if allocate && interp.NeverSet(held) {
		inner.Address = f.M.PointerTo(interp.Zero{})
		f.M.Store(field.Address, inner.Address, field.Field.Pos())
	}
	_, inView := inner.Address.(*interp.Pointer)
	return inner, inView
}

// An optionReader reads the fields of a library's struct of options.
type optionReader struct {
	m       *interp.Machine
	options interp.Value
	// unknown is set once one of them was not a constant.
	unknown bool
}

func (r *optionReader) value(name string) interp.Value { return r.m.Field(r.options, name).Value }

func (r *optionReader) isSet(name string) bool { return !interp.NeverSet(r.value(name)) }

func (r *optionReader) constant(name string) symbolic.Scalar {
	value, known := interp.Constant(r.value(name))
	r.unknown = r.unknown || !known
	return value
}
