package engine

import (
	"go/ast"
	"go/types"
	"sync"

	"github.com/lelint/lelint/internal/election"
	"github.com/lelint/lelint/internal/interp"
	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/place"
	"github.com/lelint/lelint/internal/program"
	"github.com/lelint/lelint/internal/reach"
)

// searchForObstacles searches the code that the run has not entered, where only that stands between a site and the release fix.
func (r *run) searchForObstacles() {
	unseenEnding := sync.OnceValue(r.unseenEnding)
	for _, site := range r.sites {
		if !r.entry.IsMain() || !site.Library.StopsWork || !site.CanElect || !site.Unset(election.Release) {
			continue
		}
		for i := range site.Shutdowns {
			s := &site.Shutdowns[i]
			if s.Outlives != nil || s.Trigger != election.OnSignal || !s.Complete || s.EarlyExit != nil || s.Work != nil {
				continue
			}
			if s.Outlives = r.effects.Outliving(r.entry.File.Pkg); s.Outlives == nil {
				s.Unseen = unseenEnding()
			}
		}
	}
}

// unseenEnding returns a call that was not run, and that may start a manager or exit at a signal, or nil.
func (r *run) unseenEnding() *election.Action {
	for _, name := range []string{"Start", "Exit", "Fatal", "Fatalf", "Fatalln"} {
		for _, mention := range r.index.Selections(r.entry.File.Pkg, name) {
			ends := name == "Start" && startsManager(mention) || name != "Start" && followsReceive(mention)
			if ends && !r.m.Entered(mention.Func()) && r.effects.Reaches(r.entry.File.Pkg, mention.In) {
				return &election.Action{Name: name, Place: place.Place{Pos: r.position(mention.Expr.Pos())}}
			}
		}
	}
	return nil
}

// startsManager reports whether a selector of Start may be a manager's, perhaps behind an own interface.
func startsManager(mention reach.Mention) bool {
	method, ok := mention.In.Info().Uses[mention.Expr.(*ast.SelectorExpr).Sel].(*types.Func)
	if !ok || method.Signature().Recv() == nil || method.Signature().Params().Len() != 1 {
		return false
	}
	receiver := method.Signature().Recv().Type()
	home := mention.In.File.Pkg.Program.DeclAt(method.Pos())
	isOwn := home != nil && !home.File.Pkg.IsLibrary()
	return interp.TypeSymbol(receiver).Pkg == knowledge.Manager || isOwn && types.IsInterface(receiver)
}

// followsReceive reports whether a mention comes after a receive from a channel, in the same function.
func followsReceive(mention reach.Mention) bool {
	for node := range ast.Preorder(mention.Func()) {
		if program.ChannelOf(node) != nil && node.Pos() < mention.Expr.Pos() {
			return true
		}
	}
	return false
}
