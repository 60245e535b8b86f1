package knowledge

import (
	"fmt"
	"strings"
)

// Import paths of the frameworks.
const (
	Knative     = "knative.dev/pkg"
	KnativeMain = Knative + "/injection/sharedmain"
	// KnativeLogger is the package whose flags Knative adds to its own.
	KnativeLogger    = klog
	cloudProvider    = "k8s.io/cloud-provider"
	kubernetes       = "k8s.io/kubernetes"
	schedulerApp     = kubernetes + "/cmd/kube-scheduler/app"
	wrangler         = "github.com/rancher/wrangler"
	kooper           = "github.com/spotahome/kooper"
	provisioner      = "sigs.k8s.io/sig-storage-lib-external-provisioner"
	firstProvisioner = "github.com/kubernetes-sigs/sig-storage-lib-external-provisioner"
)

// The variables that the libraries read themselves.
const (
	// PodNamespaceVariable places the lock of csi-lib-utils and of the provisioner library.
	PodNamespaceVariable = "POD_NAMESPACE"
	// KnativeNamespaceVariable places Knative's leases.
	KnativeNamespaceVariable = "SYSTEM_NAMESPACE"
	// KnativeOrdinalVariable makes Knative share the work out by the ordinals of a StatefulSet, with no lease.
	KnativeOrdinalVariable = "STATEFUL_CONTROLLER_ORDINAL"
	// WranglerDevVariable turns the seconds of wrangler's lease and deadline into hours.
	WranglerDevVariable = "CATTLE_DEV_MODE"
)

// WranglerTimingVariables returns the variables for the lease, the deadline and the retry period.
func WranglerTimingVariables() []string {
	return []string{"CATTLE_ELECTION_LEASE_DURATION", "CATTLE_ELECTION_RENEW_DEADLINE", "CATTLE_ELECTION_RETRY_PERIOD"}
}

// SystemNamespace is where wrangler, kube-scheduler and cloud-provider put their locks unless told otherwise.
const SystemNamespace = "kube-system"

// The names of the two components' commands, which are also those of their locks.
const (
	SchedulerName    = "kube-scheduler"
	CloudManagerName = "cloud-controller-manager"
)

// SchedulerFileFlag names kube-scheduler's configuration file.
const SchedulerFileFlag = "config"

// The releases of Kubernetes from which kube-scheduler locks a Lease, and from which all of its model is held against its source.
const (
	SchedulerUsesLeases = "v1.20.0"
	SchedulerChecked    = "v1.29.0"
)

// ComponentFlags returns the Binder with which both components define their election flags.
func ComponentFlags() Symbol {
	return Symbol{componentBase + "/config/options", "BindLeaderElectionFlags"}
}

// KnativeSwitch is the flag that turns Knative's election off.
const KnativeSwitch = "disable-ha"

// KnativeElectsSince is the day after Knative began to elect for each reconciler, and by default.
const KnativeElectsSince = "2020-07-14"

// KnativeClientFlags returns the flags, all with a value, that Knative defines before it parses the command line.
func KnativeClientFlags() []string {
	return []string{"cluster", "server", "kubeconfig", "kube-api-burst", "kube-api-qps"}
}

// MayAddToContext reports whether a function, if its first parameter is a
// context, only returns that with one more value. It is how Knative passes options.
func MayAddToContext(s Symbol) bool {
	return within(s.Pkg, Knative) && s.Receiver() == "" && len(s.Name) > len("With") && strings.HasPrefix(s.Name, "With")
}

// The major versions in which the provisioner library's signatures changed.
const (
	ProvisionerTakesContext   = 6 // Run ignored a channel before
	ProvisionerAsksForVersion = 7 // the cluster's version was an argument before
	provisionerTakesLogger    = 10
)

func wranglerModules() []string { return []string{wrangler, wrangler + "/v2", wrangler + "/v3"} }

// ProvisionerPackages returns the import paths of the provisioner library's controller, by major version. The oldest had none in their paths.
func ProvisionerPackages() map[string]int {
	const firstInPath, newest = 5, 13
	packages := map[string]int{firstProvisioner + "/controller": 2, provisioner + "/controller": 4}
	for major := firstInPath; major <= newest; major++ {
		packages[fmt.Sprintf("%s/v%d/controller", provisioner, major)] = major
	}
	return packages
}

func frameworkEntries() map[Symbol]Entry {
	table := map[Symbol]Entry{
		{KnativeMain, "Main"}:            {KnativeStart, 0},
		{KnativeMain, "MainWithContext"}: {KnativeStartWithContext, 1},
		{KnativeMain, "MainNamed"}:       {KnativeStartNamed, 1},
		{KnativeMain, "MainWithConfig"}:  {KnativeStartWithConfig, 1},

		{schedulerApp, "NewSchedulerCommand"}:                        {NewSchedulerCommand, NoArg},
		{schedulerApp, "Run"}:                                        {RunScheduler, NoArg},
		{cloudProvider + "/app", "NewCloudControllerManagerCommand"}: {NewCloudCommand, NoArg},
		{cloudProvider + "/app", "NewBuilder"}:                       {NewCloudBuilder, NoArg},
		{cloudProvider + "/app", "Run"}:                              {RunCloudManager, NoArg},
	}
	for _, module := range wranglerModules() {
		table[Symbol{module + "/pkg/leader", "RunOrDie"}] = Entry{WranglerRun, 2}
		table[Symbol{module + "/pkg/leader", "NewManager"}] = Entry{NewWranglerManager, 1}
	}
	for _, pkg := range []string{kooper + "/operator/controller/leaderelection", kooper + "/v2/controller/leaderelection"} {
		table[Symbol{pkg, "New"}] = Entry{NewKooperRunner, 0}
		table[Symbol{pkg, "NewDefault"}] = Entry{NewDefaultKooperRunner, 0}
	}
	for pkg, major := range ProvisionerPackages() {
		name := 1
		if major >= provisionerTakesLogger {
			name = 2
		}
		table[Symbol{pkg, "NewProvisionController"}] = Entry{NewProvisioner, name}
	}
	return table
}

func frameworkCompanions() map[Symbol]EntryKind {
	table := map[Symbol]EntryKind{
		{KnativeMain, "WithHADisabled"}:                        KnativeDisable,
		{Knative + "/leaderelection", "WithConfig"}:            KnativeConfigure,
		{Knative + "/injection", "ParseAndGetRESTConfigOrDie"}: KnativeParse,
		{kooper + "/v2/controller", "New"}:                     NewKooperController,

		{cloudProvider + "/options", "NewCloudControllerManagerOptions"}:                     NewCloudOptions,
		{cloudProvider + "/options", "NewCloudControllerManagerOptionsWithProviderDefaults"}: NewCloudOptions,
	}
	for pkg := range ProvisionerPackages() {
		for _, option := range []string{"LeaderElection", "LeaderElectionNamespace", "LeaseDuration", "RenewDeadline", "RetryPeriod"} {
			table[Symbol{pkg, option}] = ProvisionerOption
		}
	}
	return table
}

// frameworkSignals returns the functions whose context or channel SIGTERM ends.
func frameworkSignals() []Symbol {
	symbols := []Symbol{{Knative + "/signals", "NewContext"}, {Knative + "/signals", "SetupSignalHandler"}}
	for _, module := range wranglerModules() {
		symbols = append(symbols, Symbol{module + "/pkg/signals", "SetupSignalContext"})
	}
	return symbols
}
