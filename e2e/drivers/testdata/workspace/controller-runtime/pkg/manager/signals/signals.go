package signals

import "context"

func SetupSignalHandler() context.Context { return context.Background() }
