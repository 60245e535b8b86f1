package cli

import (
	"cmp"
	"go/token"
	"slices"

	"github.com/lelint/lelint/internal/legacy/election"
	"github.com/lelint/lelint/internal/legacy/flow"
)

// sites returns, for each site in order, the fullest views of it: one for each way in which the outermost callers reach it.
func (a *analysis) sites() [][]*election.Site {
	byPos := map[token.Pos][]*election.Site{}
	for _, result := range a.results {
		for _, site := range result.Model.Sites {
			byPos[site.Pos] = append(byPos[site.Pos], site)
		}
	}
	var all [][]*election.Site
	for pos, views := range byPos {
		if file := a.loaded.Program.FileAt(pos); !a.opts.excludes(file.Path) && (a.loaded.Selects(file.Path) || !slices.Contains(a.loaded.Packages, file.Pkg)) {
			all = append(all, slices.DeleteFunc(slices.Clone(views), func(view *election.Site) bool {
				return slices.ContainsFunc(views, func(other *election.Site) bool { return supersedes(other, view) })
			}))
		}
	}
	slices.SortFunc(all, func(x, y []*election.Site) int {
		first, second := a.loaded.Program.Locate(x[0].Pos), a.loaded.Program.Locate(y[0].Pos)
		return cmp.Or(cmp.Compare(a.relative(first.File.Path), a.relative(second.File.Path)), cmp.Compare(first.Offset, second.Offset))
	})
	return all
}

// supersedes reports whether one view of a site sees all that another does, and its callers too.
func supersedes(outer, inner *election.Site) bool {
	if outer.Run.IsMain() || inner.Run.IsMain() {
		return !inner.Run.IsMain()
	}
	return outer.Run.Entry.File.Pkg != inner.Run.Entry.File.Pkg && !calls(inner.Stack, outer) && calls(outer.Stack, inner)
}

func calls(stack *flow.Stack, view *election.Site) bool {
	for ; stack != nil; stack = stack.Parent {
		if stack.Func == view.Run.Entry.Node {
			return true
		}
	}
	return false
}
