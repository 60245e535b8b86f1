package libs

import (
	"github.com/lelint/lelint/internal/election"
	"github.com/lelint/lelint/internal/interp"
	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/trace"
)

// leaderForLife describes leader.Become of operator-lib and of the old operator-sdk.
func leaderForLife() Descriptor {
	return Descriptor{
		Library: func(Build) election.Library {
			return election.Library{API: "become", Module: "operator-lib", ForLife: true, DefaultsLock: true, DefaultsNamespace: true}
		},
		Calls: map[knowledge.EntryKind]func(*Entry) interp.Value{knowledge.Become: become},
	}
}

func become(e *Entry) interp.Value {
	site := e.newSite(e.Call.Call)
	site.Guarded, site.Settings[election.ID] = true, argument(e.Call.Call, e.Options)
	e.defaultIfEmpty(site, election.Lock, "configmaps")
	site.Standby.Barrier = e.M.Record(trace.Log, e.Pos, "Become")
	return e.Nothing()
}
