package libs_test

import (
	"strings"
	"testing"

	"github.com/lelint/lelint/internal/engine/enginetest"
)

// A frameworkCase is a main function, how it is started, and its site's settings.
type frameworkCase struct{ name, body, words, want string }

// checkFramework runs cases in a module with one requirement. imports holds pairs of a name and a path.
func checkFramework(t *testing.T, require, imports string, cases ...frameworkCase) {
	t.Helper()
	decls := ""
	for pair := range strings.SplitSeq(imports, ", ") {
		name, path, _ := strings.Cut(pair, " ")
		decls += "import " + name + ` "` + path + "\"\n"
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			archive := "-- go.mod --\nmodule example.com/shop\nrequire " + require + "\n-- main.go --\n" + enginetest.Main(decls, c.body)
			if got := settings(enginetest.Site(t, archive), c.words); got != c.want {
				t.Errorf("got  %s\nwant %s", got, c.want)
			}
		})
	}
}

func TestKnative(t *testing.T) {
	const imports = "sharedmain knative.dev/pkg/injection/sharedmain, injection knative.dev/pkg/injection, " +
		"signals knative.dev/pkg/signals, kle knative.dev/pkg/leaderelection, controller knative.dev/pkg/controller"
	const ownFlag = `
		off := flag.Bool("alone", false, "")
		config := injection.ParseAndGetRESTConfigOrDie()
		ctx := injection.WithNamespaceScope(signals.NewContext(), "")
		if *off { ctx = sharedmain.WithHADisabled(ctx) }
		sharedmain.MainWithConfig(controller.WithResyncPeriod(ctx, time.Hour), "id", config)`
	checkFramework(t, "knative.dev/pkg v0.0.0-20250117084104-c43477f0052b", imports, []frameworkCase{
		{"defaults", `sharedmain.Main("id")`, "SYSTEM_NAMESPACE=ns", "knative: true true id ns ? ? ? leases"},
		{"its flag", `sharedmain.WebhookMainWithContext(signals.NewContext(), "id")`, "--disable-ha=true", `knative: false true id "" ? ? ? leases`},
		{"MainNamed has no switch", `sharedmain.MainNamed(signals.NewContext(), "id")`, "--disable-ha=true", `knative: true true id "" ? ? ? leases`},
		{"own flag given", ownFlag, "--alone=true", `knative: false true id "" ? ? ? leases`},
		{"own flag left out", ownFlag, "", `knative: true true id "" ? ? ? leases`},
		{"a context out of view", `sharedmain.MainWithConfig(lib.Context(), "id", nil)`, "", `knative: ? true id "" ? ? ? leases`},
		{"ordinals need no lease", `sharedmain.Main("id")`, "STATEFUL_CONTROLLER_ORDINAL=shop-0", `knative: true true id "" ? ? ? ?`},
		{"a config is not defaulted", `sharedmain.MainWithConfig(kle.WithConfig(context.TODO(), &kle.Config{LeaseDuration: time.Minute}), "id", nil)`, "",
			`knative: true true id "" 1m0s 0s 0s leases`},
	}...)
	checkFramework(t, "knative.dev/pkg v0.0.0-20200501005942-d980c0865972", imports,
		frameworkCase{"before it elected by default", `sharedmain.Main("id")`, "", "knative: ? ? ? ? ? ? ? ?"})
}

func TestWrangler(t *testing.T) {
	const module, run = "github.com/rancher/wrangler", `leader.RunOrDie(nil, "", "id", nil, nil)`
	checkFramework(t, module+"/v3 v3.2.2", "leader "+module+"/v3/pkg/leader", []frameworkCase{
		{"defaults", run, "", "wrangler: true true id kube-system 45s 30s 2s leases"},
		{"variables", run, "CATTLE_DEV_MODE=1 CATTLE_ELECTION_RENEW_DEADLINE=5s", "wrangler: true true id kube-system 45h0m0s 5s 2s leases"},
		{"under a condition", `if os.Getenv("HA") != "" { ` + run + ` }`, "", "wrangler: false true id kube-system 45s 30s 2s leases"},
		{"a manager", `leader.NewManager("ns", "id", nil).Start(nil)`, "", "wrangler: true true id ns 45s 30s 2s leases"},
		{"a manager that is started out of view", `lib.Run(leader.NewManager("ns", "id", nil))`, "", "wrangler: ? true id ns 45s 30s 2s leases"},
	}...)
	old := "leader " + module + "/pkg/leader"
	checkFramework(t, module+" v1.1.2", old,
		frameworkCase{"before the variables", run, "CATTLE_ELECTION_RENEW_DEADLINE=5s", "wrangler: true true id kube-system 45s 30s 2s configmapsleases"})
	checkFramework(t, module+" v1.1.1-0.20230831050635-df1bd5aae9df", old,
		frameworkCase{"a bare commit", run, "CATTLE_ELECTION_RENEW_DEADLINE=5s", "wrangler: true true id kube-system 45s ? 2s ?"})
}

func TestKooper(t *testing.T) {
	const module = "github.com/spotahome/kooper/v2"
	const optional = `
		runner, _ := kle.NewDefault("id", "ns", nil, nil)
		config := &controller.Config{}
		if os.Getenv("HA") != "" { config.LeaderElector = runner }
		c, _ := controller.New(config)
		c.Run(context.TODO())`
	checkFramework(t, module+" v2.4.0", "kle "+module+"/controller/leaderelection, controller "+module+"/controller", []frameworkCase{
		{"a config is not defaulted", `r, _ := kle.New("id", "ns", &kle.LockConfig{RetryPeriod: time.Second}, nil, nil); r.Run(nil)`, "",
			"kooper: true false id ns 0s 0s 1s configmapsleases"},
		{"run out of view", `r, _ := kle.New("id", "ns", nil, nil, nil); lib.Run(r)`, "", "kooper: ? false id ns 15s 10s 2s configmapsleases"},
		{"given to a controller", optional, "HA=1", "kooper: true false id ns 15s 10s 2s configmapsleases"},
		{"left out of a controller", optional, "", "kooper: false false id ns 15s 10s 2s configmapsleases"},
	}...)
}

func TestProvisioner(t *testing.T) {
	const module = "sigs.k8s.io/sig-storage-lib-external-provisioner"
	const appended = `
		options := []func(*controller.ProvisionController) error{controller.Threadiness(1)}
		if os.Getenv("ALONE") != "" { options = append(options, controller.LeaderElection(false)) }
		controller.NewProvisionController(nil, nil, "id", nil, options...).Run(nil)`
	checkFramework(t, module+"/v13 v13.1.0", "controller "+module+"/v13/controller", []frameworkCase{
		{"defaults", `controller.NewProvisionController(nil, nil, "id", nil)`, "POD_NAMESPACE=ns", "provisioner: true false id ns 15s 10s 2s leases"},
		{"the last option wins", `controller.NewProvisionController(nil, nil, "id", nil,
			controller.LeaderElectionNamespace("ns"), controller.RetryPeriod(time.Hour), controller.RetryPeriod(time.Second))`,
			"POD_NAMESPACE=other", "provisioner: true false id ns 15s 10s 1s leases"},
		{"an option is appended", appended, "ALONE=1", `provisioner: false false id "" 15s 10s 2s leases`},
		{"an option is not appended", appended, "", `provisioner: true false id "" 15s 10s 2s leases`},
		{"an option is applied later", `c := controller.NewProvisionController(nil, nil, "id", nil); controller.LeaseDuration(time.Minute)(c); c.Run(nil)`, "",
			`provisioner: true false id "" 1m0s 10s 2s leases`},
		{"an option out of view", `controller.NewProvisionController(nil, nil, "id", nil, lib.Option(), controller.LeaderElection(true))`, "",
			"provisioner: true false id ? ? ? ? leases"},
		{"options out of view", `controller.NewProvisionController(nil, nil, "id", nil, lib.Options()...)`, "", "provisioner: ? false id ? ? ? ? leases"},
	}...)
	checkFramework(t, module+"/v6 v6.3.0", "controller "+module+"/v6/controller",
		frameworkCase{"the cluster's version is no option", `controller.NewProvisionController(nil, "id", nil, lib.Version(), controller.LeaderElection(false))`, "",
			`provisioner: false false id "" 15s 10s 2s endpoints`})
}

func TestLibraryGoFollowsItsDate(t *testing.T) {
	const module = "github.com/openshift/library-go"
	const imports = "controllercmd " + module + "/pkg/controller/controllercmd, openshift " + module + "/pkg/config/leaderelection, " +
		"configv1 github.com/openshift/api/config/v1"
	const builder = `controllercmd.NewController("", nil, nil).WithLeaderElection(configv1.LeaderElection{}, "ns", "id")`
	checkFramework(t, module+" v0.0.0-20210301120000-0123456789ab", imports, []frameworkCase{
		{"an old builder", builder, "", "controllercmd: true true id ns 1m0s 35s 10s configmaps"},
		{"an old configuration", `
			c, _ := openshift.ToConfigMapLeaderElection(nil, openshift.LeaderElectionDefaulting(configv1.LeaderElection{}, "ns", "id"), "", "")
			leaderelection.RunOrDie(nil, c)`, "", "client-go: true true id ns 1m0s 35s 10s configmaps"},
	}...)
	checkFramework(t, module+" v0.0.0", imports, frameworkCase{"no date", builder, "", "controllercmd: true ? id ns ? ? ? ?"})
}
