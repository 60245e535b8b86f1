package mend

import (
	"fmt"
	"go/ast"
	"strings"

	"github.com/lelint/lelint/internal/election"
	"github.com/lelint/lelint/internal/program"
)

// Release returns the fix that turns release on, where that is provably safe and
// effective. Elsewhere it returns a clause that says why there is none.
func Release(pkg *program.Package, site *election.Site) (fix *Fix, whyNot string) {
	if whyNot = releaseObstacle(pkg, site); whyNot != "" {
		return nil, whyNot
	}
	options, whyNot := editableOptions(pkg, site)
	if options == nil {
		return nil, whyNot
	}
	element := options.field(election.Release) + ": true"
	fix = &Fix{Description: "Set " + element, File: options.decl.File}
	after := options.lastOf(election.Enabled, election.ID, election.Namespace, election.Lock)
	switch comment := options.commentedOut(element + ","); {
	case comment != nil:
		fix.replace(comment, element+",")
	case after != nil:
		fix.addLastElement(after, element)
	default:
		return nil, "the election is set up outside the options literal"
	}
	return fix, ""
}

// releaseObstacle returns the first reason why release may be unsafe or useless, or "".
func releaseObstacle(pkg *program.Package, site *election.Site) string {
	library := site.Library
	timeout, timeoutKnown := site.GracefulTimeoutValue()
	switch {
	case library.StopsWorkSince != "":
		return fmt.Sprintf("%s waits for work under way only from %s on", library.Module, library.StopsWorkSince)
	case !library.StopsWork || library.Fields[election.Release] == "":
		return "lelint cannot tell that this " + library.Module + " stops the work before it releases"
	case !site.Unset(election.Release):
		return "the code already decides about release"
	case site.GracefulTimeout.Pos.IsValid() && (!timeoutKnown || timeout <= 0):
		return fmt.Sprintf("graceful shutdown may be off (%s)", site.GracefulTimeout.Pos)
	case !pkg.IsMain() || !site.Entry.IsMain:
		return "what follows the election is up to this code's callers"
	case len(site.Shutdowns) == 0:
		return "lelint cannot see where the manager is started"
	}
	for _, shutdown := range site.Shutdowns {
		if obstacle := shutdownObstacle(shutdown); obstacle != "" {
			return obstacle
		}
	}
	return ""
}

func shutdownObstacle(s election.Shutdown) string {
	switch {
	case s.Trigger == election.NotOnSignal:
		return "SIGTERM does not stop " + s.Call
	case s.EarlyExit != nil:
		return fmt.Sprintf("the process can exit before %s returns (%s)", s.Call, s.EarlyExit.Pos)
	case s.Write != nil:
		return fmt.Sprintf("%s (%s) writes to the cluster after %s returns", s.Write.Name, s.Write.Pos, s.Call)
	case s.Unread != nil:
		return fmt.Sprintf("%s (%s), which lelint has not read, runs after %s returns", s.Unread.Name, s.Unread.Pos, s.Call)
	case s.Lingers != nil:
		return fmt.Sprintf("%s (%s) can keep the process alive after %s returns", s.Lingers.Name, s.Lingers.Pos, s.Call)
	case s.Outlives != nil:
		return outlivingObstacle(s.Outlives)
	case s.Unseen != nil:
		return fmt.Sprintf("lelint has not followed the way to %s (%s), which may bear on shutdown", s.Unseen.Name, s.Unseen.Pos)
	case s.Trigger != election.OnSignal:
		return "lelint cannot tell that SIGTERM stops " + s.Call
	case !s.Complete || s.Work != nil:
		return "lelint cannot tell that the process ends when " + s.Call + " returns"
	}
	return ""
}

func outlivingObstacle(o *election.Outliving) string {
	switch {
	case !o.Start.IsValid():
		return "the program is too large to search for goroutines that write to the cluster"
	case o.Certain:
		return fmt.Sprintf("a goroutine or callback (%s) can outlive the manager and write to the cluster (%s at %s)", o.Start, o.Call, o.At)
	}
	return fmt.Sprintf("a goroutine or callback (%s) calls code that lelint cannot read (%s at %s)", o.Start, o.Call, o.At)
}

// commentedOut returns the comment that has just this element, as kubebuilder's scaffold does, or nil.
func (o *options) commentedOut(element string) *ast.Comment {
	squeeze := func(text string) string { return strings.Join(strings.Fields(text), "") }
	for _, group := range o.decl.File.Syntax().Comments {
		for _, comment := range group.List {
			if squeeze(comment.Text) == squeeze("//"+element) && o.isBetweenElements(offsetIn(o.decl.File, comment.Pos())) {
				return comment
			}
		}
	}
	return nil
}

// isBetweenElements reports whether a byte is in the literal itself, and not in one of its elements.
func (o *options) isBetweenElements(offset int) bool {
	for _, element := range o.literal.Elts {
		if holds(o.decl.File, element, offset) {
			return false
		}
	}
	return holds(o.decl.File, o.literal, offset)
}
