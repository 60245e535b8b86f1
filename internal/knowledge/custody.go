package knowledge

import "strings"

// A Custody says when a library may run the own code that it is handed: a
// function, or the methods of a value.
type Custody int

// The kinds of custody.
const (
	// RunsLater is that of code that lelint knows nothing about: at any time, on any goroutine.
	RunsLater Custody = iota
	// RunsInCall runs it, if at all, within this call or a later call into the library.
	RunsInCall
	// RunsManaged leaves it to a manager, which waits for it before it releases the lease.
	RunsManaged
)

// CustodyOf returns the custody of a function's arguments, or of what a value of a type holds.
func CustodyOf(s Symbol) Custody {
	name := s.Short()
	switch {
	case strings.HasPrefix(name, "AddEventHandler"), strings.Contains(name, "Unmanaged"), name == "RegisterCallback", isTelemetry(s.Pkg):
		return RunsLater
	case treatsAsData(s), callsBeforeReturning(s), ReturnsGivenValues(s):
		return RunsInCall
	case within(s.Pkg, ControllerRuntime, multicluster) && !IsLogging(s.Pkg) && name != "SetLogger":
		return RunsManaged
	}
	return RunsLater
}

// SynchronousFunctions lists the functions and types that are known not to keep
// own code for another goroutine, in packages where others do.
func SynchronousFunctions() map[string][]string {
	return map[string][]string{
		"sync":            {"Once.Do", "Map.Range", "Map.Store", "Map.Delete", "Pool.Put"},
		"context":         {"WithValue"},
		"io":              {"Copy", "ReadAll", "ReadFull", "WriteString"},
		"io/fs":           {"WalkDir", "WalkDirFunc"},
		"net/http":        {"Client", "RoundTripper", "NewRequest", "NewRequestWithContext"},
		"os":              {"Expand"},
		"text/template":   {"Template.Execute", "Template.ExecuteTemplate"},
		"html/template":   {"Template.Execute", "Template.ExecuteTemplate"},
		ControllerRuntime: {"CreateOrUpdate"},
		informerCache: {"WaitForCacheSync", "WaitForNamedCacheSync", "MetaNamespaceKeyFunc", "DeletionHandlingMetaNamespaceKeyFunc",
			"DeletedFinalStateUnknown", "ListAll", "ListAllByNamespace"},
	}
}

func callsBeforeReturning(s Symbol) bool {
	name := s.Short()
	for _, listed := range SynchronousFunctions()[s.Pkg] {
		// The type of a receiver is not always known.
		if listed == s.Name || s.Receiver() == "" && strings.HasSuffix(listed, "."+name) {
			return true
		}
	}
	switch {
	case s.Pkg == wait:
		return !strings.HasPrefix(name, "Start") // the methods of Group
	case DefinesFlags(s.Pkg):
		return !isOneOf(name, "OnFinalize", "OnConfigChange")
	}
	return within(s.Pkg, "sort", "strings", "bytes", "regexp", "path/filepath", "container", controllerUtil, ClientGo+"/util/retry",
		apimachineryRuntime, componentBase+"/cli", "github.com/avast/retry-go", "github.com/cenkalti/backoff", "github.com/sethvargo/go-retry")
}

// treatsAsData reports whether a library only prints, encodes, compares or sends the values that it is given.
func treatsAsData(s Symbol) bool {
	name := s.Short()
	switch {
	case IsLogging(s.Pkg):
		// Any other function may install a hook, a writer or an exit handler.
		return IsLogCall(name) || endsProcess(name) || isOneOf(name, "With", "Log", "Any", "Object", "Stringer", "Reflect", "Interface", "Fields", "KObj", "KObjSlice", "FromContext")
	case within(s.Pkg, ClientGo+"/tools/record", ClientGo+"/tools/events"):
		return isOneOf(name, "Event", "Eventf", "AnnotatedEventf")
	case s.Pkg == ClientGo+"/util/workqueue":
		return strings.HasPrefix(name, "Add") || isOneOf(name, "Done", "Forget", "NumRequeues")
	case s.Pkg == "reflect":
		return name != "MakeFunc"
	case within(s.Pkg, apimachinery):
		return !within(s.Pkg, wait, apimachineryRuntime, apimachinery+"/pkg/watch")
	case s.Pkg == ClientGo+"/rest":
		return isOneOf(name, "Body", "Into", "VersionedParams")
	}
	return isClientset(s.Pkg) && !strings.Contains(s.Pkg, "informer") || within(s.Pkg, "fmt", "errors", "encoding", "k8s.io/api", managerClient, ClientGo+"/listers",
		"k8s.io/apiextensions-apiserver/pkg/apis", ControllerRuntime+"/pkg/scheme", "github.com/pkg/errors", "sigs.k8s.io/yaml", "gopkg.in/yaml.v2",
		"gopkg.in/yaml.v3", "go.yaml.in/yaml", "github.com/ghodss/yaml", "github.com/google/go-cmp", "github.com/davecgh/go-spew", "github.com/go-test/deep",
		"github.com/spf13/cast", "github.com/imdario/mergo", "dario.cat/mergo", "github.com/mitchellh/hashstructure", "github.com/mitchellh/mapstructure")
}

// MayCallMethod reports whether a library may call an exported method of a value that it is handed.
func MayCallMethod(s Symbol, method string) bool {
	streams := isOneOf(method, "Read", "Write", "Close", "WriteTo", "ReadFrom", "WriteString")
	switch {
	case s.Pkg == "net/http":
		return streams || isOneOf(method, "ServeHTTP", "RoundTrip", "Open", "Accept", "Header", "WriteHeader", "Flush")
	case treatsAsData(s):
		return streams || startsWithAny(method, "Marshal", "Unmarshal", "DeepCopy", "Convert", "ApplyTo") ||
			isOneOf(method, "String", "GoString", "Error", "Format", "LogValue", "Is", "As", "Unwrap", "Equal", "IsZero", "GetObjectKind", "GetName", "GetNamespace")
	}
	return true
}

// RepeatsFunction reports whether the function is there to call one of its arguments, as a poll or a retry is.
func RepeatsFunction(s Symbol) bool {
	return within(s.Pkg, wait, ClientGo+"/util/retry", "github.com/samber/lo")
}

// ReturnsGivenValues reports whether a function is generic, or a method of a
// container, so that its result may be own code and not the library's.
func ReturnsGivenValues(s Symbol) bool {
	name := s.Short()
	switch {
	case s.Pkg == "sync":
		return startsWithAny(name, "OnceFunc", "OnceValue", "Load")
	case s.Pkg == "github.com/samber/lo":
		return !startsWithAny(name, "Async", "New", "Generator") && !strings.Contains(name, "Channel") // these start goroutines
	case within(s.Pkg, ClientGo+"/util/workqueue"):
		return strings.HasPrefix(name, "Get")
	}
	return !strings.HasPrefix(name, "New") && within(s.Pkg, "slices", "maps", "cmp", "iter", "unique", "weak", "sync/atomic", "go.uber.org/atomic",
		"golang.org/x/exp/slices", "golang.org/x/exp/maps", "k8s.io/utils/ptr", "k8s.io/utils/set", apimachinery+"/pkg/util/sets")
}

// HoldsManagedCode reports whether a value of this type, or from this function,
// wraps own code that is meant for a manager. Any other library could run it too.
func HoldsManagedCode(s Symbol) bool {
	name := s.Short()
	switch {
	case within(s.Pkg, ControllerRuntime+"/pkg/webhook"):
		return strings.Contains(name, "Webhook") || strings.Contains(name, "Handler") || strings.HasPrefix(name, "With") || name == "Admission"
	case within(s.Pkg, ControllerRuntime, multicluster):
		return strings.Contains(name, "Runnable") || strings.HasSuffix(name, "Reconciler") || isOneOf(name, "Func", "TypedFunc", "Checker")
	}
	return false
}
