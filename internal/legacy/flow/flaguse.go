package flow

import (
	"go/ast"
	"slices"
	"strconv"
	"strings"

	"github.com/lelint/lelint/internal/legacy/program"
)

// use notes that the flags in v have an effect; tested, if on a condition.
func (m *Machine) use(v Value, tested bool) {
	seen := m.used
	if tested {
		seen = m.tested
	}
	if len(m.Flags) == 0 || seen[v] {
		return
	}
	seen[v] = true
	if flag, ok := v.(*Flag); ok {
		flag.observed, flag.Tested = true, flag.Tested || tested
	}
	for _, part := range parts(v) {
		m.use(part, tested)
	}
}

// handOn notes that a plain value goes to code that is not read.
func (m *Machine) handOn(v Value, rule escapeRule) {
	if flag, ok := v.(*Flag); ok && rule.own && !rule.caller {
		flag.handedOn = true
		return
	}
	m.use(v, false)
}

// HasEffect reports whether the flag's value may be seen by anything but a
// log: a condition, a library, or own source that was not run.
func (m *Machine) HasEffect(flag *Flag) bool {
	name := flag.Variable()
	if flag.observed || name == "" || m.countText(strconv.Quote(flag.Name)) > 1 {
		return true
	}
	if !m.root.IsMain() && ast.IsExported(name) {
		return true
	}
	uses, unread := m.uses(name)
	return unread || uses > flag.bindings() && (flag.handedOn || m.inUnreadGlobal(flag))
}

func (m *Machine) inUnreadGlobal(flag *Flag) bool {
	return slices.ContainsFunc(m.variables, func(c *cell) bool {
		holds := false
		m.reach(c.value, map[*cell]bool{}, func(v Value) bool {
			holds = holds || !isReference(v) && DependsOn(v, flag)
			return !holds
		})
		return holds && (m.exposed(c.global) || len(m.unreadMentions(c.global, nil)) > 0)
	})
}

// uses counts where own source does more than assign to a variable or field
// of this name, and reports whether it does so in code that was not run.
func (m *Machine) uses(name string) (uses int, unread bool) {
	m.eachFileWith(name, func(file *program.File) {
		occurrences(file, name, func(expr ast.Expr, stack []ast.Node) {
			if _, assigned := stack[len(stack)-1].(*ast.AssignStmt); !assigned || !isWritten(expr, stack[len(stack)-1]) {
				uses++
				unread = unread || !m.entered[enclosing(stack)]
			}
		})
	})
	return uses, unread
}

// bindings counts the uses of the flag's variable that only bind it.
func (f *Flag) bindings() int {
	if f.Definition != nil && strings.Contains(LastName(f.Definition.Fun), "Var") {
		return 1
	}
	return 0
}

func (m *Machine) countText(text string) (n int) {
	m.eachFileWith(text, func(file *program.File) { n += strings.Count(string(file.Text()), text) })
	return n
}

func (m *Machine) eachFileWith(text string, visit func(*program.File)) {
	for _, pkg := range program.Closure(m.root) {
		for _, file := range pkg.Files {
			if file.Contains(text) {
				visit(file)
			}
		}
	}
}

// MentionsFlag reports whether own source has the name as a string, defined as a flag or not.
func (m *Machine) MentionsFlag(name string) bool { return m.countText(strconv.Quote(name)) > 0 }
