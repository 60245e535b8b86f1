package flow

import (
	"go/ast"
	"slices"
	"strings"

	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/legacy/program"
)

func (m *Machine) kongCall(call *Call) Value {
	switch call.Callee.Name {
	case "Parse", "New", "Must":
		m.cli.kong = m.newCommand("", call.Pos)
		if p, ok := call.Arg(0).(*pointer); ok {
			m.kongCommand(m.cli.kong, p, 0)
		}
		m.parse()
		if call.Callee.Name == "Parse" {
			return NewObject(knowledge.Symbol{Pkg: knowledge.Kong, Name: "Context"}, call.Pos)
		}
		return NewObject(knowledge.Symbol{Pkg: knowledge.Kong, Name: "Kong"}, call.Pos)
	case "Kong.Parse":
		return NewObject(knowledge.Symbol{Pkg: knowledge.Kong, Name: "Context"}, call.Pos)
	case "Context.Run":
		return m.execute(m.cli.kong, nil, call.Pos)
	case "Configuration", "Resolvers", "DefaultEnvars":
		m.cli.defaultEnvars = true
	}
	return nil
}

// kongCommand defines the flags and subcommands of the struct at p.
func (m *Machine) kongCommand(c *Command, p *pointer, depth int) {
	c.args = func(Value) []Value { return nil }
	c.value = p
	methods := func(of *Command, name string) []Value {
		if m.lookup(m.typeAt(of.value.(*pointer)), name, 0).method == nil {
			return nil
		}
		return []Value{m.selection(of.value, name, true, c.pos)}
	}
	// kong runs the selected command and then each of its ancestors.
	c.hooks = func() []Value {
		var before, run, after []Value
		for from := c; from != nil; from = from.Parent {
			before, run, after = append(methods(from, "AfterApply"), before...), append(run, methods(from, "Run")...), append(after, methods(from, "AfterRun")...)
		}
		return slices.Concat(before, run, after)
	}
	m.kongFields(c, p, "", depth)
}

func (m *Machine) kongFields(c *Command, p *pointer, prefix string, depth int) {
	for _, field := range m.structFields(m.typeAt(p)) {
		tag := Tag(field.node)
		has := func(key string) bool { _, ok := tagValue(tag, key); return ok }
		if !field.embedded && !ast.IsExported(field.name) || tag.Get("kong") == "-" {
			continue
		}
		name, _ := tagValue(tag, "name")
		if name == "" {
			name = kebab(field.name)
		}
		child := p.child(field.name)
		nested := has("cmd") || has("embed") || field.embedded
		if nested && m.resolve(field.typ).pointer {
			target := &pointer{cell: m.newCell(&Zero{typ: field.typ})}
			m.store(child, target, field.node.Pos())
			child = target
		}
		switch {
		case has("arg"), nested && (depth > maxTagDepth || m.structFields(field.typ) == nil):
			m.OpaqueFlags = m.OpaqueFlags || nested && m.resolve(field.typ).decl == nil
			m.store(child, &Unknown{Pos: field.node.Pos(), typ: field.typ}, field.node.Pos())
		case has("cmd"):
			sub := m.newCommand(name, field.node.Pos())
			c.adopt(sub)
			m.kongCommand(sub, child, depth+1)
		case nested:
			more, _ := tagValue(tag, "prefix")
			m.kongFields(c, child, prefix+more, depth+1)
		default:
			m.kongFlag(c, prefix+name, field, child)
		}
	}
}

func (m *Machine) kongFlag(c *Command, name string, field structField, address *pointer) {
	tag, pos := Tag(field.node), field.node.Pos()
	def := m.peek(address)
	if text, ok := tagValue(tag, "default"); strings.Contains(text, "${") {
		def = &Unknown{Pos: pos}
	} else if ok {
		def = String(text, pos)
	}
	if names := EnvNames(field.node); len(names) > 0 {
		def = m.env(names[0], def, field.node.Tag.Pos())
	} else if m.cli.defaultEnvars {
		def = m.env("", def, pos)
	}
	flag := m.newFlag(name, knowledge.FlagTypeNamed(program.TypeName(field.node.Type)), def, pos, nil)
	flag.Library, flag.command = knowledge.Kong, c
	flag.Usage, _ = tagValue(tag, "help")
	_, flag.Required = tagValue(tag, "required")
	_, flag.Deprecated = tagValue(tag, "hidden")
	_, flag.Negatable = tagValue(tag, "negatable")
	for _, key := range []string{"aliases", "short"} {
		if aliases, _ := tagValue(tag, key); aliases != "" {
			flag.Aliases = append(flag.Aliases, strings.Split(aliases, ",")...)
		}
	}
	if _, optional := field.node.Type.(*ast.StarExpr); optional {
		m.store(address, m.flagPointer(flag), pos)
		return
	}
	m.bindFlag(flag, address)
}
