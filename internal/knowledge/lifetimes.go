package knowledge

import "strings"

// The functions here go by the names that libraries give to starting and stopping things.
// Each errs on the side on which a rule stays silent.

// Serves reports whether a function surely returns only when it is stopped or fails.
func Serves(s Symbol) bool {
	name := s.Short()
	return strings.HasPrefix(name, "ListenAndServe") || isOneOf(name, "Serve", "ServeTLS") ||
		s.Pkg == wait && (name == "Forever" || strings.Contains(name, "Until") && !strings.HasPrefix(name, "Poll"))
}

// MayLast reports whether a function may be one that runs for the life of the process, unlike a poll or a wait for a cache.
func MayLast(s Symbol) bool { return Serves(s) || isOneOf(s.Short(), "Run", "Start") }

// MayEndProcess reports whether a library's function of this name may exit, or have the process told to.
func MayEndProcess(name string) bool {
	return startsWithAny(name, "Exit", "Fatal", "Panic", "Kill", "Signal", "Quit", "Terminate", "Abort", "Interrupt", "Restart", "Reboot", "RequestShutdown") ||
		isOneOf(name, "Exec", "Die", "Goexit", "FlushAndExit", "Must", "CheckErr", "Raise")
}

// MayFailProbe reports whether a function changes a file, for which a liveness probe may look.
func MayFailProbe(s Symbol) bool {
	return s.Pkg == "os" && isOneOf(s.Name, "Remove", "RemoveAll", "Rename", "WriteFile", "Create")
}

// MayStopOthers reports whether a library's function of this name may make a server or a worker return.
func MayStopOthers(name string) bool {
	return startsWithAny(strings.ToLower(name), "stop", "shutdown", "close", "cancel", "gracefulstop") || isOneOf(name, "Broadcast")
}

// ShutsDown reports whether a library's function of this name closes a queue, a server or a file, and waits for no election.
func ShutsDown(name string) bool { return isOneOf(name, "ShutDown", "Shutdown", "Close") }

// SetsVariable reports whether a function changes a variable that goroutines share.
func SetsVariable(s Symbol) bool {
	sets := startsWithAny(s.Short(), "Store", "Swap", "CompareAndSwap", "Add", "Delete", "Toggle")
	return sets && (within(s.Pkg, "sync/atomic", "go.uber.org/atomic") || s.Pkg == "sync" && s.Receiver() == "Map")
}

// IsCancelFunc reports whether a type is that of a function which only ends a context.
func IsCancelFunc(s Symbol) bool {
	return s.Pkg == "context" && isOneOf(s.Name, "CancelFunc", "CancelCauseFunc")
}

// NeverStop is the channel that nothing closes.
func NeverStop() Symbol { return Symbol{wait, "NeverStop"} }

// Hostname is the function that returns a pod's name.
func Hostname() Symbol { return Symbol{"os", "Hostname"} }

// AwaitsCaches reports whether a function of this name waits for informers, and gives up only when its context ends.
func AwaitsCaches(name string) bool {
	return isOneOf(name, "WaitForCacheSync", "WaitForNamedCacheSync", "WaitForNamedCacheSyncWithContext")
}

// Polls reports whether a function tries until it is told to stop, and has no failures of its own but that.
func Polls(s Symbol) bool {
	return s.Pkg == wait && startsWithAny(s.Name, "PollUntil", "PollImmediateUntil", "PollInfinite", "PollImmediateInfinite") && !strings.HasSuffix(s.Name, "Timeout")
}
