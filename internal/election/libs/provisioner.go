package libs

import (
	"go/token"

	"github.com/lelint/lelint/internal/election"
	"github.com/lelint/lelint/internal/interp"
	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/symbolic"
	"github.com/lelint/lelint/internal/trace"
)

// provisioner describes sig-storage-lib-external-provisioner. Its lock is named
// after the provisioner, it never releases, and it exits when the election ends.
func provisioner() Descriptor {
	return Descriptor{
		Library: func(build Build) election.Library {
			return election.Library{
				API: "provisioner", Module: "sig-storage-lib-external-provisioner", Version: string(build.Versions.Called),
				DefaultsLock: true, DefaultsNamespace: true, Naming: election.DashesForSlashes, EndsProcess: true,
				Imposes: imposing(election.Release, election.ID, election.Lock), LockUpgrades: build.lockUpgrades(), Options: provisionerOptions(),
			}
		},
		Calls: map[knowledge.EntryKind]func(*Entry) interp.Value{knowledge.NewProvisioner: newProvisioner, knowledge.ProvisionerOption: provisionerOption},
	}
}

func provisionerOptions() [election.NumKeys]string {
	return [election.NumKeys]string{
		election.Enabled: "LeaderElection", election.Namespace: "LeaderElectionNamespace",
		election.Lease: "LeaseDuration", election.Renew: "RenewDeadline", election.Retry: "RetryPeriod",
	}
}

// provisionerOption returns the function that sets one field of a controller.
func provisionerOption(e *Entry) interp.Value {
	option := interp.Native(func(call *interp.Call) interp.Value {
		controller, _ := call.Arg(0).(*interp.Object)
		if settings := e.provisioners[controller]; settings != nil {
			e.M.Store(e.M.FieldAddress(settings, e.Symbol.Name), e.Arg(0), e.ArgPos(0))
		}
		return &interp.Unknown{Pos: call.Pos}
	})
	option.Holds = e.Args
	return option
}

func newProvisioner(e *Entry) interp.Value {
	m := e.M
	site := e.newSite(e.Call.Call)
	site.Settings[election.ID] = argument(e.Call.Call, e.Options)
	site.Settings[election.Release].Value, site.Settings[election.Lock].Value = e.releases(), e.lockType()
	site.Handle = &interp.Object{Type: interp.Symbol{Pkg: e.Package, Name: "ProvisionController"}, Pos: e.Pos}

	// The options may be given on some paths only, so the settings are kept in the machine's memory.
	settings, fields := m.PointerTo(interp.Zero{}), provisionerOptions()
	if e.provisioners == nil {
		e.provisioners = map[*interp.Object]*interp.Pointer{}
	}
	e.provisioners[site.Handle] = settings
	preset := func(key election.Key, v interp.Value) { m.Store(m.FieldAddress(settings, fields[key]), v, token.NoPos) }
	preset(election.Enabled, libraryDefault(symbolic.Bool(true)))
	preset(election.Namespace, e.variable(knowledge.PodNamespaceVariable))
	for _, key := range election.Timings() {
		preset(key, e.timing(key))
	}
	read := func() {
		for key, field := range fields {
			if field != "" {
				site.Settings[key] = m.Field(settings, field)
			}
		}
	}
	e.applyProvisionerOptions(site.Handle, settings)
	read()
	e.keep(m.Boxed(e.Arg(e.Options+1), e.ArgType(e.Options+1)))

	site.Handle.Method = func(call *interp.Call) interp.Value {
		if call.Callee.Short() != "Run" {
			return nil
		}
		read()
		ctx := call.Arg(0)
		if knowledge.ProvisionerPackages()[e.Package] < knowledge.ProvisionerTakesContext {
			ctx = e.Contexts.New(&trace.Event{}, interp.Zero{}, call.Pos)
		}
		e.lead(site, call, ctx, interp.Zero{})
		return &interp.Unknown{Pos: call.Pos}
	}
	return site.Handle
}

func (e *Entry) applyProvisionerOptions(controller *interp.Object, settings *interp.Pointer) {
	m := e.M
	forget := func(cause interp.Value) {
		unknown := interp.Derived(e.Pos, cause)
		unknown.Prior = m.Peek(settings)
		m.Store(settings, unknown, token.NoPos)
	}
	apply := func(option interp.Value) {
		m.Split(option, e.Pos, func(option interp.Value) interp.Value {
			unknown, isUnknown := option.(*interp.Unknown)
			switch {
			case isUnknown && unknown.From.Pkg == e.Package: // an option for something else
			case isUnknown:
				forget(option)
			default:
				skips := m.Skips
				if result := m.Apply(option, e.Pos, controller); m.Skips > skips {
					forget(result)
				}
			}
			return nil
		})
	}
	first := e.Options + 2
	if knowledge.ProvisionerPackages()[e.Package] < knowledge.ProvisionerAsksForVersion {
		first++
	}
	for i := first; i < len(e.Args); i++ {
		if !e.Spread {
			apply(e.Arg(i))
		} else if !m.ForEach(e.Arg(i), e.Pos, apply) {
			forget(e.Arg(i))
		}
	}
}
