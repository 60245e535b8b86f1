package knowledge

import (
	"slices"
	"strings"
)

// An Effect is the most that a call into a library can do.
type Effect int

// The effects. Any call may also run the functions that it is given.
const (
	// Anything is the effect of code that lelint knows nothing about.
	Anything Effect = iota
	// Computes returns a result and changes nothing, not even its arguments.
	Computes
	// Logs writes or flushes logs or telemetry, and changes nothing else.
	Logs
	// Exits logs and ends the process.
	Exits
	// StaysLocal may change its arguments, the process or its files, but not the cluster.
	StaysLocal
	// WritesCluster changes an object in the cluster.
	WritesCluster
)

// EffectOf returns the effect of a function or method. For a method of a value
// whose type is not known, Pkg is the package that the value came from, as
// k8s.io/client-go/kubernetes is for kubernetes.NewForConfigOrDie(c).CoreV1().Pods(ns).Delete.
func EffectOf(s Symbol) Effect {
	name := s.Short()
	switch {
	case IsLogging(s.Pkg) && endsProcess(name):
		return Exits
	case IsLogging(s.Pkg), isTelemetry(s.Pkg), s.Pkg == "fmt" && (strings.HasPrefix(name, "Print") || strings.HasPrefix(name, "Fprint")):
		return Logs
	case s.Pkg == apimachineryRuntime && strings.HasPrefix(name, "Handle"), within(s.Pkg, Manager) && name == "GetLogger",
		s.Pkg == ControllerRuntime && name == "LoggerFrom":
		return Logs
	case computes(s):
		return Computes
	case writesCluster(s):
		return WritesCluster
	case staysLocal(s):
		return StaysLocal
	}
	return Anything
}

const (
	apimachinery        = "k8s.io/apimachinery"
	apimachineryRuntime = apimachinery + "/pkg/util/runtime"
	controllerUtil      = ControllerRuntime + "/pkg/controller/controllerutil"
	managerClient       = ControllerRuntime + "/pkg/client"
	informerCache       = ClientGo + "/tools/cache"
)

// PackageOfValue returns the package whose rules cover the methods of a library's
// field or result: as a rule, the one that declares it.
func PackageOfValue(s Symbol) string {
	if s.Pkg == "net/http" && isOneOf(s.Short(), "URL", "Header", "Form") {
		return "net/url" // so that their Get is not taken for a request
	}
	return s.Pkg
}

// PrintingMethods returns the methods that fmt, the loggers and the encoders call on a value.
func PrintingMethods() []string {
	return []string{"Error", "String", "Format", "GoString", "LogValue", "MarshalLog", "MarshalJSON", "MarshalText"}
}

// PassesErrorsOn reports whether the result of a function that only computes may hold an error that it is given, or a part of one.
func PassesErrorsOn(s Symbol) bool {
	return strings.HasSuffix("/"+s.Pkg, "/errors") && !strings.HasPrefix(s.Short(), "Is")
}

// IsDeepCopy reports whether a method is one of those that are generated to copy an API type.
func IsDeepCopy(name string) bool { return isOneOf(name, "DeepCopy", "DeepCopyInto", "DeepCopyObject") }

// endsProcess reports whether a logging library's function of this name does.
func endsProcess(name string) bool {
	for _, level := range []string{"Fatal", "Panic", "Exit"} {
		if suffix, ok := strings.CutPrefix(name, level); ok && slices.Contains([]string{"", "f", "ln", "w", "Depth"}, suffix) {
			return true
		}
	}
	return false
}

func isTelemetry(path string) bool {
	return within(path, "github.com/prometheus/client_golang", "go.opentelemetry.io", "go.opencensus.io", "github.com/getsentry/sentry-go",
		"github.com/DataDog/dd-trace-go", "gopkg.in/DataDog/dd-trace-go.v1", componentBase+"/metrics") ||
		path == ControllerRuntime+"/pkg/metrics" // not its server, which a manager runs
}

func computes(s Symbol) bool {
	name := s.Short()
	if usesBuffer(s) {
		return false
	}
	switch s.Pkg {
	case "fmt":
		return strings.HasPrefix(name, "Sprint") || name == "Errorf"
	case "errors", "github.com/pkg/errors":
		return name != "As"
	case "strings", "bytes":
		return s.Receiver() == ""
	case "time":
		return !strings.HasPrefix(name, "Unmarshal")
	case "slices":
		return slices.Contains([]string{"Contains", "ContainsFunc", "Index", "IndexFunc", "Equal"}, name)
	case "os":
		return slices.Contains([]string{"IsNotExist", "IsExist", "IsPermission", "Stat", "ReadFile"}, name)
	case "reflect":
		return name == "DeepEqual" || name == "TypeOf"
	case "encoding/json", "sigs.k8s.io/yaml", "gopkg.in/yaml.v2", "gopkg.in/yaml.v3":
		return strings.HasPrefix(name, "Marshal")
	}
	return within(s.Pkg, "strconv", "path", "math", "regexp", "unicode", "cmp", "runtime", "k8s.io/apimachinery/pkg/api/equality",
		"k8s.io/apimachinery/pkg/api/errors", "k8s.io/apimachinery/pkg/util/errors", "k8s.io/apimachinery/pkg/util/validation", componentBase+"/config/validation")
}

// usesBuffer reports whether a function of a package that otherwise only computes may write to a slice that it is given, or return a part of it.
func usesBuffer(s Symbol) bool {
	switch name := s.Short(); {
	case s.Pkg == "bytes":
		return !startsWithAny(name, "Equal", "Compare", "Contains", "Count", "Has", "Index", "LastIndex")
	case s.Pkg == "regexp":
		return startsWithAny(name, "Append", "Expand") || strings.HasPrefix(name, "Find") && !strings.Contains(name, "String")
	case within(s.Pkg, "strconv", "time", "unicode", "math", "runtime"):
		return startsWithAny(name, "Append", "Encode", "Fill") || isOneOf(name, "Read", "Stack", "Callers")
	}
	return false
}

func writesCluster(s Symbol) bool {
	switch name := s.Short(); {
	case s.Pkg == controllerUtil, s.Pkg == ControllerRuntime && strings.HasPrefix(name, "CreateOr"):
		return name == "CreateOrUpdate" || name == "CreateOrPatch"
	case s.Pkg == ClientGo+"/rest":
		return isOneOf(name, "Post", "Put", "Patch", "Delete")
	case isClientset(s.Pkg):
		// A subresource has methods of its own, such as UpdateScale and EvictV1.
		writes := startsWithAny(name, "Create", "Update", "Patch", "Apply", "Delete", "Evict", "Bind", "Finalize", "Rollback")
		return isOneOf(name, "Post", "Put") || writes && name != "Evictions"
	default:
		return IsClusterClient(s.Pkg) && IsClusterWrite(name)
	}
}

// isClientset reports whether the package has client-go's clients, or the base of generated ones.
func isClientset(path string) bool {
	return within(path, ClientGo+"/kubernetes", ClientGo+"/dynamic", ClientGo+"/gentype", ClientGo+"/metadata")
}

func staysLocal(s Symbol) bool {
	name := s.Short()
	switch {
	case isInStandardLibrary(s.Pkg):
		return staysLocalInStandardLibrary(s)
	case IsDeepCopy(name):
		return true
	case isClientset(s.Pkg):
		// These send a request that may have been built elsewhere, with any verb.
		return !isOneOf(name, "Verb", "Do", "DoRaw", "Stream", "RoundTrip")
	case within(s.Pkg, ControllerRuntime):
		return staysLocalInControllerRuntime(s)
	case s.Pkg == ClientGo+"/rest":
		return isOneOf(name, "InClusterConfig", "CopyConfig")
	case s.Pkg == Cobra:
		return name == "Context"
	case s.Pkg == "google.golang.org/grpc":
		return isOneOf(name, "NewServer", "Serve", "Stop", "GracefulStop")
	case s.Pkg == "k8s.io/apiserver/pkg/server":
		return strings.HasPrefix(name, "SetupSignal")
	}
	return within(s.Pkg, localPackages()...) && !within(s.Pkg, apimachinery+"/pkg/util/proxy", apimachinery+"/pkg/util/httpstream", apimachinery+"/pkg/util/net")
}

// localPackages lists libraries that at most read from the cluster.
func localPackages() []string {
	return []string{
		"k8s.io/api", apimachinery, "k8s.io/apiextensions-apiserver/pkg/apis", "k8s.io/utils/ptr", "k8s.io/utils/pointer", "k8s.io/utils/clock",
		"k8s.io/utils/strings", "k8s.io/utils/net", "k8s.io/utils/set", "k8s.io/utils/lru",
		informerCache, ClientGo + "/informers", ClientGo + "/listers", ClientGo + "/applyconfigurations",
		ClientGo + "/util/workqueue", ClientGo + "/util/retry", ClientGo + "/util/flowcontrol",
		"sigs.k8s.io/yaml", "gopkg.in/yaml.v2", "gopkg.in/yaml.v3", "go.yaml.in/yaml", "github.com/ghodss/yaml",
		"golang.org/x/sync", "golang.org/x/time", "golang.org/x/exp/slices", "golang.org/x/exp/maps", "golang.org/x/text",
		"github.com/fsnotify/fsnotify", "github.com/google/uuid", "github.com/google/go-cmp", "github.com/samber/lo",
		"github.com/blang/semver", "github.com/Masterminds/semver", "github.com/hashicorp/go-version", "github.com/hashicorp/go-multierror",
		"github.com/json-iterator/go", "sigs.k8s.io/structured-merge-diff",
		"github.com/spf13/cast", "github.com/tidwall/gjson", "github.com/tidwall/sjson", "github.com/davecgh/go-spew",
		"go.uber.org/multierr", "go.uber.org/atomic", "github.com/pkg/errors", "emperror.dev/errors", "github.com/go-test/deep",
	}
}

// isInStandardLibrary is stricter than IsStandard, which also accepts a missing package of a module named "shop".
func isInStandardLibrary(path string) bool {
	return within(path, "archive", "bufio", "bytes", "cmp", "compress", "container", "context", "crypto", "embed", "encoding", "errors",
		"expvar", "flag", "fmt", "hash", "html", "io", "iter", "log", "maps", "math", "mime", "net", "os", "path", "reflect", "regexp",
		"runtime", "slices", "sort", "strconv", "strings", "sync", "syscall", "text", "time", "unicode", "unique", "unsafe", "weak")
}

// staysLocalInStandardLibrary leaves out requests and other processes, which can reach the API server.
func staysLocalInStandardLibrary(s Symbol) bool {
	name := s.Short()
	switch s.Pkg {
	case "net/http":
		return isOneOf(s.Receiver(), "Server", "ServeMux") ||
			startsWithAny(name, "Handle", "ListenAndServe") ||
			isOneOf(name, "NewServeMux", "Serve", "ServeTLS", "Shutdown", "Close", "Error", "NotFound", "Redirect", "StatusText",
				"Context", "Header", "Write", "WriteHeader", "Set", "Add", "Query", "FormValue", "PathValue", "FileServer", "Dir", "StripPrefix")
	case "net/http/pprof":
		return true
	case "os":
		return name != "StartProcess"
	case "reflect":
		return !strings.HasPrefix(name, "Call")
	case "syscall":
		return startsWithAny(name, "Get", "Signal") || isOneOf(name, "Kill", "Exit")
	}
	return !within(s.Pkg, "net/http", "net/rpc", "os/exec")
}

func staysLocalInControllerRuntime(s Symbol) bool {
	name := s.Short()
	switch {
	case s.Pkg == controllerUtil:
		return strings.HasSuffix(name, "Finalizer") || strings.HasSuffix(name, "Reference")
	case within(s.Pkg, ControllerRuntime+"/pkg/certwatcher", ControllerRuntime+"/pkg/scheme", ControllerRuntime+"/pkg/cache", managerClient+"/apiutil", managerClient+"/config", signals):
		return true
	case within(s.Pkg, ControllerRuntime+"/pkg/webhook") && isOneOf(name, "Allowed", "Denied", "Errored", "Decode", "DecodeRaw"):
		return true
	}
	reads := isOneOf(name, "Get", "List", "Watch", "Status", "Scheme", "RESTMapper", "Elected", "WaitForCacheSync",
		"GetClient", "GetAPIReader", "GetCache", "GetConfig", "GetConfigOrDie", "GetScheme", "GetRESTMapper")
	helps := isOneOf(name, "ObjectKeyFromObject", "IgnoreNotFound", "IgnoreAlreadyExists", "InNamespace", "MatchingLabels", "MatchingFields",
		"MergeFrom", "SetControllerReference", "LoggerInto", "SetupSignalHandler", "String")
	buildsWebhook := isOneOf(name, "NewWebhookManagedBy", "WebhookManagedBy", "For", "WithDefaulter", "WithValidator", "Complete")
	return reads || helps || buildsWebhook
}

func isOneOf(name string, names ...string) bool { return slices.Contains(names, name) }

func startsWithAny(name string, prefixes ...string) bool {
	for _, prefix := range prefixes {
		if strings.HasPrefix(name, prefix) {
			return true
		}
	}
	return false
}
