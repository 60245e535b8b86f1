package flow

import (
	"go/ast"
	"go/token"
	"slices"
	"strings"

	"github.com/lelint/lelint/internal/knowledge"
)

// A Flag is a command-line flag. As a Value, it is what the flag holds once parsed.
type Flag struct {
	Name    string // empty if it is not known
	Aliases []string
	Type    knowledge.FlagType
	Usage   string
	Default Value
	Pos     token.Pos
	Stack   *Stack
	// Library is the flag library's import path.
	Library string
	// Definition is the call that defines it, for flag and pflag.
	Definition *ast.CallExpr
	// Shares is the flag that was bound to the same variable before it.
	Shares *Flag
	// Bundled is set if a library defines it along with others.
	Bundled bool
	// Tested is set if a condition depends on it.
	Tested bool
	// Negatable is set if --no-name turns it off.
	Negatable            bool
	Deprecated, Required bool

	command  *Command
	target   Value
	set      *flagSet // nil if it is not known
	parsedBy int      // the first Parse after its definition, counting from 1
	live     bool     // it may have been parsed
	observed bool     // a condition or a library has seen its value
	handedOn bool     // own source that was not run has been given it
}

// commandLine is the state of the flag libraries.
type commandLine struct {
	unparsed          int
	parses            int
	started           bool // some Parse has happened
	sets              map[*Unknown]*flagSet
	clauses           map[*Unknown]*Flag // objects that stand for one flag
	commands          []*Command
	handles           map[Value]*Command
	onStart, onFinish []Value // for every cobra command
	viper             viperState
	// defaultEnvars is set if kingpin reads a variable for every flag.
	defaultEnvars bool
	kong          *Command
}

type flagSet struct {
	command *Command
	parsed  bool
	// addedTo holds the sets that have been given its flags.
	addedTo []*flagSet
}

func (s *flagSet) isParsed(depth int) bool {
	return s.parsed || s.command != nil || depth < maxTypeDepth && slices.ContainsFunc(s.addedTo, func(other *flagSet) bool { return other.isParsed(depth + 1) })
}

func newCommandLine() commandLine {
	return commandLine{
		sets: map[*Unknown]*flagSet{}, clauses: map[*Unknown]*Flag{}, handles: map[Value]*Command{},
		viper: viperState{flags: map[string]*Flag{}, env: map[string]*Env{}, defaults: map[string]Value{}},
	}
}

// commandLineCall models the flag libraries.
func (m *Machine) commandLineCall(call *Call) Value {
	if m.Tables.Roles[call.Callee] == knowledge.ExitOnError {
		return nil
	}
	switch call.Callee.Pkg {
	case knowledge.Flag, knowledge.PFlag:
		return m.flagSetCall(call)
	case knowledge.Cobra:
		return m.cobraCall(call)
	case knowledge.Viper:
		return m.viperCall(call)
	case knowledge.Kingpin:
		return m.kingpinCall(call)
	case knowledge.Kong:
		return m.kongCall(call)
	case knowledge.Urfave:
		return m.urfaveCall(call)
	}
	if m.Tables.Roles[call.Callee] == knowledge.ExecuteCommand {
		return m.executeCobra(m.commandAt(call.Arg(0)), nil, call.Pos)
	}
	return nil
}

// libraryLiteral models the struct literals that define a flag or a command.
func (m *Machine) libraryLiteral(s *Struct) Value {
	switch lib := m.resolve(s.typ).lib; {
	case lib.Pkg == knowledge.Cobra && lib.Name == "Command":
		return m.cobraLiteral(s)
	case lib.Pkg == knowledge.Urfave && strings.HasSuffix(lib.Name, "Flag"):
		return m.urfaveFlag(s, strings.TrimSuffix(lib.Name, "Flag"))
	}
	return s
}

func (m *Machine) newFlag(name string, typ knowledge.FlagType, def Value, pos token.Pos, set Value) *Flag {
	flag := &Flag{Name: name, Type: typ, Default: def, Pos: pos, Stack: m.frame.stack, live: m.cli.started}
	if u, ok := set.(*Unknown); ok && m.cli.sets[u] != nil {
		flag.set, flag.command = m.cli.sets[u], m.cli.sets[u].command
	}
	if !flag.live {
		m.cli.unparsed++
	}
	m.OpaqueFlags = m.OpaqueFlags || name == ""
	m.Flags = append(m.Flags, flag)
	return flag
}

// bindFlag makes a variable hold the flag.
func (m *Machine) bindFlag(flag *Flag, address Value) {
	flag.target = address
	if p, ok := address.(*pointer); ok {
		flag.Shares, _ = m.peek(p).(*Flag)
		flag.observed = flag.observed || p.cell.born == 0 && p.cell.global == nil // it belongs to an unknown
	}
	// A default taken from the variable itself is that of the flag already bound to it.
	if e, ok := flag.Default.(*early); ok {
		flag.Default = e.flag.Default
	} else if flag.Shares != nil && flag.Default == Value(flag.Shares) {
		flag.Default = flag.Shares.Default
	}
	m.store(address, flag, flag.Pos)
}

// flagPointer returns the address of a new variable that holds the flag.
func (m *Machine) flagPointer(flag *Flag) Value {
	flag.target = m.PointerTo(flag)
	return flag.target
}

// nameTarget names a flag's anonymous variable after the first thing that points to it.
func nameTarget(v Value, name string) {
	if p, ok := v.(*pointer); ok && p.cell.name == "" {
		p.cell.name = name
	}
}

// Variable returns the name of the variable or field that holds the flag, or "".
func (f *Flag) Variable() string {
	p, ok := f.target.(*pointer)
	switch {
	case !ok:
		return ""
	case len(p.path) > 0:
		return p.path[len(p.path)-1]
	}
	return p.cell.name
}

// Names returns the flag's name and aliases.
func (f *Flag) Names() []string { return append([]string{f.Name}, f.Aliases...) }

// Parses returns how many calls have parsed the command line so far.
func (m *Machine) Parses() int { return m.cli.parses }

// ParsedBy reports whether the flag was defined before the last of so many Parses, in a set that is seen to be parsed.
func (f *Flag) ParsedBy(parses int) bool {
	return 0 < f.parsedBy && f.parsedBy <= parses && (f.Library == knowledge.Kingpin || f.set != nil && f.set.isParsed(0))
}

// AppliesTo reports whether a command may accept the flag.
func (f *Flag) AppliesTo(c *Command) bool { return f.command == nil || c.Within(f.command) }

// Subcommand returns the words of the only subcommand that, with those below it, accepts the flag; nil if any may.
func (f *Flag) Subcommand() []string {
	if f.set != nil && len(f.set.addedTo) > 0 {
		return nil
	}
	return f.command.Words()
}

// parse models parsing the command line. Which set is parsed is not told
// apart: that can only hide a read that comes too early, never invent one.
func (m *Machine) parse() {
	m.cli.parses++
	for _, flag := range m.Flags {
		if flag.parsedBy > 0 {
			continue
		}
		flag.parsedBy = m.cli.parses
		p, ok := flag.target.(*pointer)
		if !ok || flag.live {
			continue
		}
		// A store since the definition has only changed the default.
		switch held := m.peek(p); {
		case DependsOn(held, flag):
		case !slices.ContainsFunc(Alternatives(held), func(v Value) bool { _, other := v.(*Flag); return other }):
			flag.Default = held
			m.store(p, flag, m.setAt(p))
		}
	}
	m.mayHaveParsed()
}

func (m *Machine) mayHaveParsed() {
	for _, flag := range m.Flags {
		flag.live = true
	}
	m.cli.unparsed, m.cli.started = 0, true
}

// noteOpaqueParse allows for a library that parses or defines flags of its own accord.
func (m *Machine) noteOpaqueParse(call *Call, via knowledge.Symbol) {
	name := call.Callee.Short()
	if knowledge.IsStandard(via.Pkg) {
		return
	}
	if strings.Contains(name, "Flag") || strings.HasPrefix(name, "Parse") || strings.HasPrefix(name, "Init") {
		if !strings.HasPrefix(via.Pkg, knowledge.ControllerRuntime) && !strings.HasPrefix(name, "Bind") && !strings.HasPrefix(name, "Add") {
			m.mayHaveParsed()
		}
		if strings.Contains(name, "Flag") && !knowledge.AddsNoElectionFlag(via.Pkg) {
			m.OpaqueFlags = true
		}
	}
}

func readEarly(v Value, pos token.Pos) Value {
	if flag, ok := v.(*Flag); ok && !flag.live {
		return &early{flag, pos}
	}
	return v
}

// EarlyReads returns the flags in v that were read before the command line was parsed, and where.
func EarlyReads(v Value) map[*Flag]token.Pos {
	reads := map[*Flag]token.Pos{}
	Walk(v, func(part Value) bool {
		if e, ok := part.(*early); ok && e.flag.parsedBy > 0 && !reads[e.flag].IsValid() {
			reads[e.flag] = e.pos
		}
		// What goes into a default is not the value itself.
		_, isFlag := part.(*Flag)
		return !isFlag
	})
	return reads
}

// flagNamed returns the flag that a lookup by name finds, or nil.
func (m *Machine) flagNamed(name Value) *Flag {
	text, _ := m.Text(name)
	var found *Flag
	for _, flag := range m.Flags {
		if text != "" && slices.Contains(flag.Names(), text) && (found == nil || !m.ofThisCommand(found) || m.ofThisCommand(flag)) {
			found = flag
		}
	}
	return found
}

func (m *Machine) ofThisCommand(flag *Flag) bool {
	return flag.command != nil && m.thread.command.Within(flag.command)
}

// flagValue returns the value of a flag that is looked up by name.
func (m *Machine) flagValue(name Value, pos token.Pos) Value {
	if flag := m.flagNamed(name); flag != nil {
		return flag
	}
	return &Unknown{Pos: pos}
}

func (m *Machine) flagGiven(name Value, pos token.Pos) Value {
	return m.op(opGiven, m.flagValue(name, pos))
}
