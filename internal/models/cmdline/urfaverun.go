package cmdline

import (
	"go/token"
	"slices"

	"github.com/lelint/lelint/internal/interp"
	"github.com/lelint/lelint/internal/models"
	"github.com/lelint/lelint/internal/symbolic"
	"github.com/lelint/lelint/internal/trace"
)

// runApp models Run. ctx is nil if it is given none.
func (u *urfave) runApp(call *models.Call, release urfaveRelease, ctx, args interp.Value) interp.Value {
	m := u.m
	if ctx == nil {
		ctx = u.contexts.New(&trace.Event{}, interp.Zero{}, call.Pos)
	}
	root := &urfaveCommand{release: release, self: call.Recv, present: interp.Bool(true), isFed: isMadeUp(args)}
	if release.isV3() && u.running != nil { // the context may make it a subcommand of the one that is running
		root.unread = []interp.Value{call.Nothing()}
		u.Opaque = true
	}
	u.readCommand(root, call)
	parser, described := u.addUrfaveParser(root, args)
	anyLeads := false
	for _, c := range root.tree() {
		c.body = func() interp.Value { return u.runCommand(c.descent(), ctx, call.Pos) }
		anyLeads = anyLeads || u.leads(c.Command)
		for _, use := range c.uses {
			use.unlessGiven = u.currentDefault(use.urfaveFlag, use.element)
		}
	}
	defaults := snapshotDefaults(root)
	u.enter(root)
	err := u.execute(root.Command, call.Pos)
	if !anyLeads { // a site that follows may depend on any of them
		for _, c := range root.tree()[1:] {
			m.If(call.Nothing(), call.Pos, func() interp.Value { u.enter(c); return interp.Zero{} }, nil)
		}
	}
	// Run returns nil after showing help, so only a site within the commands is surely not reached after a refusal.
	parser.Runs, parser.Refusals = root.Command, u.refusals(described, defaults)
	return err
}

func snapshotDefaults(root *urfaveCommand) map[*urfaveUse]urfaveDefault {
	defaults := map[*urfaveUse]urfaveDefault{}
	for _, c := range root.tree() {
		for _, use := range c.uses {
			defaults[use] = use.unlessGiven
		}
	}
	return defaults
}

// enter models a command setting its flags to their defaults, and parsing them.
func (u *urfave) enter(c *urfaveCommand) {
	m := u.m
	uses, flags := slices.Clone(c.uses), c.ownFlags()
	if len(c.unread) > 0 {
		for _, flag := range u.unattached() {
			uses, flags = append(uses, &urfaveUse{urfaveFlag: flag, present: interp.Bool(true)}), append(flags, flag.Flag)
		}
	}
	held := map[*urfaveUse]interp.Value{} // by the variables of the flags that it may lack
	for _, use := range uses {
		if c.parent != nil || use.element == nil {
			use.unlessGiven = u.currentDefault(use.urfaveFlag, use.element)
		}
		value := use.unlessGiven.value
		switch {
		case use.target == nil:
			value = use.input(value)
		case use.spec.destination != nil && !isConstant(use.present):
			held[use] = m.Peek(use.target)
			if bound, input := u.link(held[use], use.target); bound == use.Flag {
				held[use] = input.Fallback
			}
			value = m.Choose(use.present, value, held[use])
		}
		m.Store(use.address, value, use.At)
		// Version 2 keeps what a source has supplied in the flag itself.
		if _, isPointer := m.Unbox(use.element).(*interp.Pointer); isPointer && c.release.isV2() && len(use.spec.sources) > 0 && use.scalarType() != symbolic.NoType {
			m.Store(m.FieldAddress(m.Unbox(use.element), "Value"), u.decoded(use.urfaveFlag, use.unlessGiven, use.At), token.NoPos)
		}
	}
	u.parse(flags)
	for _, use := range uses {
		if held[use] != nil && !slices.ContainsFunc(uses, use.sharesVariable) {
			m.Store(use.target, m.Choose(use.present, m.Peek(use.target), held[use]), token.NoPos)
		}
		// The altsrc of version 1 overrides an argument that it fails to see, as under an alias.
		if use.isTangled || use.spec.isFilled && c.release.isV1() {
			m.Store(use.address, &interp.Unknown{Pos: use.At, Prior: m.Load(use.address, use.At)}, token.NoPos)
		}
	}
	if c.isFed {
		u.feed(flags, c.pos)
	}
}

// unattached returns the flags that no command is seen to have.
func (u *urfave) unattached() []*urfaveFlag {
	return slices.DeleteFunc(slices.Clone(u.flags), func(flag *urfaveFlag) bool { return flag.isAttached || flag.Path.IsSuperseded() })
}

// hooksOf returns the functions that may be called when c is the command to run.
func (u *urfave) hooksOf(c *urfaveCommand) []hook {
	hooks := u.hooksIn(c.self, nil, "Action")
	for _, from := range c.lineage() {
		hooks = append(hooks, u.hooksIn(from.self, nil, "Before", "After")...)
		for _, use := range from.uses {
			hooks = append(hooks, u.hooksIn(use.element, nil, "Action")...)
		}
	}
	return hooks
}

// A stage is a part of a command's run. It returns an error, or nil if the path goes no further.
type stage func() interp.Value

// inTurn runs stages until one fails.
func (u *urfave) inTurn(pos token.Pos, stages ...stage) interp.Value {
	if len(stages) == 0 {
		return interp.Zero{}
	}
	err := stages[0]()
	if err == nil || len(stages) == 1 {
		return err
	}
	return u.m.If(u.m.IsNil(err), pos, func() interp.Value { return u.inTurn(pos, stages[1:]...) }, func() interp.Value { return err })
}

// runCommand runs the last of some commands, each of which is a subcommand of the one before. The first has been entered.
func (u *urfave) runCommand(descent []*urfaveCommand, ctx interp.Value, pos token.Pos) interp.Value {
	u.parse(u.loose)
	if descent[0].release.isV3() {
		return u.runTogether(descent, ctx, pos)
	}
	return u.runNested(descent, ctx, pos)
}

// runNested is for versions 1 and 2, in which a command's Before runs ahead of its subcommand's parsing.
func (u *urfave) runNested(descent []*urfaveCommand, ctx interp.Value, pos token.Pos) interp.Value {
	m, c := u.m, descent[0]
	object := u.newObject(c, "Context", pos)
	m.SetFields(object, interp.Field{Name: "Context", Value: ctx})
	args := func() []interp.Value { return []interp.Value{object} }
	before := func() interp.Value {
		err := u.hookStage(c.self, "Before", args, pos)()
		if object.Escaped && !m.Stopped() { // its context may have been replaced
			m.Store(m.FieldAddress(object, "Context"), u.unknownContext(pos), token.NoPos)
		}
		return err
	}
	last := u.hookStage(c.self, "Action", args, pos)
	if len(descent) > 1 {
		last = func() interp.Value {
			u.enter(descent[1])
			return u.runNested(descent[1:], m.Field(object, "Context").Value, pos)
		}
	}
	err := u.inTurn(pos, slices.Concat([]stage{before}, u.flagActions(c, args, pos), []stage{last})...)
	return u.after(c, err, args, pos)
}

// runTogether is for version 3, which parses everything first. Each Before may replace the context.
func (u *urfave) runTogether(descent []*urfaveCommand, first interp.Value, pos token.Pos) interp.Value {
	m := u.m
	ctx := m.PointerTo(first)
	argsOf := func(c *urfaveCommand) func() []interp.Value {
		return func() []interp.Value { return []interp.Value{m.Load(ctx, pos), c.object} }
	}
	var befores, actions []stage
	for i, c := range descent {
		if i > 0 {
			u.enter(c)
		}
		u.newObject(c, "Command", pos)
		befores = append(befores, func() interp.Value { return u.replaceContext(c, ctx, pos) })
		actions = append(actions, u.flagActions(c, argsOf(c), pos)...)
	}
	last := descent[len(descent)-1]
	err := u.inTurn(pos, slices.Concat(befores, actions, []stage{u.hookStage(last.self, "Action", argsOf(last), pos)})...)
	for _, c := range last.lineage() {
		err = u.after(c, err, argsOf(c), pos)
	}
	return err
}

// replaceContext runs a Before of version 3, and keeps the context that it returns unless that is nil.
func (u *urfave) replaceContext(c *urfaveCommand, ctx *interp.Pointer, pos token.Pos) interp.Value {
	m := u.m
	return m.Split(m.Field(c.self, "Before").Value, pos, func(fn interp.Value) interp.Value {
		if interp.NeverSet(fn) {
			return interp.Zero{}
		}
		old := m.Load(ctx, pos)
		result := m.Apply(fn, pos, old, c.object)
		switch own, _ := m.Unbox(fn).(*interp.Func); {
		case m.Stopped():
			return nil
		case own != nil && own.Results() == 1: // a pre-release
			return result
		case own != nil && own.Results() == 2:
			m.Store(ctx, m.Choose(m.IsNil(m.Result(result, 0)), old, m.Result(result, 0)), token.NoPos)
			return m.Result(result, 1)
		}
		m.Store(ctx, u.unknownContext(pos), token.NoPos)
		return &interp.Unknown{Pos: pos}
	})
}

func (u *urfave) unknownContext(pos token.Pos) interp.Value {
	return u.contexts.New(&trace.Event{Opaque: true}, &interp.Unknown{Pos: pos}, pos)
}

func (u *urfave) newObject(c *urfaveCommand, typeName string, pos token.Pos) *interp.Object {
	c.object = &interp.Object{Type: interp.Symbol{Pkg: c.release.path, Name: typeName}, Pos: pos}
	u.byObject[c.object] = c
	return c.object
}

// hookStage returns the stage that calls the function in a field, if there is one.
func (u *urfave) hookStage(v interp.Value, field string, args func() []interp.Value, pos token.Pos) stage {
	return func() interp.Value { return u.runHooks(u.hooksIn(v, args, field), pos) }
}

// after runs a command's After, which is deferred, and returns the error of both.
func (u *urfave) after(c *urfaveCommand, err interp.Value, args func() []interp.Value, pos token.Pos) interp.Value {
	if err == nil || !u.has(c.self, "After") {
		return err
	}
	own := u.hookStage(c.self, "After", args, pos)()
	if own == nil {
		return nil
	}
	return u.m.Choose(u.m.IsNil(err), own, err)
}

// flagActions returns a stage for each flag of a command that has an Action, which is called if the flag is set.
func (u *urfave) flagActions(c *urfaveCommand, args func() []interp.Value, pos token.Pos) (stages []stage) {
	for _, use := range c.uses {
		if !u.has(use.element, "Action") {
			continue
		}
		withValue := func() []interp.Value { return append(args(), u.value(use.Flag, pos)) }
		stages = append(stages, func() interp.Value {
			isSet := u.m.And(use.present, u.isSet(use.Flag, use.unlessGiven, pos))
			if c.release.isV3() { // releases differ on whether a source counts
				isSet = u.m.And(isSet, u.m.Or(u.given(use.Flag, pos), &interp.Unknown{Pos: pos}))
			}
			return u.m.If(isSet, pos, u.hookStage(use.element, "Action", withValue, pos), func() interp.Value { return interp.Zero{} })
		})
	}
	return stages
}
