package engine

import (
	"net"
	"slices"

	"github.com/lelint/lelint/internal/election"
	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/models"
	"github.com/lelint/lelint/internal/trace"
)

// This file finds what every replica needs and only the leader runs.

// lacks takes a program whose readiness follows the lease to steer requests to its leader.
func (p *replica) lacks(steers bool) (all []election.Lack) {
	if steers {
		return nil
	}
	for _, step := range p.draft.Standby.Watchers {
		// A scaffold has a watcher for whoever passes a certificate, even if it has no webhook.
		if p.takes(step.Path) && (p.draft.Path.Implies(step.Path) || p.hasWebhooks()) {
			all = append(all, election.Lack{Place: p.place(step.Pos, step.Stack), Need: election.CertificateWatcher})
		}
	}
	for _, runnable := range p.draft.Runnables {
		i := slices.IndexFunc(p.servers.Listens, func(listen models.Listen) bool {
			return listen.Thread.Within(runnable.Thread) && p.takes(listen.Path) && !p.isLoopback(listen)
		})
		if runnable.ByDefault && runnable.LeaderOnly == election.Yes && i >= 0 && !p.mayLabelItself() {
			all = append(all, election.Lack{Place: p.place(runnable.Pos, runnable.Stack), Need: election.Server, Listen: p.position(p.servers.Listens[i].Pos)})
		}
	}
	return all
}

// rotators returns those that keep a standby's webhooks from starting. That shows without a site, since such a rotator is meant for an election.
func (r *run) rotators() (all []election.Lack) {
	isHarmless := len(r.sites) > 0 && !slices.ContainsFunc(r.sites, func(s *site) bool { return s.CanElect && len(s.Standby.Checks) == 0 })
	for _, rotator := range r.elections.Rotators {
		if !isHarmless && !rotator.Path.IsSuperseded() && !rotator.Path.IsDead() && (rotator.NamesWebhooks || r.hasWebhooks()) {
			all = append(all, election.Lack{Place: r.place(rotator.Pos, rotator.Stack), Need: election.CertificateRotator})
		}
	}
	return all
}

func (r *run) hasWebhooks() bool {
	return slices.ContainsFunc(knowledge.WebhookRegistrars(), func(name string) bool { return len(r.index.Selectors(r.entry.File.Pkg, name)) > 0 })
}

func (p *replica) isLoopback(listen models.Listen) bool {
	address, _ := p.Value(election.Setting{Value: p.freezer.ref(listen.Address)}, election.Unconfigured())
	host, _, _ := net.SplitHostPort(address.Text())
	return host == "localhost" || net.ParseIP(host).IsLoopback()
}

// mayLabelItself reports whether the leader knows its pod's name and may write to the cluster, as one does that a Service selects.
func (p *replica) mayLabelItself() bool {
	knowsName := slices.ContainsFunc(p.env.Reads, func(read models.EnvRead) bool { return knowledge.IsPerPodVariable(read.Name) })
	return knowsName && slices.ContainsFunc(p.own, func(step *trace.Step) bool {
		return (step.Kind == trace.Write || step.Kind == trace.Unread) && p.isLeaders(step)
	})
}
