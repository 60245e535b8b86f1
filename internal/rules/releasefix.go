package rules

import (
	"go/ast"
	"slices"
	"strings"

	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/legacy/election"
)

// releaseFix turns release on where that is provably safe and effective, and returns nil elsewhere.
func releaseFix(model *election.Model, site *election.Site) *Fix {
	fix, elements := newFix(model, site)
	if fix == nil || !site.Versions.ControllerRuntime.AtLeast(knowledge.ManagerAwaitsRelease) || len(site.Shutdowns) == 0 || site.Run.AwaitsElection() {
		return nil
	}
	if timeout, known := site.GracefulTimeoutValue(); site.GracefulTimeout.Pos.IsValid() && (!known || timeout <= 0) {
		return nil
	}
	for _, shutdown := range site.Shutdowns {
		if shutdown.Trigger != election.OnSignal || !shutdown.Complete || shutdown.EarlyExit != nil || shutdown.Work != nil || shutdown.Unowned != nil {
			return nil
		}
	}
	element := election.ManagerField(election.Release) + ": true"
	fix.Description = "Set " + element
	for _, group := range fix.File.Syntax().Comments {
		for _, comment := range group.List {
			if strings.Join(strings.Fields(comment.Text), "") == "//"+strings.ReplaceAll(element, " ", "")+"," && betweenElements(site, comment) {
				fix.replace(comment, element+",")
				return fix
			}
		}
	}
	after := lastOf(elements, election.Enabled, election.ID, election.Namespace, election.Lock)
	if after == nil {
		return nil
	}
	fix.addElements(after, true, element)
	return fix
}

// betweenElements reports whether a comment is in the options literal itself, and not in one of its elements.
func betweenElements(site *election.Site, comment *ast.Comment) bool {
	within := func(node ast.Expr) bool { return node.Pos() < comment.Pos() && comment.Pos() < node.End() }
	return within(site.Literal) && !slices.ContainsFunc(site.Literal.Elts, within)
}
