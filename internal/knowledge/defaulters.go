package knowledge

// A Defaulter is a function that fills in fields of a struct: its receiver or its first argument.
type Defaulter struct {
	// InPlace is set if it is given a pointer. Otherwise it returns a copy.
	InPlace bool
	// Overrides is set if it also replaces fields that are not zero.
	Overrides bool
	Fields    []DefaultedField
}

// A DefaultedField is one field of a Defaulter. Its value comes from a
// configuration file or a literal.
type DefaultedField struct {
	Field   string // a path with dots
	Config  bool
	Value   Literal
	Pointer bool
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
		{libraryGoElection, "LeaderElectionSNOConfig"}: {Overrides: true, Fields: timings(timingsOf(270, 240, 60))},
	}
}
