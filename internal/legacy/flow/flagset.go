package flow

import (
	"go/token"
	"strings"

	"github.com/lelint/lelint/internal/knowledge"
)

func (m *Machine) newFlagSet(library string, command *Command, pos token.Pos) *Unknown {
	set := NewObject(knowledge.Symbol{Pkg: library, Name: "FlagSet"}, pos)
	m.cli.sets[set] = &flagSet{command: command}
	return set
}

// describeGlobalFlagSet gives a library's CommandLine variable its type.
func (m *Machine) describeGlobalFlagSet(u *Unknown) {
	if u.From.Name != "CommandLine" || !knowledge.DefinesFlags(u.From.Pkg) {
		return
	}
	u.typ.lib = knowledge.Symbol{Pkg: u.From.Pkg, Name: "FlagSet"}
	if u.From.Pkg == knowledge.Kingpin {
		u.typ.lib.Name = "Application"
	}
	m.cli.sets[u] = &flagSet{}
}

// flagSetOf returns the set that v is, or one of no consequence.
func (m *Machine) flagSetOf(v Value) *flagSet {
	if u, ok := v.(*Unknown); ok && m.cli.sets[u] != nil {
		return m.cli.sets[u]
	}
	return &flagSet{}
}

// flagSetCall models flag and pflag, whose functions and FlagSet methods are alike.
func (m *Machine) flagSetCall(call *Call) Value {
	name := call.Callee.Short()
	nothing := &Unknown{Pos: call.Pos}
	if receiver := call.Callee.Receiver(); receiver != "" && receiver != "FlagSet" {
		return nil
	}
	if call.Recv == nil {
		call.Recv = m.librarySymbol(knowledge.Symbol{Pkg: call.Callee.Pkg, Name: "CommandLine"}, call.Pos)
	}
	switch name {
	case "NewFlagSet":
		return m.newFlagSet(call.Callee.Pkg, nil, call.Pos)
	case "Parse":
		// Parsing no arguments only keeps a logger from complaining.
		if args, known := call.Arg(0).(*list); !known || len(args.items) > 0 {
			if _, none := call.Arg(0).(*Zero); !none {
				m.flagSetOf(call.Recv).parsed = m.flagSetOf(call.Recv).parsed || !known
				m.parse()
			}
		}
	case "Changed":
		return m.flagGiven(call.Arg(0), call.Pos)
	case "Lookup":
		return m.flagObject(m.flagNamed(call.Arg(0)), call)
	case "MarkDeprecated", "MarkHidden":
		if flag := m.flagNamed(call.Arg(0)); flag != nil {
			flag.Deprecated = true
		}
	case "Set":
		if flag := m.flagNamed(call.Arg(0)); flag != nil {
			flag.Default = nothing
		}
	case "VisitAll", "SetNormalizeFunc":
		// The usual reasons are to rename flags or to feed them from the environment.
		m.OpaqueFlags = m.OpaqueFlags || name == "SetNormalizeFunc"
		m.visitFlags(call)
	case "AddFlagSet", "AddGoFlagSet", "AddFlag", "AddGoFlag":
		added := m.flagSetOf(call.Arg(0))
		added.addedTo = append(added.addedTo, m.flagSetOf(call.Recv))
		if set, ok := call.Arg(0).(*Unknown); ok && m.cli.sets[set] == nil && m.cli.clauses[set] == nil && !knowledge.AddsNoElectionFlag(set.From.Pkg) {
			m.OpaqueFlags = true
		}
	default:
		if v := m.defineFlag(name, call); v != nil {
			return v
		}
		if strings.HasPrefix(name, "Get") {
			return Tuple(m.flagValue(call.Arg(0), call.Pos), nothing)
		}
	}
	return nothing
}

// visitFlags runs the function that is given each flag. If it sets them, no default is certain.
func (m *Machine) visitFlags(call *Call) {
	fn, ok := call.Arg(0).(*Func)
	if !ok || fn.native != nil {
		return
	}
	if _, _, body := fn.syntax(); body != nil && strings.Contains(fn.file.Source(body), "Set(") {
		for _, flag := range m.Flags {
			flag.Default = &Unknown{Kind: FromConfig, Pos: call.Pos, prior: flag.Default}
		}
	}
}

// flagObject returns a *Flag of flag or pflag. Its Value.String gives the value.
func (m *Machine) flagObject(flag *Flag, call *Call) Value {
	object := NewObject(knowledge.Symbol{Pkg: call.Callee.Pkg, Name: "Flag"}, call.Pos)
	if flag == nil {
		object.nonNil = false
		return object
	}
	m.cli.clauses[object] = flag
	flag.observed = true
	m.SetField(object, "Changed", m.op(opGiven, flag), token.NoPos)
	return object
}

// defineFlag models the functions named Type, TypeP, TypeVar and TypeVarP. It returns nil for any other.
func (m *Machine) defineFlag(function string, call *Call) Value {
	args := call.Args
	typeName, hasShorthand := strings.CutSuffix(function, "P")
	if strings.HasSuffix(function, "IP") {
		typeName, hasShorthand = function, false
	}
	typeName, bound := strings.CutSuffix(typeName, "Var")
	callback := strings.HasSuffix(typeName, "Func")
	want := 3 // name, default and usage; or name, usage and function
	if hasShorthand {
		want++
	}
	if bound && typeName != "" {
		want++
	}
	if len(args) != want || strings.HasPrefix(function, "Set") {
		return nil
	}
	var target Value
	if bound {
		target, args = args[0], args[1:]
	}
	name, _ := m.Text(args[0])
	flag := m.newFlag(name, knowledge.FlagTypeNamed(typeName), args[len(args)-2], call.Pos, call.Recv)
	flag.Library, flag.Definition = call.Callee.Pkg, call.Expr
	flag.Usage, _ = m.Text(args[len(args)-1])
	if shorthand, _ := m.Text(args[1]); hasShorthand && shorthand != "" {
		flag.Aliases = []string{shorthand}
	}
	switch {
	case callback:
		flag.Default, flag.observed = &Unknown{Pos: call.Pos}, true
		m.Spawn(&Thread{Kind: Callback, Via: call.Callee}, args[len(args)-1], call.Pos, flag)
	case bound && typeName == "":
		m.bindCustomFlag(flag, target, call)
	case bound:
		m.bindFlag(flag, target)
	default:
		return m.flagPointer(flag)
	}
	return &Unknown{Pos: call.Pos}
}

// bindCustomFlag binds a flag.Value, which may keep what it is given anywhere that it can reach.
func (m *Machine) bindCustomFlag(flag *Flag, value Value, call *Call) {
	flag.observed = true
	if p, ok := value.(*pointer); ok && !isReference(m.peek(p)) && !m.isStruct(m.typeAt(p)) {
		flag.Default = m.load(p, call.Pos)
		m.bindFlag(flag, p)
		return
	}
	flag.Default = &Unknown{Pos: call.Pos}
	m.escape(value, escapeRule{own: true, pos: call.Pos})
}
