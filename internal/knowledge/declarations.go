package knowledge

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
		{multicluster, "Manager"}:                  {Manager, "Manager"},
		{multicluster, "Log"}:                      {ControllerRuntime + "/pkg/log", "Log"},
		{multicluster, "SetLogger"}:                {ControllerRuntime + "/pkg/log", "SetLogger"},
		{multicluster, "LoggerFrom"}:               {ControllerRuntime + "/pkg/log", "FromContext"},
		{multicluster, "LoggerInto"}:               {ControllerRuntime + "/pkg/log", "IntoContext"},
		{multicluster + "/pkg/manager", "Options"}: {Manager, "Options"},
		{multicluster + "/pkg/manager", "Manager"}: {Manager, "Manager"},
		{KnativeMain, "WebhookMainWithContext"}:    {KnativeMain, "MainWithContext"},
		{KnativeMain, "WebhookMainWithConfig"}:     {KnativeMain, "MainWithConfig"},
	}
}

func constants() map[Symbol]Literal {
	return map[Symbol]Literal{
		{operatorSDK + "/pkg/k8sutil", "OperatorNameEnvVar"}: {Text: OperatorNameVariable},
	}
}
