package engine

import (
	"go/token"
	"strings"

	"github.com/lelint/lelint/internal/interp"
	"github.com/lelint/lelint/internal/knowledge"
)

// An environMatch picks OPERATOR_NAME out of the whole environment:
//
//	for _, entry := range os.Environ() {
//		if name, ok := strings.CutPrefix(entry, "OPERATOR_NAME="); ok {
type environMatch struct {
	value interp.Value
	pos   token.Pos
}

// environMatches returns the matches in the entry's package on which a condition depends.
func (r *run) environMatches() (matches []environMatch) {
	interp.Walk(func(v interp.Value) bool {
		var operands []interp.Value
		var pos token.Pos
		switch v := v.(type) {
		case *interp.Op:
			operands, pos = v.Args, v.Pos
		case *interp.Unknown:
			operands, pos = v.Inputs, v.Pos
		}
		if len(operands) != 2 || !pos.IsValid() {
			return true
		}
		if isVariableName(operands[0]) && isFromEnviron(operands[1]) || isVariableName(operands[1]) && isFromEnviron(operands[0]) {
			if decl := r.prog.DeclAt(pos); decl != nil && decl.File.Pkg == r.entry.File.Pkg {
				matches = append(matches, environMatch{v, pos})
			}
		}
		return true
	}, r.m.Tested...)
	return matches
}

func isVariableName(v interp.Value) bool {
	text, _ := interp.Text(v)
	return strings.TrimSuffix(text, "=") == knowledge.OperatorNameVariable
}

func isFromEnviron(entry interp.Value) (found bool) {
	interp.Walk(func(v interp.Value) bool {
		if u, ok := v.(*interp.Unknown); ok && u.From == (interp.Symbol{Pkg: "os", Name: "Environ"}) {
			found = true
		}
		return !found
	}, entry)
	return found
}
