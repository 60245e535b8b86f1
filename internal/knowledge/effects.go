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
	case s.Pkg == apimachineryRuntime && strings.HasPrefix(name, "Handle"), within(s.Pkg, Manager) && name == "GetLogger":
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

const apimachineryRuntime = "k8s.io/apimachinery/pkg/util/runtime"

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
		"github.com/DataDog/dd-trace-go", "gopkg.in/DataDog/dd-trace-go.v1", componentBase+"/metrics", ControllerRuntime+"/pkg/metrics")
}

func computes(s Symbol) bool {
	name := s.Short()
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

func writesCluster(s Symbol) bool {
	switch name := s.Short(); {
	case s.Pkg == ControllerRuntime+"/pkg/controller/controllerutil", s.Pkg == ControllerRuntime && strings.HasPrefix(name, "CreateOr"):
		return name == "CreateOrUpdate" || name == "CreateOrPatch"
	case s.Pkg == ClientGo+"/rest":
		return slices.Contains([]string{"Post", "Put", "Patch", "Delete"}, name)
	default:
		return IsClusterClient(s.Pkg) && IsClusterWrite(name)
	}
}

func staysLocal(s Symbol) bool {
	if IsStandard(s.Pkg) {
		// A request or another process can reach the API server.
		serves := s.Pkg == "net/http" && (strings.HasPrefix(s.Name, "Server.") || strings.HasPrefix(s.Name, "ServeMux.") || strings.HasPrefix(s.Name, "Handle"))
		return serves || !within(s.Pkg, "net/http", "net/rpc", "os/exec", "syscall", "plugin", "reflect", "C")
	}
	reads := slices.Contains([]string{"Get", "List", "Watch", "GetClient", "GetAPIReader", "GetConfig", "GetScheme", "Status"}, s.Short())
	return IsClusterClient(s.Pkg) && reads
}
