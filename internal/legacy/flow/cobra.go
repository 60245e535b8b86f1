package flow

import (
	"go/token"
	"slices"
	"strings"

	"github.com/lelint/lelint/internal/knowledge"
)

// commandField is a hidden field that ties a cobra.Command struct to its Command.
const commandField = " command"

func (m *Machine) cobraLiteral(s *Struct) Value {
	use, _ := m.Text(m.field(s, "Use"))
	name, _, _ := strings.Cut(use, " ")
	c := m.newCommand(name, s.Literal.Pos())
	handle := &Unknown{nonNil: true}
	m.cli.handles[handle] = c
	c.value = m.withField(s, Field{Name: commandField, Value: handle})
	c.args = func(Value) []Value { return []Value{c.value, &Unknown{Pos: c.pos}} }
	c.hooks = func() []Value {
		own := m.functionsIn(c.value, "PreRun", "PreRunE", "Run", "RunE", "PostRun", "PostRunE")
		if len(own) == 0 {
			return nil
		}
		return slices.Concat(m.inherited(c, "PersistentPreRun", "PersistentPreRunE"), own, m.inherited(c, "PersistentPostRun", "PersistentPostRunE"))
	}
	return c.value
}

// commandAt returns the cobra command that address points to, or nil, and notes where it lives.
func (m *Machine) commandAt(address Value) *Command {
	p, ok := address.(*pointer)
	if !ok {
		return nil
	}
	s, ok := m.peek(p).(*Struct)
	if !ok || s.index(commandField) < 0 {
		return nil
	}
	c := m.cli.handles[s.fields[s.index(commandField)].Value]
	if c != nil {
		c.value = p
	}
	return c
}

// escapesCommand reports whether s is a cobra command, which is run as one and not as a callback.
func (m *Machine) escapesCommand(s *Struct, rule escapeRule) bool {
	if s.index(commandField) < 0 {
		return false
	}
	if !rule.caller && (rule.own || !knowledge.AddsNoElectionFlag(rule.via.Pkg)) {
		m.OpaqueFlags = true
	}
	return true
}

func (m *Machine) cobraCall(call *Call) Value {
	c := m.commandAt(call.Recv)
	nothing := &Unknown{Pos: call.Pos}
	switch call.Callee.Name {
	case "OnInitialize":
		m.cli.onStart = append(m.cli.onStart, call.Args...)
	case "OnFinalize":
		m.cli.onFinish = append(m.cli.onFinish, call.Args...)
	case "Command.Flags", "Command.PersistentFlags", "Command.LocalFlags", "Command.InheritedFlags":
		if c == nil {
			return m.newFlagSet(knowledge.PFlag, nil, call.Pos)
		}
		if c.set == nil {
			c.set = m.newFlagSet(knowledge.PFlag, c, call.Pos)
		}
		return c.set
	case "Command.Flag":
		return m.flagObject(m.flagNamed(call.Arg(0)), call)
	case "Command.MarkFlagRequired", "Command.MarkPersistentFlagRequired":
		if flag := m.flagNamed(call.Arg(0)); flag != nil {
			flag.Required = true
		}
	case "Command.AddCommand":
		for _, arg := range call.Args {
			child := m.commandAt(arg)
			m.OpaqueFlags = m.OpaqueFlags || child == nil
			if c != nil {
				c.adopt(child)
			}
		}
	case "Command.Root", "Command.Parent":
		return NewObject(knowledge.Symbol{Pkg: knowledge.Cobra, Name: "Command"}, call.Pos)
	case "Command.SetContext":
		if c != nil {
			c.context = call.Arg(0)
		}
	case "Command.Context":
		for ; c != nil; c = c.Parent {
			if c.context != nil {
				return c.context
			}
		}
		return NewContext(&Event{Opaque: true}, call.Pos)
	case "Command.Execute", "Command.ExecuteC":
		return m.executeCobra(c, nil, call.Pos)
	case "Command.ExecuteContext", "Command.ExecuteContextC":
		return m.executeCobra(c, call.Arg(0), call.Pos)
	case "Command.ParseFlags":
		m.parse()
	case "Command.SetGlobalNormalizationFunc":
		m.OpaqueFlags = true
	}
	return nothing
}

func (m *Machine) executeCobra(root *Command, ctx Value, pos token.Pos) Value {
	// cobra takes in pflag's global flags.
	m.flagSetOf(m.librarySymbol(knowledge.Symbol{Pkg: knowledge.PFlag, Name: "CommandLine"}, pos)).parsed = true
	return m.execute(root, ctx, pos)
}
