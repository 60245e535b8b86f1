package knowledge

import "time"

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
	// KeepsValues is set if the fields' current values become the defaults.
	KeepsValues bool
	Flags       []BoundFlag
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
		// csi-lib-utils: standardflags/flags.go
		{csiFlags, "RegisterCommonFlags"}: {Variable: Symbol{csiFlags, "Configuration"}, FlagSet: 0, Flags: []BoundFlag{
			{"leader-election", "LeaderElection", BoolFlag, Literal{}},
			{"leader-election-namespace", "LeaderElectionNamespace", StringFlag, Literal{}},
			{"leader-election-lease-duration", "LeaderElectionLeaseDuration", DurationFlag, seconds(15)},
			{"leader-election-renew-deadline", "LeaderElectionRenewDeadline", DurationFlag, seconds(10)},
			{"leader-election-retry-period", "LeaderElectionRetryPeriod", DurationFlag, seconds(5)},
			{"leader-election-labels", "LeaderElectionLabels", OtherFlag, Literal{}},
		}},
	}
}

// A Defaulter is a function that fills in fields of a struct: its receiver or its first argument.
type Defaulter struct {
	// InPlace is set if it is given a pointer. Otherwise it returns a copy.
	InPlace bool
	// Overrides is set if it also replaces fields that are not zero.
	Overrides bool
	Fields    []DefaultedField
}

// A DefaultedField is one field of a Defaulter. Its value comes from a
// configuration file, an argument or a literal.
type DefaultedField struct {
	Field   string // a path with dots
	Config  bool
	Arg     int // 0 for none
	Value   Literal
	Pointer bool
	// OrFound is set if the library finds a value itself where the argument is empty.
	OrFound bool
}

func defaulters() map[Symbol]Defaulter {
	timings := func(t Timings, others ...DefaultedField) []DefaultedField {
		return append(others,
			DefaultedField{Field: "LeaseDuration.Duration", Value: Literal{Duration: t.Lease}},
			DefaultedField{Field: "RenewDeadline.Duration", Value: Literal{Duration: t.Renew}},
			DefaultedField{Field: "RetryPeriod.Duration", Value: Literal{Duration: t.Retry}})
	}
	var fromFile Defaulter
	for _, field := range []string{"LeaderElection", "LeaderElectionResourceLock", "LeaderElectionNamespace", "LeaderElectionID", "LeaseDuration", "RenewDeadline", "RetryPeriod"} {
		fromFile.Fields = append(fromFile.Fields, DefaultedField{Field: field, Config: true})
	}
	return map[Symbol]Defaulter{
		// controller-runtime v0.7 to v0.17: pkg/manager/manager.go
		{Manager, "Options.AndFrom"}:      fromFile,
		{Manager, "Options.AndFromOrDie"}: fromFile,
		// component-base: config/v1alpha1/defaults.go
		{componentBase + "/config/v1alpha1", "RecommendedDefaultLeaderElectionConfiguration"}: {InPlace: true, Fields: timings(ManagerTimings(),
			DefaultedField{Field: "ResourceLock", Value: Literal{Text: "endpoints"}},
			DefaultedField{Field: "LeaderElect", Value: Literal{True: true}, Pointer: true})},
		// library-go: pkg/config/leaderelection/leaderelection.go
		{libraryGoElection, "LeaderElectionDefaulting"}: {Fields: timings(OpenShiftTimings(),
			DefaultedField{Field: "Namespace", Arg: 1, OrFound: true}, DefaultedField{Field: "Name", Arg: 2})},
		{libraryGoElection, "LeaderElectionSNOConfig"}: {Overrides: true, Fields: timings(timingsOf(270, 240, 60))},
	}
}
