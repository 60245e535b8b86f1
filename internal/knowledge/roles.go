package knowledge

import (
	"slices"
	"strings"
)

// A Role is what a library function does, as far as the engine cares.
type Role int

// The roles. Unless noted, the argument that matters is the first.
const (
	NoRole          Role = iota
	Getenv               // returns the variable
	LookupEnv            // returns the variable and whether it is set
	EnvOrDefault         // returns the variable, or the second argument
	OperatorName         // returns OPERATOR_NAME
	WatchNamespace       // returns WATCH_NAMESPACE
	SetEnv               // sets the variable to the second argument, or unsets it
	ClearEnv             // unsets every variable
	LoadEnv              // may set any variable that is not set
	OverloadEnv          // may set any variable
	ExpandEnv            // replaces the variables that it names
	SuffixedIfGiven      // returns its argument if there is no other
	PointerTo            // returns a pointer to a copy
	Dereference          // returns what is pointed to, or the second argument
	FirstNonZero         // returns the first argument that is set
	SplitList            // splits on the second argument
	NewError             // returns an error that is not nil
	WrapError            // returns an error that is nil just if its argument is
	PerProcess           // returns something else in each process
	FillsFromEnv         // fills a struct from its env tags
	ValueOrPanic         // returns its first argument, and panics if its second is an error
	RootContext          // returns a context that never ends
	DetachedContext      // returns a context that has the values of its argument, and never ends
	ValueContext         // as ChildContext, with a key and a value
	ChildContext         // returns a context that ends with its argument
	CancelContext        // as ChildContext, and returns a function that ends it
	ExpiringContext      // as CancelContext, and it also ends by itself
	SignalContext        // returns a context or channel that SIGTERM ends
	NotifyContext        // as CancelContext, and the given signals end it
	NotifyChannel        // sends the given signals to a channel
	AfterContext         // starts its function once a context has ended
	GroupContext         // returns an errgroup, and a context as ChildContext
	RunsInGroup          // starts its function as a member of a group of goroutines
	JoinsGroup           // adds to the number of members
	LeavesGroup          // says that a member is done
	AwaitsGroup          // waits for all members
	ServesForever        // returns only on failure
	Exit                 // ends the process
	ExitOnError          // ends the process if given an error
	Waits                // lets time pass
	ExecuteCommand       // runs the cobra command that it is given

	DescribesInjection // returns an option or an annotation for Injects
	Injects            // calls the functions in its options

	NewScheme         // returns an empty runtime.Scheme
	BuildsScheme      // makes, adds to or runs a list of functions that fill a scheme
	RegistersFunction // gives a scheme its last argument, as the function for the types of the others
	AppliesDefaults   // calls the function that is registered for its argument
	Converts          // calls the function that is registered for its first two arguments
	ConvertsElection  // copies component-base's election settings to its second argument
)

// CatchesSignals reports whether a function of this role keeps a signal from killing the process.
func (r Role) CatchesSignals() bool {
	return r == SignalContext || r == NotifyContext || r == NotifyChannel
}

func roles() map[Symbol]Role {
	table := map[Symbol]Role{}
	add := func(role Role, pkg string, names ...string) {
		for _, name := range names {
			table[Symbol{pkg, name}] = role
		}
	}
	add(Getenv, "os", "Getenv")
	for _, pkg := range []string{"os", "syscall", "golang.org/x/sys/unix"} {
		add(SetEnv, pkg, "Setenv", "Unsetenv")
		add(ClearEnv, pkg, "Clearenv")
	}
	add(LoadEnv, "github.com/joho/godotenv", "Load")
	add(OverloadEnv, "github.com/joho/godotenv", "Overload")
	add(LoadEnv, "github.com/subosito/gotenv", "Load", "Apply")
	add(OverloadEnv, "github.com/subosito/gotenv", "OverLoad", "OverApply")
	add(ExpandEnv, "os", "Expand", "ExpandEnv")
	add(LookupEnv, "os", "LookupEnv")
	add(LookupEnv, "syscall", "Getenv")
	add(EnvOrDefault, "k8s.io/utils/env", "GetString", "GetBool", "GetInt", "GetFloat64")
	add(OperatorName, operatorSDK+"/pkg/k8sutil", "GetOperatorName")
	add(WatchNamespace, operatorSDK+"/pkg/k8sutil", "GetWatchNamespace")
	add(SuffixedIfGiven, fluxElection, "GenerateID")
	add(PointerTo, "k8s.io/utils/ptr", "To")
	add(PointerTo, "k8s.io/utils/pointer", "Bool", "BoolPtr", "String", "StringPtr", "Duration", "Int32", "Int64")
	add(PointerTo, "github.com/samber/lo", "ToPtr")
	add(Dereference, "k8s.io/utils/ptr", "Deref")
	add(Dereference, "k8s.io/utils/pointer", "BoolDeref", "StringDeref", "DurationDeref")
	add(FirstNonZero, "cmp", "Or")
	add(SplitList, "strings", "Split", "SplitSeq")
	add(NewError, "errors", "New")
	add(NewError, "fmt", "Errorf")
	add(NewError, "github.com/pkg/errors", "New", "Errorf")
	add(WrapError, "github.com/pkg/errors", "Wrap", "Wrapf", "WithMessage", "WithMessagef", "WithStack")
	add(PerProcess, "os", "Hostname", "Getpid")
	add(PerProcess, "time", "Now")
	add(PerProcess, "k8s.io/apimachinery/pkg/util/uuid", "NewUUID")
	add(PerProcess, "k8s.io/apimachinery/pkg/util/rand", "String", "Int", "Intn")
	add(PerProcess, "github.com/google/uuid", "New", "NewString", "NewRandom")
	add(PerProcess, "math/rand", "Int", "Intn", "Int31", "Int63", "Uint32", "Uint64")
	add(PerProcess, "math/rand/v2", "Int", "IntN", "Int32", "Int64", "Uint32", "Uint64")
	add(PerProcess, "crypto/rand", "Text")
	for pkg, names := range envFunctions() {
		add(FillsFromEnv, pkg, names...)
	}
	add(ValueOrPanic, Env+"/v11", "Must")
	add(RootContext, "context", "Background", "TODO")
	add(DetachedContext, "context", "WithoutCancel")
	add(ValueContext, "context", "WithValue")
	add(ChildContext, wait, "ContextForChannel")
	add(ChildContext, klog, "NewContext")
	add(ChildContext, "github.com/go-logr/logr", "NewContext")
	add(ChildContext, ControllerRuntime+"/pkg/log", "IntoContext")
	add(CancelContext, "context", "WithCancel", "WithCancelCause")
	add(ExpiringContext, "context", "WithTimeout", "WithTimeoutCause", "WithDeadline", "WithDeadlineCause")
	add(AfterContext, "context", "AfterFunc")
	add(SignalContext, signals, "SetupSignalHandler")
	add(SignalContext, "k8s.io/apiserver/pkg/server", "SetupSignalHandler", "SetupSignalContext")
	for _, symbol := range frameworkSignals() {
		table[symbol] = SignalContext
	}
	add(NotifyContext, "os/signal", "NotifyContext")
	add(NotifyChannel, "os/signal", "Notify")
	add(GroupContext, "golang.org/x/sync/errgroup", "WithContext")
	add(RunsInGroup, "sync", "WaitGroup.Go")
	add(RunsInGroup, "golang.org/x/sync/errgroup", "Group.Go")
	add(JoinsGroup, "sync", "WaitGroup.Add")
	add(LeavesGroup, "sync", "WaitGroup.Done")
	add(ServesForever, "net/http", "ListenAndServe", "ListenAndServeTLS")
	add(Exit, "os", "Exit")
	add(Exit, "syscall", "Exit")
	add(Exit, klog, "FlushAndExit")
	add(ExitOnError, "k8s.io/apimachinery/pkg/util/runtime", "Must")
	add(ExitOnError, Cobra, "CheckErr")
	add(ExitOnError, Kingpin, "FatalIfError", "Application.FatalIfError")
	add(ExitOnError, Kong, "Kong.FatalIfErrorf")
	add(Waits, "time", "Sleep")
	add(AwaitsGroup, "sync", "WaitGroup.Wait")
	add(AwaitsGroup, "golang.org/x/sync/errgroup", "Group.Wait")
	add(ExecuteCommand, componentBase+"/cli", "Run", "RunNoErrOutput")
	add(DescribesInjection, Fx, "Options", "Module", "Provide", "Supply", "Invoke", "Populate", "WithLogger", "StartTimeout", "StopTimeout",
		"Annotate", "ParamTags", "ResultTags", "As")
	add(Injects, Fx, "New")
	add(NewScheme, Runtime, "NewScheme")
	add(BuildsScheme, Runtime, "NewSchemeBuilder", "SchemeBuilder.Register", "SchemeBuilder.AddToScheme")
	add(BuildsScheme, managerScheme, "Builder.Register", "Builder.AddToScheme")
	add(RegistersFunction, Runtime, "Scheme.AddTypeDefaultingFunc", "Scheme.AddConversionFunc", "Scheme.AddGeneratedConversionFunc")
	add(AppliesDefaults, Runtime, "Scheme.Default")
	add(Converts, Runtime, "Scheme.Convert")
	add(Converts, Conversion, "Scope.Convert")
	add(ConvertsElection, versionedElection, ElectionToVersioned, ElectionFromVersioned)
	return table
}

// The functions below go by the names that libraries give their functions.

// IsLogCall reports whether a logger has a method of this name.
func IsLogCall(name string) bool {
	for _, level := range []string{"Info", "Error", "Warn", "Warning", "Debug", "Trace", "Print"} {
		if suffix, ok := strings.CutPrefix(name, level); ok && slices.Contains([]string{"", "f", "ln", "S", "w", "Context"}, suffix) {
			return true
		}
	}
	return slices.Contains([]string{"V", "WithName", "WithValues", "WithError", "WithField", "WithFields", "GetLogger"}, name)
}

// IsClusterWrite reports whether a cluster client's method of this name changes an object.
func IsClusterWrite(name string) bool {
	return slices.Contains([]string{"Create", "Update", "UpdateStatus", "Patch", "Apply", "ApplyStatus", "Delete", "DeleteAllOf", "DeleteCollection"}, name)
}

// IsDecoder reports whether a function of this name fills its arguments from a document.
func IsDecoder(name string) bool {
	return strings.HasPrefix(name, "Unmarshal") || strings.HasPrefix(name, "Decode") || name == "ReadConfig"
}

// IsGetter reports whether a method of this name leaves its receiver as it is.
func IsGetter(name string) bool {
	return name == "String" || name == "DeepCopy" || strings.HasPrefix(name, "Get") || strings.HasPrefix(name, "Is")
}

// AdmitsAnyFlag reports whether a field of this name makes a flag library accept flags that are not defined.
func AdmitsAnyFlag(field string) bool {
	return field == "DisableFlagParsing" || field == "SkipFlagParsing"
}

// KeepsDistinct reports whether a method of this name, on a time or a UUID that differs in each process, returns something that does too.
func KeepsDistinct(method string) bool {
	return slices.Contains([]string{"String", "UTC", "Unix", "UnixMilli", "UnixMicro", "UnixNano", "Nanosecond"}, method)
}

// MayRunForLong reports whether a call may wait, poll or serve for as long as it likes.
func MayRunForLong(s Symbol) bool {
	name := s.Short()
	return s.Pkg == wait || strings.HasPrefix(name, "Wait") || strings.Contains(name, "Serve") || slices.Contains([]string{"Run", "Start", "Accept", "Watch"}, name)
}
