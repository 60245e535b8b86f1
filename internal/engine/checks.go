package engine

import (
	"slices"

	"github.com/lelint/lelint/internal/election"
	"github.com/lelint/lelint/internal/gate"
	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/models"
	"github.com/lelint/lelint/internal/symbolic"
	"github.com/lelint/lelint/internal/trace"
)

// This file finds the handlers that a probe may ask, and those of them that only the leader passes.

// checks returns nothing unless one has a gate.
func (p *replica) checks() (all []election.Check) {
	search := p.gateSearch()
	for _, route := range p.servers.Routes {
		if p.takes(route.Step.Path) {
			all = append(all, p.ownCheck(route, search))
		}
	}
	for _, manager := range p.managers() {
		for _, route := range manager.Standby.Checks {
			if !p.takes(route.Step.Path) {
				continue
			}
			check := p.handlersCheck(route, search)
			check.OfManager, check.When = true, p.conditionsOf(route.Step.Path)
			for _, address := range manager.Standby.Addresses {
				check.Addresses = append(check.Addresses, p.freezer.ref(address))
			}
			all = append(all, check)
		}
	}
	if !slices.ContainsFunc(all, func(check election.Check) bool { return check.Gate.IsValid() }) {
		return nil
	}
	return all
}

func (p *replica) handlersCheck(route models.Route, search *gate.Search) election.Check {
	check := election.Check{Path: route.Path}
	if route.Handler != nil {
		check.Gate = p.position(search.Gate(route.Handler.Decl(), route.Handler.Syntax()))
	}
	return check
}

func (p *replica) ownCheck(route models.Route, search *gate.Search) election.Check {
	check := p.handlersCheck(route, search)
	leaderListens, standbyServes := false, false
	for _, listen := range p.servers.Listens {
		if listen.Router.Is(route.Router) {
			check.Addresses = append(check.Addresses, p.freezer.ref(listen.Address))
			standbyServes = standbyServes || !p.isLeaders(listen.Step)
		}
		leaderListens = leaderListens || p.isLeaders(listen.Step)
	}
	// A path that the leader adds is not found on a standby, unless it belongs to a server that the leader starts.
	mayBeApart := leaderListens && !standbyServes
	catchesAll := slices.ContainsFunc(p.servers.Routes, func(other models.Route) bool { return other.Path == "/" })
	if p.isLeaders(route.Step) && !mayBeApart && !catchesAll {
		check.Gate = p.position(route.Pos)
	}
	return check
}

// conditionsOf returns the choices on a path that the site's own leaves open. Calls are taken to succeed.
func (p *replica) conditionsOf(path *trace.Guard) (facts []symbolic.Fact) {
	for g := path; g != nil; g = g.Parent {
		_, isShared := p.turns[g.Branch]
		if cond := p.m.Cond(g); !isShared && !g.Branch.Incidental && !saysNoError(cond, g.Holds) {
			facts = append(facts, symbolic.Fact{Cond: p.freezer.ref(cond), Holds: g.Holds})
		}
	}
	return facts
}

func (p *replica) gateSearch() *gate.Search {
	root, standby := p.entry.File.Pkg, &p.draft.Standby
	search := &gate.Search{Index: p.index, Root: root, Work: standby.LeadersWork()}
	search.LeaderReconciles = func() bool {
		optsOut := slices.ContainsFunc(knowledge.LeaseOptOuts(), func(name string) bool { return p.index.Spells(root, name) })
		return standby.Made != nil && len(p.managers()) == 1 && !optsOut
	}
	search.Calls = append(search.Calls, p.draft.Pos)
	for stack := p.draft.Stack; stack != nil; stack = stack.Parent {
		search.Calls = append(search.Calls, stack.Call)
	}
	if barrier := standby.Barrier; barrier != nil {
		search.Barriers = append(search.Barriers, barrier.Pos)
		for stack := barrier.Stack; stack != nil && stack.Parent != barrier.Thread.Stack; stack = stack.Parent {
			search.Barriers = append(search.Barriers, stack.Call)
		}
	}
	return search
}
