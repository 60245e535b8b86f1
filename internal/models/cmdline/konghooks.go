package cmdline

import (
	"encoding/hex"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/lelint/lelint/internal/interp"
	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/models"
	"github.com/lelint/lelint/internal/trace"
)

// This file has the methods that kong calls. It fills their parameters by type.
//
// A command's Run and AfterApply are run where kong runs them. The other hooks see
// flags half filled, or run only for some arguments, and are treated as callbacks.

// methodOf returns the own method of this name that a struct or a field has, or nil.
func (p *kongParser) methodOf(at place, name string) *types.Func {
	if p.m.IsLibraryType(at.typ) {
		return nil
	}
	found, _, _ := types.LookupFieldOrMethod(at.typ, true, nil, name)
	method, _ := found.(*types.Func)
	return method
}

// A kongHook is a method that a struct or a field may have. It can ask for the struct of the command of, or of one above that.
type kongHook struct {
	at   place
	name string
	of   *kongCommand
}

// resolve returns the method with its receiver as that is now, and false if there is none.
func (p *kongParser) resolve(h kongHook) (hook, bool) {
	method := p.methodOf(h.at, h.name)
	if method == nil {
		return hook{}, false
	}
	fn := p.boundMethod(h.at, h.name)
	return hook{fn, func() []interp.Value { return p.argumentsFor(method, h.of) }}, fn != nil
}

// runInTurn runs hooks until one fails, and returns its error.
func (p *kongParser) runInTurn(hooks []kongHook, pos token.Pos) interp.Value {
	if len(hooks) == 0 {
		return interp.Zero{}
	}
	first, found := p.resolve(hooks[0])
	if !found {
		return p.runInTurn(hooks[1:], pos)
	}
	err := p.runHooks([]hook{first}, pos)
	if err == nil || len(hooks) == 1 {
		return err
	}
	return p.m.If(p.m.IsNil(err), pos, func() interp.Value { return p.runInTurn(hooks[1:], pos) }, func() interp.Value { return err })
}

func (p *kongParser) boundMethod(at place, name string) interp.Value {
	if _, isPointer := at.typ.(*types.Pointer); isPointer {
		return p.m.Method(p.m.Load(at.address, token.NoPos), at.typ, name)
	}
	return p.m.Method(at.address, types.NewPointer(at.typ), name)
}

func (p *kongParser) argumentsFor(method *types.Func, of *kongCommand) (args []interp.Value) {
	for param := range method.Signature().Params().Variables() {
		args = append(args, p.argumentFor(param.Type(), of, param.Pos()))
	}
	return args
}

func (p *kongParser) argumentFor(typ types.Type, of *kongCommand, pos token.Pos) interp.Value {
	m := p.m
	switch interp.TypeSymbol(typ) {
	case interp.Symbol{Pkg: knowledge.Kong, Name: "Context"}:
		return p.context
	case interp.Symbol{Pkg: knowledge.Kong, Name: "Kong"}:
		return p.self
	}
	for _, c := range of.lineage() {
		if interp.IsExact(typ) && types.Identical(typ, types.NewPointer(c.typ)) {
			return c.address
		}
	}
	return m.Each(m.Load(p.slot(typ, false), pos), func(bound interp.Value) interp.Value {
		if !interp.NeverSet(bound) {
			return m.Unbox(bound)
		}
		return m.Each(m.Load(p.slot(typ, true), pos), func(bound interp.Value) interp.Value {
			if interp.NeverSet(bound) {
				return &interp.Unknown{Pos: pos}
			}
			return bound
		})
	})
}

// slot returns the address of what is bound to a type: a value of just that type, or one that implements it.
func (p *kongParser) slot(typ types.Type, implements bool) interp.Value {
	name := hex.EncodeToString([]byte(types.TypeString(types.Unalias(typ), nil)))
	if implements {
		name += "i"
	}
	return p.m.FieldAddress(p.bindings, name)
}

func (p *kongParser) fill(slot, v interp.Value, pos token.Pos) {
	if earlier := p.m.Load(slot, pos); !interp.NeverSet(earlier) { // which one wins depends on how each was bound
		v = p.m.Choose(&interp.Unknown{Pos: pos}, v, earlier)
	}
	p.m.Store(slot, v, pos)
}

// bindValues binds each argument to its own type.
func (p *kongParser) bindValues(call *models.Call) {
	for i, arg := range call.Args {
		v := p.m.Boxed(arg, call.ArgType(i))
		if box, ok := v.(*interp.Box); ok && box.Type != nil && interp.IsExact(box.Type) && !call.Spread {
			p.fill(p.slot(box.Type, false), box, call.Pos)
		} else {
			p.m.Escape(v, &interp.Escape{Own: true, Pos: call.Pos})
		}
	}
}

// bindTo models BindTo(value, (*Interface)(nil)).
func (p *kongParser) bindTo(call *models.Call) {
	v := p.m.Boxed(call.Arg(0), call.ArgType(0))
	if pointer, ok := call.ArgType(1).(*types.Pointer); ok && types.IsInterface(pointer.Elem()) {
		p.fill(p.slot(pointer.Elem(), true), v, call.Pos)
	} else {
		p.m.Escape(v, &interp.Escape{Own: true, Pos: call.Pos})
	}
}

// lineage returns the commands from the top down to c, which may be nil.
func (c *kongCommand) lineage() []*kongCommand {
	if c == nil {
		return nil
	}
	return append(c.parent.lineage(), c)
}

// places returns all that a command has hooks on.
func (c *kongCommand) places() []place { return slices.Concat([]place{c.place}, c.embedded, c.values) }

func kongHooks() []string {
	return []string{"BeforeReset", "BeforeResolve", "BeforeApply", "Validate", "AfterApply"}
}

// hasChecks reports whether a hook may refuse the arguments for a command. It also notes one that may add a resolver.
func (p *kongParser) hasChecks(c *kongCommand) (checks bool) {
	for _, at := range c.places() {
		for _, name := range kongHooks() {
			method := p.methodOf(at, name)
			checks = checks || method != nil
			if method != nil && method.Signature().Params().Len() > 0 && (name == "BeforeResolve" || name == "BeforeReset" && at == c.place) {
				p.hasResolvers = true
			}
		}
	}
	return checks
}

// hasOwnAfterApply reports whether a command has that hook, and nothing that it embeds has. Releases differ on those.
func (p *kongParser) hasOwnAfterApply(c *kongCommand) bool {
	has := func(at place) bool { return p.methodOf(at, "AfterApply") != nil }
	return has(c.place) && !slices.ContainsFunc(c.embedded, has)
}

// runCallbacks allows for the hooks and decoders that are not run in their turn.
func (p *kongParser) runCallbacks(pos token.Pos) {
	for _, c := range p.commands {
		for i, at := range c.places() {
			names := kongHooks()
			if i > len(c.embedded) {
				names = append(names, kongDecoders()...)
			}
			for _, name := range names {
				if i > 0 || name != "AfterApply" || !p.hasOwnAfterApply(c) {
					p.runAsCallback(at, name, nil, pos)
				}
			}
		}
	}
}

func (p *kongParser) runAsCallback(at place, name string, of *kongCommand, pos token.Pos) {
	if hook, found := p.resolve(kongHook{at, name, of}); found {
		p.m.Spawn(&trace.Thread{Kind: trace.Callback, Synchronous: true, Via: knowledge.Kong}, hook.fn, pos, hook.args()...)
	}
}

func (p *kongParser) afterApply(c *kongCommand) (hooks []kongHook) {
	for _, above := range c.lineage() {
		if p.hasOwnAfterApply(above) {
			hooks = append(hooks, kongHook{above.place, "AfterApply", nil})
		}
	}
	return hooks
}

// runMethods returns the Run of a command, and then that of each one above it.
func (p *kongParser) runMethods(c *kongCommand) (hooks []kongHook) {
	for above := c; above != nil; above = above.parent {
		if p.methodOf(above.place, "Run") != nil {
			hooks = append(hooks, kongHook{above.place, "Run", above})
		}
	}
	return hooks
}

// hooksOf returns the Run methods of a command, if it can be selected.
func (p *kongParser) hooksOf(c *kongCommand) (hooks []hook) {
	for _, method := range p.runMethods(c) {
		if hook, found := p.resolve(method); found && c.canBeSelected() {
			hooks = append(hooks, hook)
		}
	}
	return hooks
}

func (p *kongParser) leadsToSite(c *kongCommand) bool {
	return slices.ContainsFunc(p.hooksOf(c), func(h hook) bool { return p.m.Leads(h.fn) })
}

// pendingHooks returns what code out of view may run of a command.
func (p *kongParser) pendingHooks(c *kongCommand) []hook {
	if p.context.Escaped || p.self.Escaped && p.selection == nil {
		return p.hooksOf(c)
	}
	return nil
}

// runSelected models Context.Run, and returns its error. It runs only the commands that lead to a site.
func (p *kongParser) runSelected(pos token.Pos) interp.Value {
	m := p.m
	leads := slices.DeleteFunc(slices.Clone(p.commands), func(c *kongCommand) bool { return !p.leadsToSite(c) })
	var runFrom func(i int) interp.Value
	runFrom = func(i int) interp.Value {
		if i == len(leads) {
			return &interp.Unknown{Pos: pos}
		}
		isSelected := m.Equal(p.selection, p.token(leads[i].Command))
		return m.If(isSelected, pos, func() interp.Value { return p.run(leads[i].Command, pos) }, func() interp.Value { return runFrom(i + 1) })
	}
	if len(leads) == 0 { // then the others matter, to a site after this call
		how := &interp.Escape{Own: true, Pos: pos}
		m.Escape(m.Load(p.bindings, pos), how)
		for _, c := range p.commands {
			p.runAsCallback(c.place, "Run", c, pos)
			p.runAsCallback(c.place, "AfterRun", nil, pos)
		}
	}
	if err := runFrom(0); err != nil {
		return err
	}
	return &interp.Unknown{Pos: pos}
}

// runCommand runs the selected command.
func (p *kongParser) runCommand(c *kongCommand) interp.Value {
	if p.selection == nil {
		p.parse(p.flags())
	}
	for _, above := range c.lineage() {
		for method := range types.NewMethodSet(types.NewPointer(above.typ)).Methods() {
			if name := method.Obj().Name(); strings.HasPrefix(name, "Provide") {
				if provider, found := p.resolve(kongHook{above.place, name, above}); found {
					p.m.Escape(provider.fn, &interp.Escape{Own: true, Pos: c.pos})
				}
			}
		}
	}
	err := p.runInTurn(p.runMethods(c), c.pos)
	for _, above := range c.lineage() {
		for _, at := range slices.Concat([]place{above.place}, above.embedded) {
			if hook, found := p.resolve(kongHook{at, "AfterRun", nil}); found {
				p.m.Apply(hook.fn, c.pos, hook.args()...)
				err = &interp.Unknown{Pos: c.pos}
			}
		}
	}
	return err
}
