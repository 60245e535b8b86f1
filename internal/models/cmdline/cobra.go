package cmdline

import (
	"go/token"
	"slices"
	"strings"

	"github.com/lelint/lelint/internal/grammar"
	"github.com/lelint/lelint/internal/interp"
	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/models"
	"github.com/lelint/lelint/internal/trace"
)

// cobra models github.com/spf13/cobra. A command is known by the address of its struct.
type cobra struct {
	*Line
	flags     *flagPackage
	byAddress map[interp.Address]*cobraCommand
	byCommand map[*Command]*cobraCommand
	// onStart and onFinish are run around every command.
	onStart, onFinish []hook
	demands           []demand
	// checksFlags is set if the program may demand more than that of the flags that are given.
	checksFlags bool
	// parsers are those of the call that is executing a command.
	parsers []*Parser
}

type cobraCommand struct {
	*Command
	self *interp.Pointer
	// set is that of Flags, into which cobra merges the persistent ones before it parses.
	set, persistent *flagSet
	// names is the normalizer for it and its subcommands.
	names grammar.Normalizer
	// args holds a pointer to what SetArgs was given, so that the lists of two paths stay apart.
	args *interp.Pointer
	// described is how the call that is executing it reads its arguments.
	described *grammar.Command
	// added is the path on which it became a subcommand.
	added *trace.Guard
	// context is nil until it is given one.
	context *interp.Pointer
}

func newCobra(l *Line) *cobra {
	return &cobra{Line: l, byAddress: map[interp.Address]*cobraCommand{}, byCommand: map[*Command]*cobraCommand{}}
}

// commandAt returns the command that v points to, or nil if that is not known.
func (c *cobra) commandAt(v interp.Value) *cobraCommand {
	m := c.m
	p, ok := m.Each(m.Unbox(v), func(alternative interp.Value) interp.Value {
		if interp.NeverSet(alternative) {
			return nil
		}
		return alternative
	}).(*interp.Pointer)
	if !ok {
		return nil
	}
	cmd := c.byAddress[p.Address()]
	if cmd == nil {
		cmd = c.newCobraCommand(p)
	}
	use, _ := interp.Text(m.Field(p, "Use").Value)
	cmd.Name, _, _ = strings.Cut(use, " ")
	return cmd
}

func (c *cobra) newCobraCommand(p *interp.Pointer) *cobraCommand {
	var pos token.Pos
	if s, ok := c.m.Peek(p).(*interp.Struct); ok && s.Literal != nil {
		pos = s.Literal.Pos
	}
	cmd := &cobraCommand{Command: c.newCommand("", pos), self: p, context: c.m.PointerTo(interp.Zero{})}
	cmd.set, cmd.persistent = c.newSet(knowledge.PFlag, cmd.Command), c.newSet(knowledge.PFlag, cmd.Command)
	cmd.args = c.m.PointerTo(interp.Zero{})
	cmd.hooks = func() []hook { return c.hooksOf(cmd) }
	cmd.flags = func() []*Flag {
		if c.skipsFlags(cmd) {
			return nil
		}
		return c.merged(cmd).allFlags()
	}
	cmd.inherited = func() []*Flag {
		if traverses, known := interp.Constant(c.m.Field(c.byCommand[cmd.root()].self, "TraverseChildren").Value); known && !traverses.True() {
			return nil // merged has the persistent ones
		}
		return cmd.flags()
	}
	cmd.prepare = func() {
		for on := cmd; on != nil; on = c.byCommand[on.Parent] {
			c.mergeInto(on)
		}
	}
	c.byAddress[p.Address()], c.byCommand[cmd.Command] = cmd, cmd
	// Its functions are run as a command, and not as callbacks, wherever it goes.
	p.Guard(func(how *interp.Escape) {
		if c.mayDefineFlags(how) {
			c.MayHaveDefined(how)
		}
	})
	return cmd
}

// mergeInto adds the flags that a command inherits to those that its method Flags returns.
func (c *cobra) mergeInto(cmd *cobraCommand) { cmd.set.copyFrom(c.merged(cmd), c.m.Path()) }

// merged returns a set of all the flags that a command takes, or nil for nil. The nearest one of a name hides the others.
func (c *cobra) merged(cmd *cobraCommand) *flagSet {
	if cmd == nil {
		return nil
	}
	all := *cmd.set
	all.members = slices.Clone(all.members)
	for from := cmd; from != nil; from = c.byCommand[from.Parent] {
		all.copyFrom(from.persistent, c.m.Path())
		if all.names == grammar.ExactNames {
			all.names = from.names
		}
	}
	all.copyFrom(c.global(knowledge.PFlag), c.m.Path())
	return &all
}

func (c *cobra) hooksOf(cmd *cobraCommand) []hook {
	args := func() []interp.Value { return []interp.Value{cmd.self, &interp.Unknown{Pos: cmd.pos}} }
	// Of two hooks such as Run and RunE, cobra calls only the second.
	pick := func(of *cobraCommand, name string) []hook {
		if hooks := c.hooksIn(of.self, args, name+"E"); len(hooks) > 0 {
			return hooks
		}
		return c.hooksIn(of.self, args, name)
	}
	// The nearest persistent hook runs, and those above it only if cobra is told to traverse them.
	inherited := func(name string) (hooks []hook) {
		for from := cmd.Command; from != nil; from = from.Parent {
			for _, found := range pick(c.byCommand[from], name) {
				if len(hooks) > 0 {
					found.fn = c.m.Choose(c.m.Load(c.m.LibraryVariable(traverseRunHooks()), cmd.pos), found.fn, interp.Zero{})
				}
				if !interp.NeverSet(found.fn) {
					hooks = append(hooks, found)
				}
			}
		}
		return hooks
	}
	run := pick(cmd, "Run")
	if len(run) == 0 {
		return nil
	}
	before := inherited("PersistentPreRun")
	slices.Reverse(before)
	return slices.Concat(c.onStart, c.hooksIn(cmd.self, args, "Args"), before, pick(cmd, "PreRun"),
		c.validation(cmd), run, pick(cmd, "PostRun"), inherited("PersistentPostRun"), c.onFinish)
}

func traverseRunHooks() interp.Symbol {
	return interp.Symbol{Pkg: knowledge.Cobra, Name: "EnableTraverseRunHooks"}
}

// Call implements models.Model.
func (c *cobra) Call(call *models.Call) interp.Value {
	if call.Symbol.Receiver() != "Command" {
		return c.function(call)
	}
	cmd := c.commandAt(call.Recv)
	switch call.Symbol.Short() {
	case "Flags", "PersistentFlags", "LocalFlags", "InheritedFlags", "NonInheritedFlags", "LocalNonPersistentFlags":
		return c.flagsOf(cmd, call)
	case "Flag":
		return c.flags.lookUp(c.merged(cmd), call)
	case "MarkFlagRequired", "MarkPersistentFlagRequired":
		c.requireOf(cmd, call)
	case exclusiveGroup, jointGroup, neededGroup:
		c.addGroup(cmd, call)
	case "RemoveCommand", "ResetCommands", "ResetFlags":
		c.Opaque = true
	case "AddCommand":
		c.addCommands(cmd, call)
	case "Root", "Parent":
		return c.ancestor(cmd, call)
	case "SetContext":
		if cmd != nil {
			c.m.Store(cmd.context, call.Arg(0), call.Pos)
		}
	case "Context":
		return c.contextOf(cmd, call.Pos)
	case "Execute":
		return c.execute(call.Recv, nil, call)
	case "ExecuteContext":
		return c.execute(call.Recv, call.Arg(0), call)
	case "ExecuteC":
		return interp.Tuple(call.Nothing(), c.execute(call.Recv, nil, call))
	case "ExecuteContextC":
		return interp.Tuple(call.Nothing(), c.execute(call.Recv, call.Arg(0), call))
	case "ParseFlags":
		c.parseFlags(cmd, call)
	case "SetArgs":
		if c.mayHoldOwnFlags(call.Arg(0)) {
			c.argsMadeUp = true
			c.feed(c.Flags, call.Pos)
		}
		if cmd != nil {
			c.m.Store(cmd.args, c.m.PointerTo(call.Arg(0)), call.Pos)
		}
	case "SetGlobalNormalizationFunc":
		if names := c.normalizer(call.Arg(0)); cmd != nil {
			cmd.names = names
		}
	}
	return call.Nothing()
}

// flagsOf models the methods that return one of a command's sets.
func (c *cobra) flagsOf(cmd *cobraCommand, call *models.Call) interp.Value {
	switch method := call.Symbol.Short(); {
	case cmd == nil:
		return &interp.Unknown{Pos: call.Pos, From: interp.Symbol{Pkg: knowledge.PFlag, Name: "FlagSet"}, NonNil: true}
	case method == "Flags":
		return cmd.set.object
	case method == "PersistentFlags":
		return cmd.persistent.object
	}
	// The others are copies, each of some of the flags.
	c.mergeInto(cmd)
	part, method := c.newSet(knowledge.PFlag, nil), call.Symbol.Short()
	part.copyFrom(cmd.set, c.m.Path())
	var inherited []*Flag
	for above := c.byCommand[cmd.Parent]; above != nil; above = c.byCommand[above.Parent] {
		inherited = slices.Concat(inherited, above.persistent.allFlags(), c.global(knowledge.PFlag).allFlags())
	}
	part.members = slices.DeleteFunc(part.members, func(m member) bool {
		isPersistent := slices.Contains(cmd.persistent.allFlags(), m.flag) || slices.Contains(c.global(knowledge.PFlag).allFlags(), m.flag)
		return slices.Contains(inherited, m.flag) != (method == "InheritedFlags") || method == "LocalNonPersistentFlags" && isPersistent
	})
	return part.object
}

func (c *cobra) skipsFlags(cmd *cobraCommand) bool {
	skips, _ := interp.Constant(c.m.Field(cmd.self, "DisableFlagParsing").Value)
	return skips.True()
}

// parseFlags models the method of that name, of a command that may be nil.
func (c *cobra) parseFlags(cmd *cobraCommand, call *models.Call) {
	if cmd != nil && c.skipsFlags(cmd) {
		return
	}
	flags := c.reachedBy(c.merged(cmd))
	c.parse(flags)
	c.addParser(grammar.Assumed, &grammar.Command{Flags: idsOf(flags)}, call.Arg(0), 1)
}

func (c *cobra) function(call *models.Call) interp.Value {
	var hooks []hook
	for _, fn := range call.Args {
		hooks = append(hooks, hook{fn, func() []interp.Value { return nil }})
	}
	switch call.Symbol.Name {
	case "OnInitialize":
		c.onStart = append(c.onStart, hooks...)
	case "MarkFlagRequired":
		c.require(c.setOf(call.Arg(0)), call.Arg(1))
	case "OnFinalize":
		c.onFinish = append(c.onFinish, hooks...)
	}
	return call.Nothing()
}

func (c *cobra) addCommands(parent *cobraCommand, call *models.Call) {
	for _, arg := range call.Args {
		children := []interp.Value{arg}
		if call.Spread {
			var inView bool
			children, _, inView = c.m.Elements(arg)
			c.Opaque = c.Opaque || !inView
		}
		for _, v := range children {
			switch child := c.commandAt(v); {
			case child == nil:
				c.Opaque = true
				if fn := interp.SkippedFor(v); fn != nil {
					c.Skipped = append(c.Skipped, fn)
				}
			case parent != nil:
				parent.adopt(child.Command)
				child.added = c.m.Path()
			}
		}
	}
}

func (c *cobra) ancestor(cmd *cobraCommand, call *models.Call) interp.Value {
	if cmd == nil || c.running == nil {
		return call.Nothing()
	}
	ancestor := cmd.Parent
	if call.Symbol.Short() == "Root" {
		ancestor = cmd.root()
	}
	if ancestor == nil {
		return call.Nothing()
	}
	return c.byCommand[ancestor].self
}

// contextOf returns a command's context: its own, or else the nearest ancestor's.
func (c *cobra) contextOf(cmd *cobraCommand, pos token.Pos) interp.Value {
	if cmd == nil {
		return c.contexts.New(&trace.Event{Opaque: true}, &interp.Unknown{Pos: pos}, pos)
	}
	own := c.m.Load(cmd.context, pos)
	return c.m.Choose(c.m.IsNil(own), c.contextOf(c.byCommand[cmd.Parent], pos), own)
}

func (c *cobra) execute(v, ctx interp.Value, call *models.Call) interp.Value {
	m := c.m
	root := c.commandAt(v)
	if root == nil {
		c.parse(c.Flags)
		return call.Nothing()
	}
	root = c.byCommand[root.root()]
	if ctx == nil {
		own := m.Load(root.context, call.Pos)
		ctx = m.Choose(m.IsNil(own), c.contexts.New(&trace.Event{}, interp.Zero{}, call.Pos), own)
	}
	m.Store(root.context, ctx, call.Pos)
	outer := c.parsers
	c.parsers = c.addCobraParsers(root)
	err := c.Line.execute(root.Command, call.Pos)
	for _, parser := range c.parsers {
		parser.Runs, parser.Err = root.Command, err
	}
	c.parsers = outer
	return err
}

// runAsComponent models Run of component-base's package cli.
func (c *cobra) runAsComponent(call *models.Call) interp.Value {
	if cmd := c.commandAt(call.Arg(0)); cmd != nil {
		cmd.names = grammar.UnderscoresAsDashes
	}
	return c.execute(call.Arg(0), nil, call)
}
