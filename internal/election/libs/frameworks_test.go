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
		untyped := controller.WithResyncPeriod(ctx, time.Hour)
		sharedmain.MainWithConfig(controller.WithEventRecorder(untyped, nil), "id", config)`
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

func TestScheduler(t *testing.T) {
	const imports, run = "app k8s.io/kubernetes/cmd/kube-scheduler/app", `app.NewSchedulerCommand(app.WithPlugin("p", nil)).Execute()`
	checkFramework(t, "k8s.io/kubernetes v1.34.0", imports, []frameworkCase{
		{"defaults", run, "", "scheduler: true true kube-scheduler kube-system 15s 10s 2s leases"},
		{"flags", run, "--leader-elect=false --leader-elect-retry-period=1s", "scheduler: false true kube-scheduler kube-system 15s 10s 1s leases"},
		{"a flag beats the file", run, "--config=a.yaml --leader-elect-resource-name=id", "scheduler: ? true id ? ? ? ? ?"},
		{"the program sets a flag", `c := app.NewSchedulerCommand(); c.Flags().Set("leader-elect-resource-name", "id"); c.Execute()`, "",
			"scheduler: true true id kube-system 15s 10s 2s leases"},
		{"run out of view", `lib.Run(app.NewSchedulerCommand())`, "--leader-elect-resource-name=id", "scheduler: true true id kube-system 15s 10s 2s leases"},
		{"a command of its own", `app.Run(nil, lib.Config(), nil)`, "", "scheduler: ? ? ? ? ? ? ? ?"},
	}...)
	checkFramework(t, "k8s.io/kubernetes v1.23.0", imports, frameworkCase{"an older release", run, "", "scheduler: true ? ? ? 15s 10s 2s leases"})
	checkFramework(t, "k8s.io/kubernetes v1.19.0", imports, frameworkCase{"before leases", run, "", "scheduler: true ? ? ? 15s 10s 2s ?"})
}

func TestCloudProvider(t *testing.T) {
	const module = "k8s.io/cloud-provider"
	const imports = "app " + module + "/app, config " + module + "/app/config, options " + module + "/options, cloudprovider " + module +
		", cliflag k8s.io/component-base/cli/flag"
	const start = "o, _ := options.NewCloudControllerManagerOptions(); var sets cliflag.NamedFlagSets; var initialize app.InitCloudFunc\n"
	const command = "\nc := app.NewCloudControllerManagerCommand(o, initialize, nil, nil, sets, nil)\n"
	const run = command + "c.Execute()"
	const renames = `
		name := sets.FlagSet("shop").String("shop", "", "")
		initialize = func(c *config.CompletedConfig) cloudprovider.Interface {
			c.ComponentConfig.Generic.LeaderElection.ResourceName = *name
			return lib.Cloud(c.ComponentConfig.KubeCloudShared, c.ClientBuilder)
		}`
	const wraps = `
		inner := c.RunE
		c.RunE = func(c *cobra.Command, args []string) error { o.Generic.LeaderElection.LeaderElect = false; return inner(c, args) }
		c.Execute()`
	checkFramework(t, module+" v0.34.0", imports, []frameworkCase{
		{"defaults", start + run, "", "cloud-provider: true false cloud-controller-manager kube-system 15s 10s 2s leases"},
		{"options are the flags' defaults", start + `o.Generic.LeaderElection.ResourceName, o.Generic.LeaderElection.ResourceNamespace = "id", "ns"` + run,
			"--leader-elect-resource-namespace=other", "cloud-provider: true false id other 15s 10s 2s leases"},
		{"options out of view", start + "lib.Tune(o)" + run, "", "cloud-provider: ? false ? ? ? ? ? ?"},
		{"the initializer has the last word", start + renames + run, "--shop=id --leader-elect-resource-name=other",
			"cloud-provider: true false id kube-system 15s 10s 2s leases"},
		{"an initializer out of view", start + "initialize = lib.Initializer()" + run, "", "cloud-provider: ? false ? ? ? ? ? ?"},
		{"a wrapper of RunE", start + command + wraps, "--leader-elect=true", "cloud-provider: false false cloud-controller-manager kube-system 15s 10s 2s leases"},
		{"a builder's defaults", `b := app.NewBuilder(); b.RegisterDefaultControllers(); b.BuildCommand().Execute()`, "--leader-elect-resource-name=id",
			"cloud-provider: true false id kube-system 15s 10s 2s leases"},
		{"a builder's setters", start + renames + "\nb := app.NewBuilder(); b.AddFlags(sets); b.SetCloudInitializer(initialize); b.SetOptions(o)" +
			"\no.Generic.LeaderElection.RetryPeriod.Duration = time.Second; b.BuildCommand().Execute()", "--shop=id",
			"cloud-provider: true false id kube-system 15s 10s 1s leases"},
	}...)
}
