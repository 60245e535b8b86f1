package libs

import (
	"time"

	"github.com/lelint/lelint/internal/election"
	"github.com/lelint/lelint/internal/interp"
	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/models"
	"github.com/lelint/lelint/internal/symbolic"
	"github.com/lelint/lelint/internal/trace"
)

// wrangler describes Rancher's wrangler, which has no on/off switch, and exits when the election ends.
func wrangler() Descriptor {
	return Descriptor{
		Library: func(build Build) election.Library {
			return election.Library{
				API: "wrangler", Module: "wrangler", Version: string(build.Versions.Called), DefaultsLock: true, EndsProcess: true,
				Imposes: imposing(append(election.Timings(), election.Release, election.Lock)...), SignalContext: "wrangler's signals package",
			}
		},
		Calls: map[knowledge.EntryKind]func(*Entry) interp.Value{knowledge.WranglerRun: runWrangler, knowledge.NewWranglerManager: newWranglerManager},
	}
}

func (e *Entry) wranglerSite() *Site {
	site := e.newSite(e.Call.Call)
	site.Guarded = true
	site.Settings[election.ID], site.Settings[election.Namespace] = argument(e.Call.Call, e.Options), argument(e.Call.Call, e.Options-1)
	namespace := &site.Settings[election.Namespace].Value
	*namespace = e.M.OrIfZero(*namespace, libraryDefault(symbolic.Text(knowledge.SystemNamespace)))
	site.Settings[election.Release].Value, site.Settings[election.Lock].Value = e.releases(), e.lockType()
	e.readWranglerTimings(site)
	return site
}

func (e *Entry) readWranglerTimings(site *Site) {
	m := e.M
	reads, sure := agreed(e.Build, func(era knowledge.Era) bool { return era.ReadsTimings })
	development := e.variable(knowledge.WranglerDevVariable)
	inProduction := m.Equal(development, interp.Zero{})
	for i, key := range election.Timings() {
		timing, name := e.timing(key), knowledge.WranglerTimingVariables()[i]
		switch {
		case !sure:
			timing = e.whereSet(e.variable(name), e.whereSet(development, timing))
		case !reads:
			timing = e.whereSet(development, timing) // what it stretches differs between these releases
		default:
			if seconds, _ := interp.Constant(timing); key != election.Retry {
				hours := time.Duration(seconds.Int) / time.Second * time.Hour
				timing = m.Choose(inProduction, timing, libraryDefault(symbolic.Duration(hours)))
			}
			text := e.variable(name)
			timing = m.Choose(m.Equal(text, interp.Zero{}), timing, models.Decoded(m, text, symbolic.DurationType, e.Pos))
		}
		site.Settings[key].Value = timing
	}
}

func runWrangler(e *Entry) interp.Value {
	const work = 4
	e.lead(e.wranglerSite(), e.Call.Call, e.Arg(0), e.Arg(work))
	return e.Nothing()
}

// newWranglerManager models the Manager, whose Start calls RunOrDie in a goroutine.
func newWranglerManager(e *Entry) interp.Value {
	m := e.M
	site := e.wranglerSite()
	on := site.Settings[election.Enabled]
	site.Settings[election.Enabled].Value = e.Nothing() // unless Start comes into view
	site.Handle = &interp.Object{Type: interp.Symbol{Pkg: e.Package, Name: "Manager"}, Pos: e.Pos}
	site.Handle.Method = func(call *interp.Call) interp.Value {
		switch call.Callee.Short() {
		case "Start":
			site.Settings[election.Enabled] = on
			e.readWranglerTimings(site)
			m.Spawn(&trace.Thread{Kind: trace.Goroutine}, interp.Native(func(*interp.Call) interp.Value {
				e.lead(site, call, call.Arg(0), interp.Zero{})
				return nil
			}), call.Pos)
		case "OnLeader", "OnLeaderOrDie":
			m.Spawn(callback(), call.Arg(len(call.Args)-1), call.Pos, &interp.Unknown{Pos: call.Pos})
		default:
			return nil
		}
		return &interp.Unknown{Pos: call.Pos}
	}
	return site.Handle
}
