package engine

import (
	"go/ast"
	"slices"

	"github.com/lelint/lelint/internal/election/libs"
	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/place"
	"github.com/lelint/lelint/internal/reach"
)

// sharedLimiter returns where a site's config gets a limiter that it shares, unless code that was skipped may replace that.
func (r *run) sharedLimiter(draft *libs.Site) place.Position {
	if !draft.SharedLimiter.IsValid() {
		return place.Position{}
	}
	for _, use := range r.index.Selectors(r.entry.File.Pkg, knowledge.LimiterField) {
		assignment, ok := use.Parent().(*ast.AssignStmt)
		if !ok || !slices.Contains(assignment.Lhs, use.Expr) {
			continue
		}
		field := reach.VariableOf(use.In, use.Expr)
		ofConfig := field != nil && field.Pkg() != nil && knowledge.Canonical(field.Pkg().Path()) == knowledge.Rest
		if ofConfig && !slices.Contains(r.elections.LimiterOwners, use.Expr.(*ast.SelectorExpr).X) {
			return place.Position{}
		}
	}
	return r.position(draft.SharedLimiter)
}
