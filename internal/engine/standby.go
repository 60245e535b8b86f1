package engine

import (
	"slices"

	"github.com/lelint/lelint/internal/election"
	"github.com/lelint/lelint/internal/election/libs"
	"github.com/lelint/lelint/internal/interp"
	"github.com/lelint/lelint/internal/symbolic"
	"github.com/lelint/lelint/internal/trace"
)

// A replica is a process that comes to a site, seen for what it does before it leads.
type replica struct {
	*timeline
	*site
	// own holds the steps of its subcommand.
	own []*trace.Step
	// turns is the path to the site, and barriers are the steps past which only the leader gets.
	turns    trace.Turns
	barriers []*trace.Step
	// switchParts holds what the on/off switch is made of.
	switchParts map[interp.Value]bool
}

func (t *timeline) standby(s *site) election.Standby {
	if !s.CanElect || s.ServesTests {
		return election.Standby{}
	}
	p := &replica{timeline: t, site: s, own: t.steps(s.draft.Command), turns: s.draft.Path.Turns(), switchParts: partsOf(s.draft.Settings[election.Enabled].Value)}
	if barrier := s.draft.Standby.Barrier; barrier != nil {
		p.barriers = append(p.barriers, barrier)
	}
	for _, step := range p.own {
		if step.Kind == trace.Wait && step.Event != nil && step.Event == s.draft.Standby.Elected {
			p.barriers = append(p.barriers, step)
		}
	}
	standby := election.Standby{Listeners: p.listeners(), Checks: p.checks(), LeadersFiles: p.leadersFiles(), Chores: p.chores()}
	standby.Lacks = p.lacks(len(standby.Checks) > 0)
	return standby
}

// takes reports whether the replica may come by a path while election is on.
func (p *replica) takes(path *trace.Guard) bool {
	if path.IsSuperseded() || path.IsDead() || p.turns.Excludes(path) {
		return false
	}
	var facts []symbolic.Fact
	for g := path; g != nil; g = g.Parent {
		if cond := p.m.Cond(g); sharesPart(cond, p.switchParts) {
			facts = append(facts, symbolic.Fact{Cond: p.freezer.ref(cond), Holds: g.Holds})
		}
	}
	values, complete := symbolic.Explore(p.freezer.graph, facts, symbolic.Inputs{}, func(w *symbolic.World) bool {
		return len(facts) == 0 || w.Holds(p.Settings[election.Enabled].Value)
	})
	return !complete || slices.Contains(values, true)
}

// isLeaders reports whether only the leader comes to a step.
func (p *replica) isLeaders(step *trace.Step) bool {
	for _, barrier := range p.barriers {
		// A barrier in a case of a select holds up only that case.
		isOnTheWay := barrier == p.draft.Standby.Barrier || step.Path.Implies(barrier.Path)
		if isOnTheWay && barrier.Index < step.Index && step.Thread.Within(barrier.Thread) {
			return true
		}
	}
	return slices.ContainsFunc(p.draft.Standby.Threads, step.Thread.Within)
}

func (p *replica) listeners() (all []election.Listener) {
	for _, listen := range p.servers.Listens {
		if p.takes(listen.Path) {
			all = append(all, election.Listener{Place: p.place(listen.Pos, listen.Stack), Address: p.freezer.ref(listen.Address), LeaderOnly: p.isLeaders(listen.Step)})
		}
	}
	for _, manager := range p.managers() {
		for _, campaign := range manager.Campaigns {
			for _, address := range manager.Standby.Addresses {
				all = append(all, election.Listener{
					Place: p.place(campaign.End.Pos, campaign.End.Stack), Address: p.freezer.ref(address),
					LeaderOnly: p.isLeaders(campaign.End), OfManager: true, BindsEarly: !p.isLeaders(manager.Standby.Made),
				})
			}
		}
	}
	return all
}

// managers returns those that the replica may make, whether or not they elect.
func (p *replica) managers() (all []*libs.Site) {
	for _, other := range p.elections.Sites {
		if other.Standby.Made != nil && other.Command == p.draft.Command && p.takes(other.Path) {
			all = append(all, other)
		}
	}
	return all
}

func (p *replica) leadersFiles() (files []election.Action) {
	onStandby := map[string]bool{}
	for _, file := range p.servers.Files {
		if p.takes(file.Step.Path) && !p.isLeaders(file.Step) {
			onStandby[file.Path] = true
		}
	}
	for _, file := range p.servers.Files {
		if p.takes(file.Step.Path) && !onStandby[file.Path] {
			files = append(files, election.Action{Name: file.Path, Place: p.place(file.Pos, file.Stack)})
		}
	}
	return files
}
