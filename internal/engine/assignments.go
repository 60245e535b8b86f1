package engine

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strconv"
	"strings"

	"github.com/lelint/lelint/internal/election"
	"github.com/lelint/lelint/internal/interp"
	"github.com/lelint/lelint/internal/trace"
)

// An assignment may give an election setting its value. It is a store to a
// field, or an element of a list of arguments, variables or options. Which is
// which goes by names, since the election is often another program's.
type assignment struct {
	interp.Assignment
	stack *trace.Stack
	path  *trace.Guard
	// isElement is set for an element of a list, and key is then its setting.
	isElement bool
	key       election.Key
	// extends is set if the list was there before, and is not a literal.
	extends bool
}

func (a assignment) typeName() string { return interp.TypeSymbol(a.Type).Name }

func (r *run) noteAssignment(a interp.Assignment) {
	if containsAnyFold(a.Name, "elect", "lease", "renew", "retry", "name", "id") {
		r.assignments = append(r.assignments, assignment{Assignment: a, stack: r.m.Stack(), path: r.m.Path()})
	}
}

func (r *run) noteElement(v interp.Value, pos token.Pos, extends bool) {
	for _, name := range r.elementNames(v) {
		if key, named := argumentSetting(name); named {
			name, _, _ = strings.Cut(name, "=")
			if extends { // the literal that it was first written in was only a staging list
				r.assignments = slices.DeleteFunc(r.assignments, func(a assignment) bool { return a.isElement && !a.extends && a.Value == v })
			}
			a := interp.Assignment{Field: interp.Field{Name: name, Value: v, Pos: pos}, Previous: interp.Zero{}}
			r.assignments = append(r.assignments, assignment{a, r.m.Stack(), r.m.Path(), true, key, extends})
		}
	}
}

// elementNames returns what an element of a list may be named for: a flag, a variable, or the fields that an option sets.
func (r *run) elementNames(v interp.Value) []string {
	switch v := r.m.Unbox(v).(type) {
	case *interp.Const, *interp.Op:
		if text := textPrefix(v); text != "" && isArgumentOrVariable(text) {
			return []string{text}
		}
	case *interp.Struct:
		if text := textPrefix(r.m.Field(v, "Name").Value); text != "" && v.Literal != nil && interp.TypeSymbol(v.Literal.Type).Name == "EnvVar" {
			return []string{text}
		}
	case *interp.Unknown:
		if strings.HasPrefix(v.From.Name, "With") {
			return []string{v.From.Name}
		}
	case *interp.Func:
		return fieldsAssignedBy(v.Literal())
	}
	return nil
}

func isArgumentOrVariable(text string) bool {
	return strings.HasPrefix(text, "-") || text == strings.ToUpper(text)
}

// textPrefix returns as much of the start of a string as is known.
func textPrefix(v interp.Value) string {
	for {
		if text, known := interp.Text(v); known {
			return text
		}
		op, ok := v.(*interp.Op)
		if !ok || op.Name != "+" {
			return ""
		}
		v = op.Args[0]
	}
}

// fieldsAssignedBy returns the fields that the top level of a function literal, which may be nil, stores to.
func fieldsAssignedBy(literal *ast.FuncLit) (names []string) {
	if literal == nil {
		return nil
	}
	for _, stmt := range literal.Body.List {
		if assign, ok := stmt.(*ast.AssignStmt); ok {
			for _, target := range assign.Lhs {
				if field, ok := target.(*ast.SelectorExpr); ok {
					names = append(names, field.Sel.Name)
				}
			}
		}
	}
	return names
}

// argumentSetting returns the setting that an argument such as --leader-elect=true, a variable or an option is for.
func argumentSetting(text string) (election.Key, bool) {
	const longestName = 64
	name, _, _ := strings.Cut(text, "=")
	if len(name) > longestName || strings.Contains(name, " ") {
		return 0, false
	}
	return election.FlagSetting(strings.TrimPrefix(name, "With"))
}

// turnsOff reports whether an element for the on/off switch surely turns election off,
// as --leader-elect=false and --disable-leader-election do.
func (r *run) turnsOff(a assignment) bool {
	var value string
	if variable, ok := r.m.Unbox(a.Value).(*interp.Struct); ok {
		value, _ = interp.Text(r.m.Field(variable, "Value").Value)
	} else if text, known := interp.Text(a.Value); known && strings.Contains(text, "=") {
		_, value, _ = strings.Cut(text, "=")
	} else if known && strings.HasPrefix(text, "-") {
		value = "true"
	}
	given, err := strconv.ParseBool(value)
	return err == nil && given == slices.ContainsFunc(election.Words(a.Name), election.IsNegation)
}

// isTunable reports whether a setting is a timing, or a lock's name or namespace.
func isTunable(key election.Key) bool {
	return key.IsDuration() || key == election.ID || key == election.Namespace
}

// holdsElection reports whether a name suits a whole election struct.
func holdsElection(name string) bool {
	rest := election.Squeezed(name)
	for _, suffix := range []string{"configuration", "config", "params", "options", "opts", "spec", "settings"} {
		rest = strings.TrimSuffix(rest, suffix)
	}
	return rest == "leaderelection" || rest == "election"
}

// setsElection reports whether a sets a timing, a lock's name or namespace, or a struct that has them.
func (r *run) setsElection(a assignment) bool {
	if a.isElement {
		return isTunable(a.key)
	}
	if holdsElection(a.Name) {
		return r.carriesSettings(a)
	}
	if key, ok := election.FlagSetting(a.Name); ok && key != election.Lease {
		return isTunable(key)
	}
	inElectionStruct := election.NamesElection(a.typeName()) || a.Owner != nil && election.NamesElection(lastName(a.Owner))
	switch strings.TrimSuffix(election.Squeezed(a.Name), "seconds") {
	case "leaderelectionleaseduration", "leaderelectleaseduration":
		return true
	case "name", "id", "namespace":
		return inElectionStruct
	case "leaseduration", "retryperiod", "resourcename", "resourcenamespace", "leasename", "leasenamespace":
		return inElectionStruct || hasElectionSibling(a)
	}
	return false
}

// hasElectionSibling reports whether another field of the struct shows it to be about election.
func hasElectionSibling(a assignment) bool {
	named := interp.Named(a.Type)
	if named == nil {
		return false
	}
	fields, ok := named.Underlying().(*types.Struct)
	for i := 0; ok && i < fields.NumFields(); i++ {
		name := fields.Field(i).Name()
		if name != a.Name && election.NamesElection(name) && election.Squeezed(name) != "leaseduration" && !holdsElection(name) {
			return true
		}
	}
	return false
}

// carriesSettings reports whether the value is an election struct with more in it than the switch.
func (r *run) carriesSettings(a assignment) bool {
	for _, v := range interp.Alternatives(r.m.Content(a.Value)) {
		switch v := v.(type) {
		case *interp.Unknown:
			if election.NamesElection(interp.TypeSymbol(a.FieldType).Name) {
				return true
			}
		case *interp.Struct:
			if slices.ContainsFunc(v.Fields(), isTunableField) {
				return true
			}
		}
	}
	return false
}

func isTunableField(field interp.Field) bool {
	return containsAnyFold(field.Name, "name", "duration", "deadline", "period") || strings.HasSuffix(field.Name, "ID")
}
