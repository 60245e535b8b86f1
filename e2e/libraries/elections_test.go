package libraries

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/lelint/lelint/internal/knowledge"
)

// A release is a package as one version of its module has it.
type release struct {
	*sourcePackage
	t                *testing.T
	module, version  string
	versions         knowledge.Versions
	moduleDir, label string
}

// eachRelease runs check on a package in each listed release of the modules whose paths start with prefix.
func eachRelease(t *testing.T, prefix, folder string, check func(release)) {
	t.Helper()
	checked := 0
	for module, versions := range releases() {
		if !strings.HasPrefix(module, prefix) {
			continue
		}
		for _, version := range versions {
			dir, path := download(t, module+"@"+version), module+"/"+folder
			// A program is built with at least the client-go that the library asks for.
			goMod, _ := os.ReadFile(filepath.Join(dir, "go.mod"))
			modules := map[string]string{module: version}
			if required := regexp.MustCompile(`k8s.io/client-go (v\S+)`).FindSubmatch(goMod); required != nil {
				modules[knowledge.ClientGo] = string(required[1])
			}
			pkg := parsePackage(t, path, readSources(t, filepath.Join(dir, folder))...)
			check(release{pkg, t, module, version, knowledge.VersionsOf(modules, path), dir, path + "@" + version})
			checked++
		}
	}
	if checked == 0 {
		t.Errorf("no release of %s is listed", prefix)
	}
}

// has fails unless a declaration, or for "" the package, matches a pattern.
func (r release) has(name, format string, args ...any) {
	r.t.Helper()
	r.hasIf(true, name, format, args...)
}

func (r release) hasIf(wanted bool, name, format string, args ...any) {
	r.t.Helper()
	source := r.text
	if name != "" {
		source = ""
		if decl := r.decls[name]; decl != nil {
			source = decl.source
		}
	}
	if found := matches(source, "(?s)"+format, args...) == nil; found != wanted {
		r.t.Errorf("%s %s: matching %s is %t", r.label, name, fmt.Sprintf(format, args...), found)
	}
}

// era returns the one era that the release is from, after holding its lock type and release against the source.
func (r release) era() knowledge.Era {
	r.t.Helper()
	eras := r.versions.Eras(r.path)
	if len(eras) != 1 {
		r.t.Fatalf("%s may be from %d eras", r.label, len(eras))
	}
	era := eras[0]
	if era.LockIsText {
		r.has("", `resourcelock.New\(%q`, era.Lock)
	} else {
		r.has("", `resourcelock.New\(\s*resourcelock\.(?i:%s)ResourceLock,`, era.Lock)
	}
	r.hasIf(era.Releases, "", `ReleaseOnCancel: +true`)
	return era
}

// hasTimings holds the timings against the assignments to names that end in their usual words.
func (r release) hasTimings(timings knowledge.Timings) {
	r.t.Helper()
	for name, want := range map[string]time.Duration{"LeaseDuration": timings.Lease, "RenewDeadline": timings.Renew, "RetryPeriod": timings.Retry} {
		r.has("", `%s(\.Duration)?( +=|:) +%.0f \* (time.Second|t,)`, name, want.Seconds())
	}
}

func TestLibraryGo(t *testing.T) {
	eachRelease(t, "github.com/openshift/library-go", "pkg/config/leaderelection", func(r release) {
		era := r.era()
		r.hasTimings(era.Timings)
		r.has("LeaderElectionDefaulting", `defaultNamespace, defaultName string.*== 0 \{[^}]*LeaseDuration.*ret.Namespace = defaultNamespace.*ret.Name = defaultName`)
		for symbol, maker := range knowledge.New().Locks {
			if symbol.Pkg == r.path {
				r.hasIf(maker.Completes == era.Lock, symbol.Name, `resourcelock.New\(`)
			}
		}
	})
}

func TestCSI(t *testing.T) {
	eachRelease(t, "github.com/kubernetes-csi/csi-lib-utils", "leaderelection", func(r release) {
		r.hasTimings(knowledge.CSITimings())
		r.hasIf(!r.versions.CalledBefore(knowledge.CSIHasRelease), "leaderElection.WithReleaseOnCancel", `func`)
		r.has("leaderElection.Run", `if l.namespace == "" \{\s*l.namespace = inClusterNamespace\(\)`)
		r.has("inClusterNamespace", `\{\s*if ns := os.Getenv\(%q\); ns != ""`, knowledge.PodNamespaceVariable)
		r.has("leaderElection.Run", `OnStoppedLeading: func\(\) \{[^}]*(Fatal|FlushAndExit)`)
		for _, lock := range []string{"Leases", "ConfigMaps", "Endpoints"} {
			if name := "NewLeaderElectionWith" + lock; r.decls[name] != nil {
				r.has(name, `resourcelock.%sResourceLock`, lock)
			}
		}
	})
}

func TestMulticlusterWrapsTheManager(t *testing.T) {
	eachRelease(t, "sigs.k8s.io/multicluster-runtime", "pkg/manager", func(r release) {
		r.has("WithMultiCluster", `&mcManager\{\s*Manager: +mgr,`)
		r.has("mcManager.Start", `return m.Manager.Start\(ctx\)`)
		r.has("mcManager.Add", `m.Manager.Add\(r\)`)
		r.has("mcManager.GetLocalManager", `return m.Manager\s`)
		r.has("scopedManager.Start", `GetLocalManager\(\).Start\(ctx\)`)
		r.has("scopedManager.Add", `GetLocalManager\(\).Add\(r\)`)
	})
}

func TestWrangler(t *testing.T) {
	eachRelease(t, "github.com/rancher/wrangler", "pkg/leader", func(r release) {
		era := r.era()
		r.hasTimings(era.Timings)
		r.has("RunOrDie", `namespace, name string.*if namespace == "" \{\s*namespace = %q`, knowledge.SystemNamespace)
		r.has("run", `OnStoppedLeading: func\(\) \{.*Fatalf`)
		r.has("Manager.Start", `go RunOrDie\(ctx, m.namespace, m.name,`)
		r.has("", `%q`, knowledge.WranglerDevVariable)
		for i, timing := range []string{"leaseDuration", "renewDeadline", "retryPeriod"} {
			r.hasIf(era.ReadsTimings, timing+"EnvKey", `%q`, knowledge.WranglerTimingVariables()[i])
			r.hasIf(era.ReadsTimings, "computeConfig", `devModeEnvKey.*Getenv\(%sEnvKey\); d != "" \{\s*%[1]s, err = time.ParseDuration`, timing)
		}
		r.hasIf(era.ReadsTimings, "developmentLeaseDuration", `= %.0f \* time.Hour`, era.Timings.Lease.Seconds())
		r.hasIf(era.ReadsTimings, "developmentRenewDeadline", `= %.0f \* time.Hour`, era.Timings.Renew.Seconds())
		r.hasIf(false, "", `developmentRetry`)
	})
}

func TestKooper(t *testing.T) {
	eachRelease(t, "github.com/spotahome/kooper", "controller/leaderelection", func(r release) {
		r.hasTimings(r.era().Timings)
		r.has("New", `key, namespace string, lockCfg \*LockConfig.*if lockCfg == nil`)
		r.has("NewDefault", `New\(key, namespace, nil,`)
		r.has("runner.Run", `r.lockCfg.LeaseDuration.*OnStoppedLeading: func\(\) \{\s*errC <- .*go le.Run\(context.TODO\(\)\)`)
	})
	eachRelease(t, "github.com/spotahome/kooper", "controller", func(r release) {
		r.has("New", `leRunner: +cfg.LeaderElector`)
		r.has("generic.Run", `if g.leRunner != nil \{\s*return g.leRunner.Run\(`)
	})
}

func TestProvisioner(t *testing.T) {
	eachRelease(t, "sigs.k8s.io/sig-storage-lib-external-provisioner", "controller", func(r release) {
		r.hasTimings(r.era().Timings)
		major := knowledge.ProvisionerPackages()[r.path]
		r.hasIf(major < knowledge.ProvisionerAsksForVersion, "NewProvisionController", `provisioner Provisioner,\s*kubeVersion string,\s*options`)
		r.hasIf(major >= knowledge.ProvisionerAsksForVersion, "NewProvisionController", `provisionerName string,\s*provisioner Provisioner,\s*options`)
		r.has("NewProvisionController", `leaderElection: +DefaultLeaderElection,\s*leaderElectionNamespace: +getInClusterNamespace\(\)`)
		r.has("getInClusterNamespace", `\{\s*if ns := os.Getenv\(%q\); ns != ""`, knowledge.PodNamespaceVariable)
		r.has("ProvisionController.Run", `Replace\(ctrl.provisionerName, "/", "-", -1\).*RunOrDie\(ctx,.*OnStoppedLeading: func\(\) \{[^}]*(Fatal|FlushAndExit)`)
		// No other function changes a setting.
		sets := regexp.MustCompile(`\.(leaderElection\w*|leaseDuration|renewDeadline|retryPeriod) = `)
		companions := knowledge.New().Companions
		for name, decl := range r.decls {
			field := sets.FindStringSubmatch(decl.source)
			_, isOption := companions[knowledge.Symbol{Pkg: r.path, Name: name}]
			if isOption != (field != nil) || isOption && !strings.EqualFold(field[1], name) {
				t.Errorf("%s: %s sets %v", r.label, name, field)
			}
		}
	})
}

func TestKnative(t *testing.T) {
	eachRelease(t, knowledge.Knative, "injection/sharedmain", func(r release) {
		r.has("Main", `MainWithContext\(signals.NewContext\(\), component`)
		r.has("MainWithContext", `flag.Bool\(%q, false,.*ParseAndGetRESTConfigOrDie.*ctx = WithHADisabled\(ctx\)`, knowledge.KnativeSwitch)
		r.has("MainNamed", `flag.String\("disable-controllers".*ParseAndGetRESTConfigOrDie.*MainWithConfig\(`)
		r.has("MainWithConfig", `if !IsHADisabled\(ctx\) \{[^}]*WithDynamicLeaderElectorBuilder[^}]*GetComponentConfig\(component\)`)
		r.has("GetLeaderElectionConfig", `leaderelection.GetConfig\(ctx\); cfg != nil \{\s*return cfg, nil.*ConfigMaps`)
	})
	eachRelease(t, knowledge.Knative, "leaderelection", func(r release) {
		r.has("knativeResourceLock", `resourcelock.LeasesResourceLock`)
		r.has("standardBuilder.buildElector", `resourcelock.New\(knativeResourceLock,\s*system.Namespace\(\).*ReleaseOnCancel: +true.*runUntilCancelled`)
		r.has("standardBucketName", `"%%s.%%s", cc.Component, queueName.*strings.ToLower`)
		r.has("statefulSetConfig", `envconfig:%q required:"true"`, knowledge.KnativeOrdinalVariable)
	})
	eachRelease(t, knowledge.Knative, "system", func(r release) {
		r.has("NamespaceEnvKey", `%q`, knowledge.KnativeNamespaceVariable)
		r.has("Namespace", `os.Getenv\(NamespaceEnvKey\)`)
	})
	eachRelease(t, knowledge.Knative, "injection", func(r release) {
		r.has("ParseAndGetRESTConfigOrDie", `env.InitFlags\(flag.CommandLine\)\s*klog.InitFlags\(flag.CommandLine\)\s*flag.Parse\(\)`)
	})
	eachRelease(t, knowledge.Knative, "environment", func(r release) {
		var names []string
		for _, match := range regexp.MustCompile(`fs\.\w+Var\(&[\w.]+, "([^"]+)"`).FindAllStringSubmatch(r.decls["ClientConfig.InitFlags"].source, -1) {
			names = append(names, match[1])
		}
		if got, want := fmt.Sprint(names), fmt.Sprint(knowledge.KnativeClientFlags()); got != want {
			t.Errorf("%s defines %s, want %s", r.label, got, want)
		}
	})
}

func TestKnativeOnlyAddsToContexts(t *testing.T) {
	takesContext := regexp.MustCompile(`(?ms)^func (With\w+)\(\w+ context.Context.*?^\}`)
	eachRelease(t, knowledge.Knative, "signals", func(r release) {
		found := 0
		err := filepath.WalkDir(r.moduleDir, func(path string, _ fs.DirEntry, err error) error {
			if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
				return err
			}
			text, err := os.ReadFile(path)
			for _, function := range takesContext.FindAllString(string(text), -1) {
				found++
				returnsContext := matches(function, `(?s)^[^{]*(\{\}[^{]*)?\) context.Context \{`) == nil
				if !returnsContext || matches(function, `context\.(Background|TODO|WithoutCancel|WithCancel|WithTimeout|WithDeadline)`) == nil {
					t.Errorf("%s has\n%s", path, function)
				}
			}
			return err
		})
		if err != nil || found == 0 {
			t.Errorf("%s: found %d functions (%v)", r.label, found, err)
		}
	})
}

func TestScheduler(t *testing.T) {
	const module = "k8s.io/kubernetes"
	eachRelease(t, module, "cmd/kube-scheduler/app", func(r release) {
		r.has("NewSchedulerCommand", `Use: +%q.*RunE: .*does not take any arguments.*fs := cmd.Flags\(\).*fs.AddFlagSet`, knowledge.SchedulerName)
		r.has("Run", `OnStoppedLeading: func\(\) \{.*os.Exit\(0\).*FlushAndExit`)
	})
	eachRelease(t, module, "cmd/kube-scheduler/app/options", func(r release) {
		r.has("Options.initFlags", `&o.ConfigFile, %q.*%s\(o.LeaderElection,`, knowledge.SchedulerFileFlag, knowledge.ComponentFlags().Name)
		r.has("Options.ApplyTo", `len\(o.ConfigFile\) == 0 \{.*ApplyLeaderElectionTo\(o.ComponentConfig\).*else \{.*ApplyLeaderElectionTo\(cfg\)`)
		for _, flag := range knowledge.New().Binders[knowledge.ComponentFlags()].Flags {
			field, _, _ := strings.Cut(flag.Field, ".")
			r.has("Options.ApplyLeaderElectionTo", `Changed\(%q\) \{\s*cfg.LeaderElection.%s = o.LeaderElection.%[2]s\s`, flag.Name, field)
		}
		r.has("", `LeaderElect: +true,.*ResourceLock: +"leases",\s*ResourceName: +%q,\s*ResourceNamespace: +%q`, knowledge.SchedulerName, knowledge.SystemNamespace)
		r.hasIf(false, "", `lock-object-name`)
		r.has("makeLeaderElectionConfig", `ReleaseOnCancel: +true`)
	})
	eachRelease(t, module, "pkg/scheduler/apis/config/v1", func(r release) {
		r.has("SetDefaults_KubeSchedulerConfiguration", `starting in %s.*ResourceLock = "leases".*SchedulerDefaultLockObjectNamespace.*RecommendedDefaultLeaderElectionConfiguration`,
			strings.TrimSuffix(knowledge.SchedulerUsesLeases[1:], ".0"))
	})
}

func TestCloudProvider(t *testing.T) {
	const module = "k8s.io/cloud-provider"
	eachRelease(t, module, "app", func(r release) {
		r.has("NewCloudControllerManagerCommand", `\(s \*options.\w+, cloudInitializer InitCloudFunc, \w+ map.*, additionalFlags cliflag.NamedFlagSets, stopCh <-chan struct\{\}\)`)
		r.has("NewCloudControllerManagerCommand", `Use: +%q.*s.Config\(.*cloudInitializer\(completedConfig\).*Run\(completedConfig,.*range additionalFlags.FlagSets`, knowledge.CloudManagerName)
		r.has("Run", `!c.ComponentConfig.Generic.LeaderElection.LeaderElect.*OnStoppedLeading: func\(\) \{[^}]*(Fatal|FlushAndExit)`)
		r.hasIf(false, "", `ReleaseOnCancel`)
		if r.decls["NewBuilder"] != nil {
			r.has("CommandBuilder.setdefaults", `cb.cmdName = %q.*cb.options == nil.*NewCloudControllerManagerOptions`, knowledge.CloudManagerName)
			r.has("CommandBuilder.BuildCommand", `cb.options.Config\(.*cb.cloudInitializer\(completedConfig\).*cb.options.Flags\(.*range cb.additionalFlags.FlagSets`)
		}
	})
	eachRelease(t, module, "options", func(r release) {
		r.has("", `LeaderElection.ResourceName = %q\s*s.Generic.LeaderElection.ResourceNamespace = %q`, knowledge.CloudManagerName, knowledge.SystemNamespace)
		r.has("CloudControllerManagerOptions.Flags", `o.Generic.AddFlags\(`)
	})
	eachRelease(t, "k8s.io/controller-manager", "options", func(r release) {
		r.has("GenericControllerManagerConfigurationOptions.AddFlags", `%s\(&o.LeaderElection,`, knowledge.ComponentFlags().Name)
		r.has("GenericControllerManagerConfigurationOptions.ApplyTo", `cfg.LeaderElection = o.LeaderElection\s`)
	})
	eachRelease(t, "k8s.io/controller-manager", "config/v1alpha1", func(r release) {
		r.has("RecommendedDefaultGenericControllerManagerConfiguration", `ResourceLock = "leases".*RecommendedDefaultLeaderElectionConfiguration`)
	})
}
