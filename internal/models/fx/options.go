package fx

import (
	"go/types"
	"slices"

	"github.com/lelint/lelint/internal/interp"
	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/models"
)

// An application is what the options of one call of New add up to. Without
// Private and Decorate, every module sees the same providers.
type application struct {
	*Model
	providers []*function
	// loggers ask for the results of the WithLogger constructors, which fx does before it invokes anything.
	loggers []*function
}

// A module is the part of an application that one call of New or Module makes.
type module struct {
	// invoked holds the functions to invoke, in order. Once the module is complete, those of its submodules are among them.
	invoked    []*function
	submodules []*module
	// dependsOnOrder is set if releases of fx differ on that order.
	dependsOnOrder bool
}

// module reads the options of a call, from the argument first on. It reports false if any is not modelled.
func (a *application) module(call *models.Call, first int) (*module, bool) {
	mod := &module{}
	if !a.options(mod, call, first) {
		return nil, false
	}
	var inner []*function
	for _, sub := range mod.submodules {
		inner, mod.dependsOnOrder = append(inner, sub.invoked...), mod.dependsOnOrder || sub.dependsOnOrder
	}
	mod.dependsOnOrder = mod.dependsOnOrder || len(inner) > 0 && len(mod.invoked) > 0
	if a.version.Before(knowledge.FxInvokesModulesFirst) {
		mod.invoked = slices.Concat(mod.invoked, inner)
	} else {
		mod.invoked = slices.Concat(inner, mod.invoked)
	}
	return mod, true
}

// options reads on after an option that it cannot take, so that one run learns of all the code that it has missed.
func (a *application) options(mod *module, call *models.Call, first int) bool {
	options, ok := a.arguments(call, first)
	for _, option := range options {
		ok = a.option(mod, option) && ok
	}
	return ok
}

func (a *application) option(mod *module, v interp.Value) bool {
	if u, ok := a.m.Unbox(v).(*interp.Unknown); ok {
		return u.IsSymbol() && u.From == interp.Symbol{Pkg: knowledge.Fx, Name: "NopLogger"}
	}
	option := a.described(v)
	if option == nil {
		return false
	}
	switch option.maker {
	case "StartTimeout", "StopTimeout":
		return true
	case "Options":
		return a.options(mod, option.call, 0)
	case "Module":
		sub, ok := a.module(option.call, 1)
		mod.submodules = append(mod.submodules, sub)
		return ok
	case "Provide":
		return a.collect(&a.providers, option, a.function)
	case "Supply":
		return a.collect(&a.providers, option, a.supplier)
	case "Invoke":
		return a.collect(&mod.invoked, option, a.function)
	case "Populate":
		return a.populate(mod, option)
	case "WithLogger":
		return a.collect(&a.providers, option, a.function) && a.installLogger(option.call)
	}
	return false
}

// collect adds a function to list for each argument of an option.
func (a *application) collect(list *[]*function, option *description, read func(interp.Value) *function) bool {
	args, ok := a.arguments(option.call, 0)
	for _, arg := range args {
		fn := read(arg)
		if fn == nil {
			return false
		}
		*list = append(*list, fn)
	}
	return ok
}

// installLogger hands fx the result of the provider that has just been added.
func (a *application) installLogger(call *models.Call) bool {
	outputs := a.providers[len(a.providers)-1].outputs
	if len(outputs) != 1 {
		return false
	}
	install := interp.Native(func(given *interp.Call) interp.Value {
		a.m.Escape(given.Arg(0), models.EscapeTo(call.Symbol, call))
		return nil
	})
	a.loggers = append(a.loggers, &function{value: install, inputs: []input{{key: outputs[0].key}}})
	return true
}

// populate invokes a function that stores values of the container through the option's pointers.
func (a *application) populate(mod *module, option *description) bool {
	targets, ok := a.arguments(option.call, 0)
	fn := &function{value: interp.Native(func(given *interp.Call) interp.Value {
		for i, target := range targets {
			a.m.Store(target, given.Arg(i), given.Pos)
		}
		return nil
	})}
	for _, target := range targets {
		pointer, isPointer := a.dynamicType(target).(*types.Pointer)
		if !isPointer {
			return false
		}
		wanted, known := a.input(pointer.Elem(), "")
		fn.inputs, ok = append(fn.inputs, wanted), ok && known
	}
	mod.invoked = append(mod.invoked, fn)
	return ok
}
