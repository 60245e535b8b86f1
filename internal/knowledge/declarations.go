package knowledge

import "time"

// OperatorNameVariable is the variable that the old operator-sdk named its lock after.
const OperatorNameVariable = "OPERATOR_NAME"

func aliases() map[Symbol]Symbol {
	return map[Symbol]Symbol{
		{ControllerRuntime, "Options"}:             {Manager, "Options"},
		{ControllerRuntime, "Manager"}:             {Manager, "Manager"},
		{ControllerRuntime, "NewManager"}:          {Manager, "New"},
		{ControllerRuntime, "SetupSignalHandler"}:  {signals, "SetupSignalHandler"},
		{ControllerRuntime, "Log"}:                 {ControllerRuntime + "/pkg/log", "Log"},
		{ControllerRuntime, "SetLogger"}:           {ControllerRuntime + "/pkg/log", "SetLogger"},
		{ControllerRuntime, "LoggerFrom"}:          {ControllerRuntime + "/pkg/log", "FromContext"},
		{ControllerRuntime, "LoggerInto"}:          {ControllerRuntime + "/pkg/log", "IntoContext"},
		{multicluster, "Options"}:                  {Manager, "Options"},
		{multicluster, "NewManager"}:               {multicluster + "/pkg/manager", "New"},
		{multicluster, "SetupSignalHandler"}:       {signals, "SetupSignalHandler"},
		{multicluster + "/pkg/manager", "Options"}: {Manager, "Options"},
		{multicluster + "/pkg/manager", "Manager"}: {Manager, "Manager"},
	}
}

func constants() map[Symbol]Literal {
	return map[Symbol]Literal{
		{"time", "Nanosecond"}:  {Duration: time.Nanosecond},
		{"time", "Microsecond"}: {Duration: time.Microsecond},
		{"time", "Millisecond"}: {Duration: time.Millisecond},
		{"time", "Second"}:      {Duration: time.Second},
		{"time", "Minute"}:      {Duration: time.Minute},
		{"time", "Hour"}:        {Duration: time.Hour},

		{ResourceLock, "LeasesResourceLock"}:           {Text: "leases"},
		{ResourceLock, "ConfigMapsResourceLock"}:       {Text: "configmaps"},
		{ResourceLock, "EndpointsResourceLock"}:        {Text: "endpoints"},
		{ResourceLock, "ConfigMapsLeasesResourceLock"}: {Text: "configmapsleases"},
		{ResourceLock, "EndpointsLeasesResourceLock"}:  {Text: "endpointsleases"},

		{MetaV1, "NamespaceSystem"}:                {Text: "kube-system"},
		{MetaV1, "NamespaceDefault"}:               {Text: "default"},
		{"k8s.io/api/core/v1", "NamespaceDefault"}: {Text: "default"},

		{operatorSDK + "/pkg/k8sutil", "OperatorNameEnvVar"}: {Text: OperatorNameVariable},
	}
}

func structs() map[Symbol][]string {
	timings := func(others ...string) []string {
		return append(others, "LeaseDuration", "RenewDeadline", "RetryPeriod")
	}
	componentConfig := timings("LeaderElect", "ResourceLock", "ResourceName", "ResourceNamespace")
	return map[Symbol][]string{
		{Manager, "Options"}: timings("LeaderElection", "LeaderElectionID", "LeaderElectionNamespace", "LeaderElectionResourceLock",
			"LeaderElectionReleaseOnCancel", "LeaderElectionResourceLockInterface", "GracefulShutdownTimeout"),
		{LeaderElection, "LeaderElectionConfig"}: timings("Lock", "Callbacks", "ReleaseOnCancel"),
		{LeaderElection, "LeaderCallbacks"}:      {"OnStartedLeading", "OnStoppedLeading", "OnNewLeader"},
		{ResourceLock, "LeaseLock"}:              {"LeaseMeta", "LockConfig"},
		{ResourceLock, "ConfigMapLock"}:          {"ConfigMapMeta", "LockConfig"},
		{ResourceLock, "EndpointsLock"}:          {"EndpointsMeta", "LockConfig"},
		{ResourceLock, "ResourceLockConfig"}:     {"Identity"},
		{MetaV1, "Duration"}:                     {"Duration"},
		{MetaV1, "ObjectMeta"}:                   {"Name", "Namespace"},

		{componentBase + "/config", "LeaderElectionConfiguration"}:          componentConfig,
		{componentBase + "/config/v1alpha1", "LeaderElectionConfiguration"}: componentConfig,

		{openShiftConfig, "LeaderElection"}:        timings("Disable", "Name", "Namespace"),
		{ControllerCmd, "ControllerCommandConfig"}: timings("DisableLeaderElection"),
		{fluxElection, "Options"}:                  timings("Enable", "ReleaseOnCancel"),
		{Urfave, "App"}:                            {"Name", "Before", "Action", "Commands"},
		{Urfave, "Command"}:                        {"Name", "Before", "Action", "Subcommands"},
		{Cobra, "Command"}:                         {"Use", "Run", "RunE", "PreRun", "PreRunE", "PersistentPreRun", "PersistentPreRunE"},
	}
}
