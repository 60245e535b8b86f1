package election

import (
	"go/token"
	"slices"
	"strings"

	"github.com/lelint/lelint/internal/place"
	"github.com/lelint/lelint/internal/symbolic"
)

// FullestViews groups the sites of several models by their call, in the order in which
// they first appear. A call in a library package is seen from that package, with
// unknown arguments, and again from each importer. Only the outermost views are kept.
func FullestViews(models []*Model) [][]*Site {
	// Keys would not do: two checkouts of one module have the same ones.
	var calls []place.Position
	views := map[place.Position][]*Site{}
	for _, model := range models {
		for _, site := range model.Sites {
			if views[site.Pos] == nil {
				calls = append(calls, site.Pos)
			}
			views[site.Pos] = append(views[site.Pos], site)
		}
	}
	var groups [][]*Site
	for _, call := range calls {
		var fullest []*Site
		for _, view := range views[call] {
			if !slices.ContainsFunc(views[call], view.isPartOf) {
				fullest = append(fullest, view)
			}
		}
		if len(fullest) == 0 { // the packages call each other in a cycle
			fullest = views[call]
		}
		groups = append(groups, fullest)
	}
	return groups
}

// isPartOf reports whether another view of the same call sees all that s does, and its callers too.
func (s *Site) isPartOf(outer *Site) bool {
	if outer.Entry.IsMain || s.Entry.IsMain {
		return !s.Entry.IsMain
	}
	return outer.Entry.Pos.Package != s.Entry.Pos.Package &&
		slices.Contains(outer.Callers, s.Entry.Pos) && !slices.Contains(s.Callers, outer.Entry.Pos)
}

// ImporterDecides reports whether nothing but a parameter of an exported function
// turns the site's election on, so that it may well be off in every program:
//
//	func NewManager(elect bool) { … ctrl.Options{LeaderElection: elect} … }
func (m *Model) ImporterDecides(site *Site) bool {
	name := site.Entry.Name[strings.LastIndex(site.Entry.Name, ".")+1:]
	if m.Main != nil || !token.IsExported(name) {
		return false
	}
	inputs := site.Inputs(Enabled)
	for _, input := range inputs {
		if input.Kind != symbolic.FromCaller || input.Name != "parameter" {
			return false
		}
	}
	return len(inputs) > 0
}
