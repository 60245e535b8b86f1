package knowledge

import (
	"maps"
	"strings"
	"time"
)

// Timings are the three durations of an election.
type Timings struct{ Lease, Renew, Retry time.Duration }

func timingsOf(lease, renew, retry time.Duration) Timings {
	return Timings{lease * time.Second, renew * time.Second, retry * time.Second}
}

// ManagerTimings are the defaults of controller-runtime and component-base.
func ManagerTimings() Timings { return timingsOf(15, 10, 2) }

// CSITimings are the defaults of csi-lib-utils.
func CSITimings() Timings { return timingsOf(15, 10, 5) }

// JitterFactor is client-go's: a standby adds up to this many retry periods to each wait.
const JitterFactor = 1.2

// An EntryKind is a way into an election library.
type EntryKind int

// The kinds of entry. Arg is the argument with the options, unless noted.
const (
	NewManager        EntryKind = iota + 1
	RunOrDie                    // the context comes first
	NewElector                  // Run is called on the result
	Become                      // Arg is the lock's name
	NewCSIElector               // Arg is the lock's name; setters and Run follow
	RunCSIElector               // one call with the sidecar's flags
	NewCommandConfig            // Arg is the component's name; NewCommand follows
	NewCommandBuilder           // WithLeaderElection follows

	// For these, Arg is the lock's name, or what that is made from.
	NewCSIConfigMapElector
	NewCSIEndpointsElector
	KnativeStart            // makes a context, and goes on as the next
	KnativeStartWithContext // defines the switch, and parses the command line
	KnativeStartNamed       // parses the command line
	KnativeStartWithConfig
	WranglerRun        // the namespace comes before the name
	NewWranglerManager // likewise; Start follows
	NewKooperRunner    // the namespace and the timings come after the name
	NewDefaultKooperRunner
	NewProvisioner // options come last; Run follows

	// These have no Arg. A command that they make is a site when it runs.
	NewSchedulerCommand
	RunScheduler
	NewCloudCommand
	NewCloudBuilder // setters and BuildCommand follow
	RunCloudManager

	// The rest are companions: calls that are no site, but that a site depends on.
	WrapManager
	OpenShiftDefaulting
	KnativeDisable
	KnativeConfigure
	KnativeParse
	NewKooperController
	ProvisionerOption
	NewCloudOptions
)

// NoArg is the Arg of an entry that has none.
const NoArg = -1

// An Entry is a function that makes a manager or an elector: a call of it is a site.
type Entry struct {
	Kind EntryKind
	Arg  int
}

func entries() map[Symbol]Entry {
	table := map[Symbol]Entry{
		{Manager, "New"}:                       {NewManager, 1},
		{multicluster + "/pkg/manager", "New"}: {NewManager, 2},
		{LeaderElection, "RunOrDie"}:           {RunOrDie, 1},
		{LeaderElection, "NewLeaderElector"}:   {NewElector, 0},

		{"github.com/operator-framework/operator-lib/leader", "Become"}: {Become, 1},
		{operatorSDK + "/pkg/leader", "Become"}:                         {Become, 1},

		{CSIElection, "NewLeaderElection"}:               {NewCSIElector, 1},
		{CSIElection, "NewLeaderElectionWithLeases"}:     {NewCSIElector, 1},
		{CSIElection, "NewLeaderElectionWithConfigMaps"}: {NewCSIConfigMapElector, 1},
		{CSIElection, "NewLeaderElectionWithEndpoints"}:  {NewCSIEndpointsElector, 1},
		{CSIElection, "RunWithLeaderElection"}:           {RunCSIElector, 2},

		{ControllerCmd, "NewControllerCommandConfig"}: {NewCommandConfig, 0},
		{ControllerCmd, "NewController"}:              {NewCommandBuilder, 0},
	}
	maps.Copy(table, frameworkEntries())
	return table
}

func companions() map[Symbol]EntryKind {
	table := frameworkCompanions()
	table[Symbol{multicluster + "/pkg/manager", "WithMultiCluster"}] = WrapManager
	table[Symbol{libraryGoElection, "LeaderElectionDefaulting"}] = OpenShiftDefaulting
	return table
}

// A LockMaker is a function that builds a client-go lock.
type LockMaker struct {
	// Config is the argument with the identity. Type, namespace and name are the first three.
	Config int
	// Completes is the lock type of one of library-go's functions, which turn their
	// second argument into a whole LeaderElectionConfig; their fourth is the identity.
	Completes string
}

func lockMakers() map[Symbol]LockMaker {
	return map[Symbol]LockMaker{
		{ResourceLock, "New"}:                                     {Config: 5},
		{ResourceLock, "NewWithLabels"}:                           {Config: 5},
		{ResourceLock, "NewFromKubeconfig"}:                       {Config: 3},
		{libraryGoElection, "ToLeaderElectionWithLease"}:          {Completes: "leases"},
		{libraryGoElection, "ToLeaderElectionWithConfigmapLease"}: {Completes: "configmapsleases"},
		{libraryGoElection, "ToConfigMapLeaderElection"}:          {Completes: "configmaps"},
	}
}

// LockLiteral returns, for one of client-go's lock structs, its lock type and the field with its name.
func LockLiteral(s Symbol) (lockType, metaField string, ok bool) {
	switch s {
	case Symbol{ResourceLock, "LeaseLock"}:
		return "leases", "LeaseMeta", true
	case Symbol{ResourceLock, "ConfigMapLock"}:
		return "configmaps", "ConfigMapMeta", true
	case Symbol{ResourceLock, "EndpointsLock"}:
		return "endpoints", "EndpointsMeta", true
	}
	return "", "", false
}

// A Resource is a kind of object that holds a lock.
type Resource struct{ Group, Name string }

// A LockType is a value of the resource lock setting.
type LockType struct {
	// Removed is the first client-go version without it, or "".
	Removed string
	// Bridge is the combined type that leads from it to leases, or "".
	Bridge    string
	Resources []Resource
}

// LockTypeNamed describes a lock type. client-go matches the name exactly.
func LockTypeNamed(name string) (LockType, bool) {
	leases, configMaps, endpoints := Resource{"coordination.k8s.io", "leases"}, Resource{"", "configmaps"}, Resource{"", "endpoints"}
	switch name {
	case "leases":
		return LockType{Resources: []Resource{leases}}, true
	case "configmaps":
		return LockType{"v0.24.0", "configmapsleases", []Resource{configMaps}}, true
	case "endpoints":
		return LockType{"v0.24.0", "endpointsleases", []Resource{endpoints}}, true
	case "configmapsleases":
		return LockType{"v0.28.0", "", []Resource{configMaps, leases}}, true
	case "endpointsleases":
		return LockType{"v0.28.0", "", []Resource{endpoints, leases}}, true
	}
	return LockType{}, false
}

// LockVerbs are the rights that an elector needs on its lock.
func LockVerbs() []string { return []string{"get", "create", "update"} }

// LockForLifeVerbs are those that leader.Become needs on its ConfigMap, which it never renews.
func LockForLifeVerbs() []string { return []string{"get", "create"} }

// IsPerPodVariable reports whether, by convention, the variable differs in each pod.
func IsPerPodVariable(name string) bool {
	switch name {
	case "POD_NAME", "MY_POD_NAME", "HOSTNAME", "POD_UID", "POD_IP":
		return true
	}
	return false
}

// IsProcessID reports whether a function that gives each process a value of its own gives the PID, which containers have in common.
func IsProcessID(function string) bool { return function == "os.Getpid" }

// IsHostname reports whether a function or a variable gives the hostname.
func IsHostname(name string) bool { return name == "os.Hostname" || name == "HOSTNAME" }

// WatchNamespaceVariable is the one that the old operator-sdk's GetWatchNamespace reads.
const WatchNamespaceVariable = "WATCH_NAMESPACE"

// IsSetInEveryPod reports whether the kubelet or the runtime sets the variable without being asked.
func IsSetInEveryPod(name string) bool {
	return name == "HOSTNAME" || name == "HOME" || name == "PATH" || strings.HasPrefix(name, "KUBERNETES_SERVICE_") || strings.HasPrefix(name, "KUBERNETES_PORT")
}
