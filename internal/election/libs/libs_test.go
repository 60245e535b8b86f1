package libs_test

import (
	"maps"
	"strings"
	"testing"

	"github.com/lelint/lelint/internal/election"
	"github.com/lelint/lelint/internal/election/libs"
	"github.com/lelint/lelint/internal/engine/enginetest"
	"github.com/lelint/lelint/internal/knowledge"
)

const imports = `
import csi "github.com/kubernetes-csi/csi-lib-utils/leaderelection"
import standardflags "github.com/kubernetes-csi/csi-lib-utils/standardflags"
import leader "github.com/operator-framework/operator-lib/leader"
import controllercmd "github.com/openshift/library-go/pkg/controller/controllercmd"
import openshift "github.com/openshift/library-go/pkg/config/leaderelection"
import configv1 "github.com/openshift/api/config/v1"
import multicluster "sigs.k8s.io/multicluster-runtime"
`

// settings returns a site's library, and then its settings in the order of their keys.
func settings(site *election.Site, words string) string {
	all := []string{string(site.Library.API) + ":"}
	for key := range election.NumKeys {
		all = append(all, enginetest.Setting(site, key, enginetest.Started(site, words)).String())
	}
	return strings.Join(all, " ")
}

func TestEachKindOfEntryHasOneDescriptor(t *testing.T) {
	tables := knowledge.New()
	kinds := maps.Clone(tables.Companions)
	for symbol, entry := range tables.Entries {
		kinds[symbol] = entry.Kind
	}
	for symbol, kind := range kinds {
		n := 0
		for _, descriptor := range libs.All() {
			if descriptor.Calls[kind] != nil {
				n++
			}
		}
		if n != 1 {
			t.Errorf("%v has %d descriptors", symbol, n)
		}
	}
}

func TestSettings(t *testing.T) {
	const leaseLock = `&resourcelock.LeaseLock{LeaseMeta: metav1.ObjectMeta{Name: "id", Namespace: "ns"}}`
	for _, c := range []struct{ name, body, words, want string }{
		{"a manager's defaults", `manager.New(nil, manager.Options{})`, "", `manager: false false "" "" 15s 10s 2s leases`},
		{"a manager's options", `ctrl.NewManager(nil, ctrl.Options{
			LeaderElection: true, LeaderElectionReleaseOnCancel: true, LeaderElectionID: "id", LeaderElectionNamespace: "ns",
			LeaseDuration: ptr.To(3 * time.Second), RenewDeadline: ptr.To(2 * time.Second), RetryPeriod: new(time.Duration), LeaderElectionResourceLock: "endpoints",
		})`, "", "manager: true true id ns 3s 2s 0s endpoints"},
		{"a timing on one path", `var o ctrl.Options; if lib.Open() { o.LeaseDuration = ptr.To(time.Hour) }; ctrl.NewManager(nil, o)`, "",
			`manager: false false "" "" 15s|1h0m0s 10s 2s leases`},
		{"options from a library", `ctrl.NewManager(nil, lib.Options())`, "", "manager: ? ? ? ? ? ? ? ?"},
		{"options from a file", `ctrl.NewManager(nil, ctrl.Options{LeaderElectionID: "id"}.AndFromOrDie(nil))`, "", "manager: ? false id ? ? ? ? ?"},
		{"a manager's own lock", `ctrl.NewManager(nil, ctrl.Options{LeaderElectionID: "ignored", LeaderElectionResourceLockInterface: ` + leaseLock + `})`, "",
			"manager: false false id ns 15s 10s 2s leases"},
		{"multicluster-runtime", `multicluster.NewManager(nil, nil, ctrl.Options{LeaderElectionID: "id"})`, "", `manager: false false id "" 15s 10s 2s leases`},

		{"RunOrDie", `leaderelection.RunOrDie(nil, leaderelection.LeaderElectionConfig{
			Lock: ` + leaseLock + `, ReleaseOnCancel: true, LeaseDuration: 3 * time.Second, RenewDeadline: 2 * time.Second, RetryPeriod: time.Second,
		})`, "", "client-go: true true id ns 3s 2s 1s leases"},
		{"an elector has no defaults", `
			lock, _ := resourcelock.New("endpoints", "ns", "id", nil, nil, resourcelock.ResourceLockConfig{})
			leaderelection.NewLeaderElector(leaderelection.LeaderElectionConfig{Lock: lock})`, "", "client-go: true false id ns 0s 0s 0s endpoints"},
		{"a choice of locks", `
			var lock resourcelock.Interface = ` + leaseLock + `
			if lib.Open() { lock = &resourcelock.ConfigMapLock{ConfigMapMeta: metav1.ObjectMeta{Name: "old", Namespace: "ns"}} }
			leaderelection.RunOrDie(nil, leaderelection.LeaderElectionConfig{Lock: lock})`, "", "client-go: true false id|old ns 0s 0s 0s configmaps|leases"},
		{"an unknown lock", `leaderelection.RunOrDie(nil, leaderelection.LeaderElectionConfig{Lock: lib.Lock()})`, "", "client-go: true false ? ? 0s 0s 0s ?"},
		{"library-go's configuration", `
			c, _ := openshift.ToLeaderElectionWithLease(nil, openshift.LeaderElectionDefaulting(configv1.LeaderElection{}, "ns", "id"), "", "")
			leaderelection.RunOrDie(nil, c)`, "", "client-go: true true id ns 2m17s 1m47s 26s leases"},

		{"Become", `leader.Become(nil, "id")`, "", `become: true false id "" 0s 0s 0s configmaps`},
		{"Become under a condition", `if os.Getenv("HA") != "" { leader.Become(nil, "id") }`, "", `become: false false id "" 0s 0s 0s configmaps`},

		{"CSI's setters", `
			e := csi.NewLeaderElection(nil, "id", nil)
			e.WithNamespace("ns"); e.WithReleaseOnCancel(true); e.WithRetryPeriod(time.Second)
			if lib.Open() { e.WithLeaseDuration(20 * time.Second) }
			e.Run()`, "POD_NAMESPACE=other", "csi: true true id ns 15s|20s 10s 1s leases"},
		{"CSI's variable", `csi.NewLeaderElectionWithConfigMaps(nil, "id", nil).Run()`, "POD_NAMESPACE=ns", "csi: true false id ns 15s 10s 5s configmaps"},
		{"CSI's elector is run out of view", `lib.Run(csi.NewLeaderElection(nil, "id", nil))`, "", "csi: true ? id ? ? ? ? leases"},
		{"CSI's common flags", `
			standardflags.RegisterCommonFlags(flag.CommandLine); flag.Parse()
			csi.RunWithLeaderElection(nil, nil, standardflags.Configuration, nil, "id", nil, true)`,
			"--leader-election=true --leader-election-namespace=ns --leader-election-retry-period=1s", "csi: true true id ns 15s 10s 1s leases"},

		{"controllercmd reads its fields late", `
			c := controllercmd.NewControllerCommandConfig("id", lib.Version(), nil, nil)
			command := c.WithHealthChecks().NewCommand()
			c.RetryPeriod = metav1.Duration{Duration: time.Second}
			command.Execute()`, "", "controllercmd: true true ? ? 2m17s 1m47s 1s leases"},
		{"controllercmd's builder", `
			controllercmd.NewController("", nil, nil).WithHTTP2().WithLeaderElection(configv1.LeaderElection{Name: "id"}, "ns", "ignored").Run(nil, nil)`, "",
			"controllercmd: true true id ns 2m17s 1m47s 26s leases"},
	} {
		t.Run(c.name, func(t *testing.T) {
			const goMod = "-- go.mod --\nmodule example.com/shop\nrequire github.com/openshift/library-go v0.0.0-20261008081759-c51f6ebeb7cb\n-- main.go --\n"
			if got := settings(enginetest.Site(t, goMod+enginetest.Main(imports, c.body)), c.words); got != c.want {
				t.Errorf("got  %s\nwant %s", got, c.want)
			}
		})
	}
}

func TestAManagerFollowsItsVersion(t *testing.T) {
	for _, c := range []struct {
		version, id, lock     string
		hasRelease, stopsWork bool
		zeroGrace             election.GraceEffect
	}{
		{"v0.4.0", "controller-leader-election-helper", "configmaps", false, false, election.NeverReleases},
		{"v0.7.0", `""`, "configmapsleases", true, false, election.NeverReleases},
		{"v0.9.0", `""`, "configmapsleases", true, true, election.NeverReleases},
		{"v0.12.0", `""`, "leases", true, true, election.ReleasesDuringWork},
	} {
		site := enginetest.Site(t, "-- go.mod --\nmodule example.com/shop\nrequire sigs.k8s.io/controller-runtime "+c.version+
			"\n-- main.go --\n"+enginetest.Main("", "ctrl.NewManager(nil, ctrl.Options{})"))
		library, inputs := site.Library, enginetest.Started(site, "")
		got := c
		got.id, got.lock = enginetest.Setting(site, election.ID, inputs).String(), enginetest.Setting(site, election.Lock, inputs).String()
		got.hasRelease, got.stopsWork, got.zeroGrace = library.ReleaseSince == "", library.StopsWork, library.ZeroGrace
		if got != c {
			t.Errorf("got %+v, want %+v", got, c)
		}
	}
}

func TestIdentity(t *testing.T) {
	const config = `resourcelock.ResourceLockConfig{Identity: "me"}`
	const run = `; leaderelection.RunOrDie(nil, leaderelection.LeaderElectionConfig{Lock: lock})`
	for body, want := range map[string]string{
		`lock := &resourcelock.LeaseLock{LockConfig: ` + config + `}` + run:                      "me",
		`lock, _ := resourcelock.New("", "", "", nil, ` + config + `)` + run:                     "me", // as in the oldest client-go
		`lock, _ := resourcelock.NewWithLabels("", "", "", nil, nil, ` + config + `, nil)` + run: "me",
		`lock, _ := resourcelock.NewFromKubeconfig("", "", "", ` + config + `, nil, 0)` + run:    "me",
		`e := csi.NewLeaderElection(nil, "", nil); e.WithIdentity("me"); e.Run()`:                "me",
		`csi.NewLeaderElection(nil, "", nil).Run()`:                                              "", // the host's name
	} {
		site := enginetest.Site(t, enginetest.Main(imports, body))
		if got, known := site.Value(site.Identity, enginetest.Started(site, "")); got.Text() != want || known != (want != "") {
			t.Errorf("%s: got %q, %t", body, got.Text(), known)
		}
	}
}
