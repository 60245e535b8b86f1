package knowledge

import "strings"

// Import paths of the libraries that lelint models.
const (
	ControllerRuntime = "sigs.k8s.io/controller-runtime"
	Manager           = ControllerRuntime + "/pkg/manager"
	ClientGo          = "k8s.io/client-go"
	LeaderElection    = ClientGo + "/tools/leaderelection"
	ResourceLock      = LeaderElection + "/resourcelock"
	MetaV1            = "k8s.io/apimachinery/pkg/apis/meta/v1"
	CSIElection       = csiUtils + "/leaderelection"
	ControllerCmd     = libraryGo + "/pkg/controller/controllercmd"

	Flag    = "flag"
	PFlag   = "github.com/spf13/pflag"
	Cobra   = "github.com/spf13/cobra"
	CLIFlag = componentBase + "/cli/flag"
	Viper   = "github.com/spf13/viper"
	Kingpin = "github.com/alecthomas/kingpin/v2"
	Kong    = "github.com/alecthomas/kong"
	Urfave  = Urfave2

	signals           = Manager + "/signals"
	multicluster      = "sigs.k8s.io/multicluster-runtime"
	csiUtils          = "github.com/kubernetes-csi/csi-lib-utils"
	componentBase     = "k8s.io/component-base"
	libraryGo         = "github.com/openshift/library-go"
	libraryGoElection = libraryGo + "/pkg/config/leaderelection"
	openShiftConfig   = "github.com/openshift/api/config/v1"
	fluxElection      = "github.com/fluxcd/pkg/runtime/leaderelection"
	awsConfig         = "github.com/aws-controllers-k8s/runtime/pkg/config"
	csiFlags          = "github.com/kubernetes-csi/csi-lib-utils/standardflags"
	operatorSDK       = "github.com/operator-framework/operator-sdk"
	klog              = "k8s.io/klog/v2"
	wait              = "k8s.io/apimachinery/pkg/util/wait"
)

// Canonical maps the older and newer paths of a library to the one in the tables.
func Canonical(path string) string {
	switch path {
	case "gopkg.in/alecthomas/kingpin.v2", "github.com/alecthomas/kingpin":
		return Kingpin
	case Urfave1, Urfave3, "gopkg.in/urfave/cli.v1":
		return Urfave
	case Urfave1 + "/altsrc", "gopkg.in/urfave/cli.v1/altsrc":
		return UrfaveAltsrc
	case ffBase, ffBase + "/v2":
		return FF
	case ffBase + "/ffcli", ffBase + "/v2/ffcli":
		return FFCLI
	case "k8s.io/klog":
		return klog
	case ControllerRuntime + "/pkg/runtime/signals":
		return signals
	case "golang.org/x/net/context":
		return "context"
	}
	return path
}

// IsStandard reports whether path is in the standard library.
func IsStandard(path string) bool {
	first, _, _ := strings.Cut(path, "/")
	return path != "" && !strings.Contains(first, ".")
}

// DefinesFlags reports whether the package is a flag library.
func DefinesFlags(path string) bool {
	switch Canonical(path) {
	case Flag, PFlag, Cobra, CLIFlag, Viper, Kingpin, Kong, Urfave, FF, FFCLI, FF4, GoFlags:
		return true
	}
	return false
}

// LoadsEnvOnImport reports whether importing the package fills unset variables from a file.
func LoadsEnvOnImport(path string) bool { return path == "github.com/joho/godotenv/autoload" }

// IsLogging reports whether everything in the package only logs or exits.
func IsLogging(path string) bool {
	return within(path, "log", klog, "github.com/go-logr", "go.uber.org/zap", "github.com/sirupsen/logrus",
		"github.com/golang/glog", "github.com/rs/zerolog", "github.com/go-kit/log", componentBase+"/logs",
		ControllerRuntime+"/pkg/log", ControllerRuntime+"/pkg/runtime/log")
}

// IsClusterClient reports whether values from the package talk to the API server.
func IsClusterClient(path string) bool {
	return within(path, ClientGo+"/kubernetes", ClientGo+"/dynamic", ControllerRuntime+"/pkg/client", Manager)
}

// IgnoresSignals reports whether the package never calls back because of a signal.
func IgnoresSignals(path string) bool {
	return IsStandard(path) || within(path, ClientGo, "k8s.io/apimachinery", ControllerRuntime, "golang.org/x/sync")
}

// AddsNoElectionFlag reports whether the package can be handed a flag set
// without defining an election flag in it.
func AddsNoElectionFlag(path string) bool {
	return IsStandard(path) || IsLogging(path) || within(path, ControllerRuntime, ClientGo, "k8s.io/apiserver",
		componentBase+"/featuregate", componentBase+"/cli", componentBase+"/version", componentBase+"/metrics", componentBase+"/term")
}

// VersionedModules lists the modules whose version changes a verdict. Each stands for its later major versions too.
func VersionedModules() []string {
	return append([]string{
		ControllerRuntime, ClientGo, csiUtils, libraryGo,
		Knative, wrangler, kooper, provisioner, firstProvisioner, cloudProvider, kubernetes,
		Fx, Urfave1, PFlag, Kong, GoFlags,
	}, environmentModules()...)
}

// IsTesting reports whether only tests and their helpers import the package.
func IsTesting(path string) bool {
	return within(path, "testing", "github.com/onsi/ginkgo", "github.com/onsi/gomega", "github.com/stretchr/testify", ControllerRuntime+"/pkg/envtest")
}

// MayPassContextOn reports whether a function may give the context that it takes to own code.
func MayPassContextOn(s Symbol) bool { return !IsClusterClient(s.Pkg) && !IsLogging(s.Pkg) }
