package knowledge

import (
	"slices"
	"time"
)

// A FlagType is the kind of value that a flag parses.
type FlagType int

// The flag types that an election setting can have.
const (
	OtherFlag FlagType = iota
	BoolFlag
	StringFlag
	IntFlag
	DurationFlag
)

// FlagTypeNamed maps the type in a flag library's function name, or a Go type, to a FlagType.
func FlagTypeNamed(name string) FlagType {
	switch name {
	case "Bool", "bool":
		return BoolFlag
	case "String", "string", "Enum":
		return StringFlag
	case "Int", "Int32", "Int64", "Uint", "Uint32", "Uint64", "int", "int32", "int64", "uint":
		return IntFlag
	case "Duration":
		return DurationFlag
	}
	return OtherFlag
}

// Receiver stands for a method's receiver where a table gives an argument's index.
const Receiver = -1

// A Binder is a function that defines flags for the fields of a struct.
type Binder struct {
	Target   int    // the argument that points to the struct
	Variable Symbol // the struct, where it is a variable of the library instead
	FlagSet  int
	// Global is the flag library whose CommandLine it uses, where it is given no set.
	Global string
	// KeepsValues is set if the fields' current values become the defaults.
	KeepsValues bool
	// Final is set if no other method of the struct changes the fields of Flags.
	Final bool
	Flags []BoundFlag
	// Others names the flags that it binds to fields which have nothing to do with election.
	Others map[FlagType][]string
}

// A BoundFlag is one flag of a Binder.
type BoundFlag struct {
	Name    string
	Field   string // a path with dots
	Type    FlagType
	Default Literal
}

func seconds(n time.Duration) Literal { return Literal{Duration: n * time.Second} }

func binders() map[Symbol]Binder {
	return map[Symbol]Binder{
		// component-base: config/options/leaderelectionconfig.go
		{componentBase + "/config/options", "BindLeaderElectionFlags"}: {Target: 0, FlagSet: 1, KeepsValues: true, Flags: []BoundFlag{
			{Name: "leader-elect", Field: "LeaderElect", Type: BoolFlag},
			{Name: "leader-elect-lease-duration", Field: "LeaseDuration.Duration", Type: DurationFlag},
			{Name: "leader-elect-renew-deadline", Field: "RenewDeadline.Duration", Type: DurationFlag},
			{Name: "leader-elect-retry-period", Field: "RetryPeriod.Duration", Type: DurationFlag},
			{Name: "leader-elect-resource-lock", Field: "ResourceLock", Type: StringFlag},
			{Name: "leader-elect-resource-name", Field: "ResourceName", Type: StringFlag},
			{Name: "leader-elect-resource-namespace", Field: "ResourceNamespace", Type: StringFlag},
		}},
		// fluxcd/pkg: runtime/leaderelection/leaderelection.go
		{fluxElection, "Options.BindFlags"}: {Target: Receiver, FlagSet: 0, Flags: []BoundFlag{
			{"enable-leader-election", "Enable", BoolFlag, Literal{}},
			{"leader-election-release-on-cancel", "ReleaseOnCancel", BoolFlag, Literal{True: true}},
			{"leader-election-lease-duration", "LeaseDuration", DurationFlag, seconds(35)},
			{"leader-election-renew-deadline", "RenewDeadline", DurationFlag, seconds(30)},
			{"leader-election-retry-period", "RetryPeriod", DurationFlag, seconds(5)},
		}},
		// aws-controllers-k8s/runtime: pkg/config/config.go
		{awsConfig, "Config.BindFlags"}: {Target: Receiver, Global: PFlag, Final: true, Flags: []BoundFlag{
			{"enable-leader-election", "EnableLeaderElection", BoolFlag, Literal{}},
			{"leader-election-namespace", "LeaderElectionNamespace", StringFlag, Literal{}},
		}, Others: map[FlagType][]string{
			BoolFlag: {
				"enable-webhook-server", "enable-field-export-reconciler", "enable-carm", "enable-cross-namespace", "enable-development-logging",
				"allow-unsafe-aws-endpoint-urls", "aws-endpoint-use-path-style", "lazy-bind-reconcilers",
			},
			StringFlag: {
				"metrics-addr", "healthz-addr", "webhook-server-addr", "aws-region", "aws-endpoint-url", "aws-identity-endpoint-url",
				"log-level", "watch-namespace", "watch-selectors", "feature-gates", "reconcile-resources",
			},
			DurationFlag: {"http-client-timeout", "lazy-bind-retry-interval"},
			OtherFlag: {
				"resource-tags", "deletion-policy", "reconcile-default-resync-seconds", "reconcile-resource-resync-seconds",
				"reconcile-default-max-concurrent-syncs", "reconcile-resource-max-concurrent-syncs",
			},
		}},
		// csi-lib-utils: standardflags/flags.go
		{csiFlags, "RegisterCommonFlags"}: {Variable: Symbol{csiFlags, "Configuration"}, FlagSet: 0, Flags: []BoundFlag{
			{"leader-election", "LeaderElection", BoolFlag, Literal{}},
			{"leader-election-namespace", "LeaderElectionNamespace", StringFlag, Literal{}},
			{"leader-election-lease-duration", "LeaderElectionLeaseDuration", DurationFlag, seconds(15)},
			{"leader-election-renew-deadline", "LeaderElectionRenewDeadline", DurationFlag, seconds(10)},
			{"leader-election-retry-period", "LeaderElectionRetryPeriod", DurationFlag, seconds(5)},
			{"leader-election-labels", "LeaderElectionLabels", OtherFlag, Literal{}},
		}, Others: map[FlagType][]string{
			BoolFlag:   {"version"},
			StringFlag: {"kubeconfig", "csi-address", "http-endpoint", "metrics-address"},
			OtherFlag:  {"kube-api-qps", "kube-api-burst"},
		}},
	}
}

// LibrarySwitches lists the bool flags that common libraries add to a program, by the function that defines them.
func LibrarySwitches() map[Symbol][]string {
	return map[Symbol][]string{
		{ControllerRuntime + "/pkg/log/zap", "Options.BindFlags"}: {"zap-devel"},
		{klog, "InitFlags"}: {"logtostderr", "alsologtostderr", "add_dir_header", "one_output", "skip_headers", "skip_log_headers"},
	}
}

// IsLibrarySwitch reports whether a flag of this name, if the program does not define it, is one of LibrarySwitches.
func IsLibrarySwitch(name string) bool {
	for _, names := range LibrarySwitches() {
		if slices.Contains(names, name) {
			return true
		}
	}
	return false
}

// PFlagAsksIsBoolFlag reports whether pflag makes a switch of each Value that says it is one, whenever
// it adds the flag to a set. That is not known for the commits between the two releases.
func PFlagAsksIsBoolFlag(v Version) (asks, known bool) {
	return v.AtLeast("v1.1.0"), v.AtLeast("v1.1.0") || v.Before("v1.0.11")
}

// TakesUnderscoresAsDashes reports whether a normalizer for pflag reads --a_b as --a-b, and does nothing else.
func TakesUnderscoresAsDashes(s Symbol) bool {
	return s == Symbol{CLIFlag, "WordSepNormalizeFunc"} || s == Symbol{CLIFlag, "WarnWordSepNormalizeFunc"}
}
