package cmdline

import (
	"go/token"
	"slices"

	"github.com/lelint/lelint/internal/interp"
	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/models"
	"github.com/lelint/lelint/internal/symbolic"
)

// An urfaveCommand is an App or a Command, as it is when Run is called.
type urfaveCommand struct {
	*Command
	release urfaveRelease
	// self is the struct, or points to it. present is the condition that its parent has it.
	self, present interp.Value
	parent        *urfaveCommand
	subcommands   []*urfaveCommand
	uses          []*urfaveUse
	// external holds the flags of package flag that it takes in.
	external      []*Flag
	takesExternal bool

	// unread holds each of its flags, or lists of flags, that is not in view.
	unread []interp.Value
	// hasOthers is set if it may have subcommands that are not in view, and checks if it may refuse well-formed arguments.
	hasOthers, checks bool
	// isFed is set if it may parse arguments that the process was not given.
	isFed bool
	// object is what its hooks are given in the run that is under way.
	object *interp.Object
}

// An urfaveUse is a flag as one command has it.
type urfaveUse struct {
	*urfaveFlag
	// element is the struct, or points to it. present is the condition that the command has it.
	element, present interp.Value
	// isLocal is the condition that subcommands do not take it.
	isLocal interp.Value
	// isTangled is set if what it ends up with is not modelled.
	isTangled bool
	// unlessGiven is set when the command is entered.
	unlessGiven urfaveDefault
}

func (use *urfaveUse) sharesVariable(other *urfaveUse) bool {
	return use != other && use.target != nil && other.target != nil && use.target.Address() == other.target.Address()
}

// lineage returns c, which may be nil, and the commands above it, nearest first.
func (c *urfaveCommand) lineage() (all []*urfaveCommand) {
	for ; c != nil; c = c.parent {
		all = append(all, c)
	}
	return all
}

// descent returns the commands that are entered on the way to c, and c.
func (c *urfaveCommand) descent() []*urfaveCommand {
	all := c.lineage()
	slices.Reverse(all)
	return all
}

func (c *urfaveCommand) tree() []*urfaveCommand {
	all := []*urfaveCommand{c}
	for _, sub := range c.subcommands {
		all = append(all, sub.tree()...)
	}
	return all
}

func (c *urfaveCommand) ownFlags() []*Flag {
	flags := slices.Clone(c.external)
	for _, use := range c.uses {
		flags = append(flags, use.Flag)
	}
	return flags
}

// readCommand builds the tree of commands under an App or a Command.
func (u *urfave) readCommand(c *urfaveCommand, run *models.Call) {
	m := u.m
	name, _ := interp.Text(m.Field(c.self, "Name").Value)
	c.Command = u.newCommand(name, run.Pos)
	c.flags = c.ownFlags
	c.hooks = func() []hook { return u.hooksOf(c) }
	if c.parent != nil {
		c.parent.adopt(c.Command)
	}
	if p, ok := m.Unbox(c.self).(*interp.Pointer); ok {
		u.byAddress[p.Address()] = c
	}
	u.readFlags(c, m.Field(c.self, "Flags").Value, run)
	u.readExtras(c, run)

	list := m.Field(c.self, "Commands").Value
	if c.parent != nil && !c.release.isV3() {
		list = m.Field(c.self, "Subcommands").Value
	}
	children, inView := u.listed(list)
	if !inView || len(children) > 0 && len(c.Words()) >= maxNesting {
		c.hasOthers = true
		u.missed(list)
		return
	}
	for _, child := range children {
		sub := &urfaveCommand{release: c.release, self: child.value, present: child.present, parent: c, isFed: c.isFed}
		c.subcommands = append(c.subcommands, sub)
		u.readCommand(sub, run)
	}
}

// A listEntry is an element of a list, with the condition that it is there.
type listEntry struct{ value, present interp.Value }

// listed returns the distinct elements of a list. After an append under a condition, the machine has each earlier one twice: once for each path.
func (u *urfave) listed(list interp.Value) (entries []listEntry, inView bool) {
	m := u.m
	elements, _, inView := m.Elements(list)
	for i, present := range m.Presence(list) {
		isSame := func(entry listEntry) bool { return m.Unbox(entry.value) == m.Unbox(elements[i]) }
		if first := slices.IndexFunc(entries, isSame); first >= 0 {
			entries[first].present = m.Or(entries[first].present, present)
		} else {
			entries = append(entries, listEntry{elements[i], present})
		}
	}
	return entries, inView
}

// missed notes a value that may hold flags or commands which are not in view.
func (u *urfave) missed(v interp.Value) {
	u.MayHaveDefined(&interp.Escape{Skipped: interp.SkippedFor(u.m.Content(v))})
}

func (u *urfave) readFlags(c *urfaveCommand, list interp.Value, run *models.Call) {
	m := u.m
	entries, inView := u.listed(list)
	if !inView {
		c.unread = append(c.unread, list)
		u.missed(list)
	}
	for _, entry := range entries {
		element, present := entry.value, entry.present
		if inner := u.wrapped[u.objectOf(element)]; inner != nil {
			element = inner
		}
		if flag := u.flagOf(element); flag != nil {
			u.attach(c, &urfaveUse{urfaveFlag: u.update(flag, element), element: element, present: present}, run)
			continue
		}
		c.unread = append(c.unread, m.Content(element))
		u.missed(element)
		m.Escape(element, &interp.Escape{Own: true, Pos: run.Pos})
	}
}

// attach gives a command a flag.
func (u *urfave) attach(c *urfaveCommand, use *urfaveUse, run *models.Call) {
	m := u.m
	for _, other := range c.lineage() {
		for _, earlier := range other.uses {
			switch isSame := earlier.urfaveFlag == use.urfaveFlag; {
			case c.release.isV3() && (isSame || use.sharesVariable(earlier)):
				// Each resets the variable, and fills it from its sources, at a time that depends on the release.
				use.isTangled, earlier.isTangled = true, true
			case isSame && other != c:
				// Each command has a set of its own, and so a value of its own.
				earlier.Observed = true
				use.urfaveFlag = u.newFlag(use.element, use.release, use.kind, use.At)
				use.spec.isFilled = earlier.spec.isFilled
				use.early, use.Observed = earlier.early, true
			}
		}
	}
	if use.isAttached {
		use.set.isShared = true
	} else {
		use.set.command, use.isAttached = c.Command, true
	}
	use.isLocal = interp.Bool(true)
	if c.release.isV3() {
		use.isLocal = m.Field(use.element, "Local").Value
	}
	// The library calls the methods of a value of the program's own, and counts into Count.
	how := &interp.Escape{Via: run.Callee, Pos: use.At, Kind: symbolic.FromConfig}
	for _, name := range []string{"Count", "Config.Count", "Validator", "Sources"} {
		m.Escape(m.Field(use.element, name).Value, &interp.Escape{Via: run.Callee, Pos: use.At, ReadOnly: name == "Sources"})
	}
	if use.kind == "Generic" || use.kind == "Text" {
		m.Escape(m.Field(use.element, "Value").Value, how)
		m.Escape(m.Field(use.element, "Destination").Value, how)
	}
	c.checks = c.checks || u.has(use.element, "Validator", "OnlyOnce")
	c.uses = append(c.uses, use)
}

// has reports whether any of some fields of a struct may be other than zero.
func (u *urfave) has(v interp.Value, fields ...string) bool {
	for _, name := range fields {
		value := u.m.Field(v, name).Value
		if constant, known := interp.Constant(value); !interp.NeverSet(value) && (!known || !constant.IsZero()) {
			return true
		}
	}
	return false
}

// readExtras takes in the other fields that give a command flags or arguments.
func (u *urfave) readExtras(c *urfaveCommand, run *models.Call) {
	m := u.m
	if c.takesExternal = u.has(c.self, "AllowExtFlags"); c.takesExternal {
		c.external = u.global(knowledge.Flag).allFlags()
	}
	if !c.release.isV3() {
		return
	}
	c.checks = c.checks || u.has(c.self, "MutuallyExclusiveFlags", "Arguments", "ArgValidator")
	c.hasOthers = u.has(c.self, "PrefixMatchCommands", "SuggestCommandFunc")
	for _, name := range []string{"Arguments", "ArgValidator"} {
		m.Escape(m.Field(c.self, name).Value, &interp.Escape{Via: run.Callee, Pos: run.Pos})
	}
	each := func(list interp.Value, do func(interp.Value)) {
		elements, exact, _ := m.Elements(list)
		for _, element := range elements {
			do(element)
		}
		if !exact {
			c.unread = append(c.unread, list)
			u.missed(list)
		}
	}
	each(m.Field(c.self, "MutuallyExclusiveFlags").Value, func(group interp.Value) {
		each(m.Field(group, "Flags").Value, func(list interp.Value) { u.readFlags(c, list, run) })
	})
	if stop := m.Field(c.self, "StopOnNthArg").Value; !interp.NeverSet(stop) {
		n, _ := interp.Constant(m.Load(stop, token.NoPos))
		c.isFed = c.isFed || n.Int < 1
	}
	c.isFed = c.isFed || u.has(c.self, "ReadArgsFromStdin")
}
