package engine

import (
	"go/token"
	"go/types"
	"slices"

	"github.com/lelint/lelint/internal/election"
	"github.com/lelint/lelint/internal/interp"
	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/models"
	"github.com/lelint/lelint/internal/place"
	"github.com/lelint/lelint/internal/program"
	"github.com/lelint/lelint/internal/symbolic"
)

// operatorNameReads returns the reads of OPERATOR_NAME in some runs, and the tags of the package that no run has read and that name it.
func (b *Builder) operatorNameReads(pkg *program.Package, runs []*run) []election.OperatorNameRead {
	reads := b.unreadTags(pkg, runs)
	for _, r := range runs {
		for _, env := range r.env.Reads {
			if env.Name != knowledge.OperatorNameVariable {
				continue
			}
			at := r.namingCall(env)
			i := slices.IndexFunc(reads, func(read election.OperatorNameRead) bool { return read.Pos == at.Pos })
			if i < 0 {
				i, reads = len(reads), append(reads, election.OperatorNameRead{Place: at, Unguarded: true})
			}
			reads[i].Unguarded = reads[i].Unguarded && r.isUnguarded(env)
			for _, s := range r.sites {
				noteLockUse(&reads[i], s, env.Input)
			}
		}
		for _, match := range r.environMatches() {
			at := place.Place{Pos: r.position(match.pos)}
			i := slices.IndexFunc(reads, func(read election.OperatorNameRead) bool { return read.Pos == at.Pos })
			if i < 0 {
				i, reads = len(reads), append(reads, election.OperatorNameRead{Place: at})
			}
			for _, s := range r.sites {
				noteLockUse(&reads[i], s, match.value)
			}
		}
	}
	return reads
}

// isUnguarded reports whether a variable is read with no default, and never tested.
func (r *run) isUnguarded(env models.EnvRead) bool {
	fallback, constant := interp.Constant(env.Fallback)
	if env.Tagged || !constant || !fallback.IsZero() || r.m.Exhausted || r.mayHandOn(env.Input) {
		return false
	}
	var others []interp.Value // a second read may be the one that is tested
	for _, other := range r.env.Reads {
		if other.Name == env.Name && other.Stack == env.Stack {
			others = append(others, other.Input)
		}
	}
	return !slices.ContainsFunc(others, func(read interp.Value) bool { return dependsOn(read, r.m.Tested...) })
}

// mayHandOn reports whether a value can outlast the run, so that code out of view may yet test it.
func (r *run) mayHandOn(v interp.Value) bool {
	if dependsOn(v, r.handedOn...) {
		return true
	}
	if r.entry.IsMain() {
		return r.isInVariableOfUnreadCode(func(held interp.Value) bool { return dependsOn(v, held) })
	}
	fn := r.entry.Func()
	if fn == nil || fn.Recv != nil {
		return true
	}
	for _, result := range typesOf(r.entry, fn.Type.Results) {
		if !types.Identical(result, types.Universe.Lookup("error").Type()) {
			return true
		}
	}
	for _, param := range typesOf(r.entry, fn.Type.Params) {
		if _, plain := param.Underlying().(*types.Basic); !plain && !r.m.IsLibraryType(param) {
			return true
		}
	}
	var kept []interp.Value
	for _, variable := range r.m.PackageVariables() {
		r.m.Reachable(variable, func(held interp.Value) { kept = append(kept, held) })
	}
	return dependsOn(v, kept...)
}

func noteLockUse(read *election.OperatorNameRead, s *site, variable interp.Value) {
	if read.Use == election.NamesLock || !dependsOn(variable, s.draft.Settings[election.ID].Value) {
		return
	}
	read.Use, read.Site = election.NamesLock, s.Site
	for _, origin := range s.Settings[election.ID].Origins {
		if origin.Kind == symbolic.FromFlag {
			read.Use, read.Flag = election.LockFallback, origin.Name
		}
	}
}

// A span is a range of source that can stand for a node.
type span struct{ from, to token.Pos }

func (s span) Pos() token.Pos { return s.from }
func (s span) End() token.Pos { return s.to }

// namingCall walks out of any wrappers, to the call in the function that names the variable.
func (r *run) namingCall(env models.EnvRead) place.Place {
	if env.Tagged {
		return r.place(r.tagOf(env.Pos), env.Stack)
	}
	for pos, stack := env.Pos, env.Stack; pos.IsValid(); pos, stack = stack.Call, stack.Parent {
		decl := r.prog.DeclAt(pos)
		function := decl.Syntax()
		if stack != nil && stack.Func <= pos && pos < stack.End {
			function = span{stack.Func, stack.End}
		}
		if r.operatorName.Within(decl, function) {
			return r.place(pos, stack)
		}
		if stack == nil {
			break
		}
	}
	return r.place(env.Pos, env.Stack)
}
