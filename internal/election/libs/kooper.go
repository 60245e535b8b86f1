package libs

import (
	"github.com/lelint/lelint/internal/election"
	"github.com/lelint/lelint/internal/interp"
	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/trace"
)

// kooper describes kooper's runner. It takes no context, never releases, and returns an error when it loses the lease.
func kooper() Descriptor {
	return Descriptor{
		Library: func(build Build) election.Library {
			return election.Library{
				API: "kooper", Module: "kooper", Version: string(build.Versions.Called), DefaultsLock: true, ReturnsOnLoss: true,
				Imposes: imposing(election.Release, election.Lock),
			}
		},
		Calls: map[knowledge.EntryKind]func(*Entry) interp.Value{
			knowledge.NewKooperRunner:        func(e *Entry) interp.Value { return e.newKooperRunner(e.Arg(2)) },
			knowledge.NewDefaultKooperRunner: func(e *Entry) interp.Value { return e.newKooperRunner(interp.Zero{}) },
			knowledge.NewKooperController:    newKooperController,
		},
	}
}

func (e *Entry) newKooperRunner(config interp.Value) interp.Value {
	m := e.M
	site := e.newSite(e.Call.Call)
	site.Settings[election.ID], site.Settings[election.Namespace] = argument(e.Call.Call, e.Options), argument(e.Call.Call, e.Options+1)
	site.Settings[election.Release].Value, site.Settings[election.Lock].Value = e.releases(), e.lockType()
	e.readTimings(site, config, e.timing)
	// A program may make a runner and then leave it out of its controller.
	on := site.Settings[election.Enabled]
	site.Guarded, site.Settings[election.Enabled].Value = true, e.Nothing()

	site.Handle = &interp.Object{Type: interp.Symbol{Pkg: e.Package, Name: "Runner"}, Pos: e.Pos}
	site.Handle.Method = func(call *interp.Call) interp.Value {
		if call.Callee.Short() != "Run" {
			return nil
		}
		site.Settings[election.Enabled] = on
		e.readTimings(site, config, e.timing)
		if work := call.Arg(0); !interp.NeverSet(work) {
			m.Spawn(callback(), work, call.Pos)
		}
		site.Campaigns = append(site.Campaigns, &Campaign{Given: interp.Zero{}, Context: &trace.Event{}, End: m.Mark(call.Pos, "Run")})
		return &interp.Unknown{Pos: call.Pos}
	}
	return interp.Tuple(site.Handle, e.Nothing())
}

// newKooperController models controller.New. The controller's Run goes through the runner of its Config, if that has one.
func newKooperController(e *Entry) interp.Value {
	m := e.M
	runner := m.Field(e.Arg(0), "LeaderElector").Value
	if interp.NeverSet(runner) {
		return nil
	}
	e.keep(e.Arg(0))
	controller := &interp.Object{Type: interp.Symbol{Pkg: e.Package, Name: "Controller"}, Pos: e.Pos}
	controller.Method = func(call *interp.Call) interp.Value {
		if call.Callee.Short() != "Run" {
			return nil
		}
		return m.Split(m.Unbox(runner), call.Pos, func(runner interp.Value) interp.Value {
			if object, ok := runner.(*interp.Object); ok && object.Method != nil {
				return object.Method(&interp.Call{Callee: call.Callee, Args: []interp.Value{interp.Zero{}}, Pos: call.Pos})
			}
			m.RecordCall(trace.Unread, "Run", call)
			return &interp.Unknown{Pos: call.Pos}
		})
	}
	return interp.Tuple(controller, e.Nothing())
}
