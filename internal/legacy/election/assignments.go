package election

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/legacy/flow"
	"github.com/lelint/lelint/internal/legacy/program"
)

// An assignment is a store to a field that, by its name, may be an election setting.
type assignment struct {
	flow.Assignment
	place  Place
	path   *flow.Guard
	parses int // of the command line, so far
}

// setterIndex finds the code that sets fields named for election, and its callers.
func setterIndex() *index {
	// telling returns the parts of names that are worth a look in a file.
	telling := func(file *program.File) []string {
		parts := []string{"eaderElect", "Election", "easeDuration", "enewDeadline", "RetryPeriod"}
		if slices.Contains(file.Imports, knowledge.ControllerRuntime) || slices.Contains(file.Imports, knowledge.Manager) {
			return parts
		}
		return parts[:len(parts)-1] // many things have a retry period
	}
	return &index{
		mayHold: func(file *program.File) bool { return slices.ContainsFunc(telling(file), file.Contains) },
		isSeed: func(file *program.File, node ast.Node) bool {
			isTelling := func(name string) bool {
				return slices.ContainsFunc(telling(file), func(part string) bool { return strings.Contains(name, part) })
			}
			switch node := node.(type) {
			case *ast.KeyValueExpr:
				return isTelling(program.TypeName(node.Key))
			case *ast.CompositeLit:
				return node.Type != nil && isTelling(program.TypeName(node.Type))
			case *ast.AssignStmt:
				return slices.ContainsFunc(node.Lhs, func(target ast.Expr) bool {
					_, field := target.(*ast.SelectorExpr)
					return field && isTelling(types.ExprString(target))
				})
			case *ast.Field:
				return isTelling(program.TypeName(node.Type))
			case *ast.ValueSpec:
				return isTelling(program.TypeName(node.Type))
			}
			return false
		},
		passesOn: func(decl *program.Decl) bool { return decl.Func() != nil && !branches(decl.Node) },
	}
}

func (c client) Assigned(a flow.Assignment) {
	if containsAnyFold(a.Name, "elect", "lease", "renew", "retry", "name", "id") {
		c.assignments = append(c.assignments, assignment{a, Place{a.Pos, c.machine.Stack()}, c.machine.Path(), c.machine.Parses()})
	}
}

// holdsElection reports whether a field's name suits a whole election struct.
func holdsElection(name string) bool {
	rest := joined(name)
	for _, suffix := range []string{"configuration", "config", "params", "options", "opts", "spec", "settings"} {
		rest = strings.TrimSuffix(rest, suffix)
	}
	return rest == "leaderelection" || rest == "election"
}

// setsElection reports whether the field is a timing, a lock's name or namespace, or a struct that has them.
func (r *Run) setsElection(a assignment) bool {
	if holdsElection(a.Name) {
		return r.carriesSettings(a.Value)
	}
	if key, ok := FlagSetting(a.Name); ok && key != Lease {
		return key != Enabled && key != Release && key != Lock
	}
	name := strings.TrimSuffix(joined(a.Name), "seconds")
	owned := NamesElection(a.TypeName()) || a.Owner != nil && NamesElection(flow.LastName(a.Owner))
	switch name {
	case "leaderelectionleaseduration", "leaderelectleaseduration", "leaderleaseduration":
		return true
	case "name", "id", "namespace":
		return owned
	case "leaseduration", "retryperiod", "resourcename", "resourcenamespace", "lockname", "locknamespace", "leasename", "leasenamespace":
		telling := func(sibling string) bool {
			return sibling != a.Name && NamesElection(sibling) && joined(sibling) != "leaseduration" && !holdsElection(sibling)
		}
		return owned || slices.ContainsFunc(r.machine.Siblings(a.Assignment), telling) ||
			slices.ContainsFunc(r.assignments, func(other assignment) bool { return other.TypeName() == a.TypeName() && telling(other.Name) })
	}
	return false
}

// carriesSettings reports whether v is an election struct with more in it than the switch.
func (r *Run) carriesSettings(v flow.Value) bool {
	return slices.ContainsFunc(flow.Alternatives(v), func(v flow.Value) bool {
		if u, ok := v.(*flow.Unknown); ok {
			return NamesElection(flow.TypeName(u)) || holdsElection(strings.TrimPrefix(strings.TrimPrefix(u.From.Short(), "New"), "Default")) && u.From.Pkg != ""
		}
		s, ok := r.machine.Load(v).(*flow.Struct)
		return ok && (len(s.Fields()) == 0 && s.Literal == nil || slices.ContainsFunc(s.Fields(), func(field flow.Field) bool {
			return containsAnyFold(field.Name, "name", "duration", "deadline", "period") || strings.HasSuffix(field.Name, "ID")
		}))
	})
}
