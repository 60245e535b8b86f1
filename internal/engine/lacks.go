package engine

import (
	"go/types"
	"net"
	"slices"
	"strings"

	"github.com/lelint/lelint/internal/election"
	"github.com/lelint/lelint/internal/interp"
	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/models"
	"github.com/lelint/lelint/internal/trace"
)

// This file finds what every replica needs and only the leader runs.

// lacks returns nothing if the program steers requests to its leader, as one does whose readiness follows the lease.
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
		if !runnable.ByDefault || runnable.LeaderOnly != election.Yes {
			continue
		}
		if listen, opens := p.publicPortOf(runnable.Thread); opens && !p.mayLabelItself() {
			all = append(all, election.Lack{Place: p.place(runnable.Pos, runnable.Stack), Need: election.Server, Listen: p.position(listen.Pos)})
		}
	}
	return all
}

// publicPortOf returns the first port that a thread opens for other pods.
func (p *replica) publicPortOf(thread *trace.Thread) (models.Listen, bool) {
	for _, listen := range p.servers.Listens {
		if listen.Thread.Within(thread) && p.takes(listen.Path) && !p.isPrivate(listen) && !p.onlyDebugs(listen) {
			return listen, true
		}
	}
	return models.Listen{}, false
}

// rotators returns those that keep a standby's webhooks from starting. That shows without a site, since such a rotator is meant for an election.
func (r *run) rotators() (all []election.Lack) {
	mayAskStandby := len(r.sites) == 0
	for _, s := range r.sites {
		isSteered := len(s.Standby.Checks) > 0
		mayAskStandby = mayAskStandby || s.CanElect && !isSteered
	}
	for _, rotator := range r.elections.Rotators {
		isAdded := !rotator.Path.IsSuperseded() && !rotator.Path.IsDead()
		if mayAskStandby && isAdded && (rotator.NamesWebhooks || r.hasWebhooks()) {
			all = append(all, election.Lack{Place: r.place(rotator.Pos, rotator.Stack), Need: election.CertificateRotator})
		}
	}
	return all
}

func (r *run) hasWebhooks() bool {
	return slices.ContainsFunc(knowledge.WebhookRegistrars(), func(name string) bool { return len(r.index.Selectors(r.entry.File.Pkg, name)) > 0 })
}

// isPrivate reports whether no Service can lead to a port, because it is on the loopback address or the system picks it.
func (p *replica) isPrivate(listen models.Listen) (isPrivate bool) {
	if address, known := p.Value(election.Setting{Value: p.freezer.ref(listen.Address)}, election.Unconfigured()); known && !address.IsZero() {
		return namesLoopback(address.Text()) || strings.HasSuffix(address.Text(), ":0")
	}
	// The host may be a constant though the port is not.
	interp.Walk(func(part interp.Value) bool {
		text, _ := interp.Text(part)
		isPrivate = isPrivate || namesLoopback(text)
		return !isPrivate
	}, listen.Address)
	return isPrivate
}

// onlyDebugs reports whether a port is known to serve paths below /debug and no others. People reach it on the pod of their choice.
func (p *replica) onlyDebugs(listen models.Listen) (debugs bool) {
	for _, route := range p.servers.Routes {
		if route.Router.Is(listen.Router) {
			if debugs = strings.HasPrefix(route.Path, "/debug"); !debugs {
				break
			}
		}
	}
	return debugs
}

func namesLoopback(address string) bool {
	host, _, err := net.SplitHostPort(address)
	if err != nil {
		host = address
	}
	return host == "localhost" || net.ParseIP(host).IsLoopback()
}

// mayLabelItself reports whether the leader knows its pod's name and may write to the cluster, as one does that a Service selects.
func (p *replica) mayLabelItself() bool {
	mayWrite := slices.ContainsFunc(p.own, func(step *trace.Step) bool {
		return (step.Kind == trace.Write || step.Kind == trace.Unread) && p.isLeaders(step)
	})
	return mayWrite && p.knowsItsPod()
}

func (r *run) knowsItsPod() bool {
	for _, read := range r.env.Reads {
		if knowledge.NamesPod(election.Squeezed(read.Name)) {
			return true
		}
	}
	for _, use := range r.index.Selectors(r.entry.File.Pkg, "Hostname") {
		if knowledge.IsHostname(types.ExprString(use.Expr)) {
			return true
		}
	}
	return false
}
