package knowledge

import "strings"

// The tables here say how a program opens ports, answers probes and gets its certificates.

// Import paths of the packages that matter to a standby.
const (
	CertWatcher    = ControllerRuntime + "/pkg/certwatcher"
	CertController = "github.com/open-policy-agent/cert-controller"
	CertRotator    = CertController + "/pkg/rotator"
	Webhook        = ControllerRuntime + "/pkg/webhook"
	Rest           = ClientGo + "/rest"
	Gin            = "github.com/gin-gonic/gin"
	Echo           = "github.com/labstack/echo"
)

// CertWatcherOnStandby is the first controller-runtime whose CertWatcher needs no lease.
const CertWatcherOnStandby = "v0.22.0"

// AddRotator is cert-controller's function that gives a manager a rotator, its second argument.
func AddRotator() Symbol { return Symbol{CertRotator, "AddRotator"} }

// Reconcile is the method that a controller calls.
const Reconcile = "Reconcile"

// LeaseOptOuts lists the names through which a program can have a controller run on a standby.
func LeaseOptOuts() []string {
	return []string{"NeedLeaderElection", "NewUnmanaged", "NewTypedUnmanaged"}
}

// LimiterField is that of a rest.Config which all its clients then share.
const LimiterField = "RateLimiter"

// ReadyFile is the file that the old operator-sdk's package ready makes.
const ReadyFile = "/tmp/operator-sdk-ready"

// A Listen says where a function that opens a port takes its address from.
type Listen struct {
	// Address is the index of the argument, or Receiver for the field Addr.
	Address int
	// HasNetwork is set if the argument before it is "tcp", "unix" or the like.
	HasNetwork bool
}

// ListenOf returns how a function opens a port, if it does.
func ListenOf(s Symbol) (Listen, bool) {
	serves := strings.HasPrefix(s.Short(), "ListenAndServe")
	switch {
	case s.Pkg == "net/http" && serves && s.Receiver() == "Server":
		return Listen{Address: Receiver}, true
	case s.Pkg == "net/http" && serves, s.Pkg == Gin && isOneOf(s.Short(), "Run", "RunTLS"), within(s.Pkg, Echo) && isOneOf(s.Short(), "Start", "StartTLS"):
		return Listen{}, true
	case s == Symbol{"net", "Listen"}, s == Symbol{"crypto/tls", "Listen"}:
		return Listen{Address: 1, HasNetwork: true}, true
	case s == Symbol{"net", "ListenConfig.Listen"}:
		return Listen{Address: 2, HasNetwork: true}, true
	}
	return Listen{}, false
}

// AddsRoute reports whether a router's function of this name takes a path and its handler.
func AddsRoute(name string) bool { return isOneOf(name, "Handle", "HandleFunc", "GET", "Get") }

// MakesFile reports whether a function creates the file that its first argument names.
func MakesFile(s Symbol) bool {
	return s.Pkg == "os" && isOneOf(s.Name, "Create", "OpenFile", "WriteFile") || s == Symbol{"io/ioutil", "WriteFile"}
}

// MakesReadyFile reports whether a function creates ReadyFile.
func MakesReadyFile(s Symbol) bool { return s.Pkg == operatorSDK+"/pkg/ready" && s.Short() == "Set" }

// MayServeProbes reports whether a function that selects this name is worth reading for what a standby does.
func MayServeProbes(name string) bool {
	return strings.HasPrefix(name, "ListenAndServe") || isOneOf(name, "Listen", "HandleFunc", "AddReadyzCheck", "AddRotator")
}

// WebhookRegistrars lists the functions through which a program gives a manager a webhook.
func WebhookRegistrars() []string {
	return []string{"GetWebhookServer", "NewWebhookManagedBy", "WebhookManagedBy"}
}

// KeepsLimiter reports whether a function makes a client, or a copy, of the rest.Config that is its first argument.
func KeepsLimiter(s Symbol) bool {
	return s.Pkg == Rest && isOneOf(s.Name, "CopyConfig", "AddUserAgent") || MakesClient(s)
}

// MakesClient reports whether a function makes a client from the rest.Config that is its first argument.
func MakesClient(s Symbol) bool {
	return strings.HasPrefix(s.Name, "NewForConfig") || s == Symbol{managerClient, "New"}
}

// NeverLimits reports whether a function makes a rate limiter that lets every request through.
func NeverLimits(s Symbol) bool {
	return s == Symbol{ClientGo + "/util/flowcontrol", "NewFakeAlwaysRateLimiter"}
}

// RepeatsOnTimer reports whether a function runs its argument again and again, until it is stopped.
func RepeatsOnTimer(s Symbol) bool { return s.Pkg == wait && Serves(s) }

// IsTimer reports whether a channel from this function or field only delivers the time.
func IsTimer(s Symbol) bool {
	return s.Pkg == "time" && isOneOf(s.Short(), "Tick", "After", "C")
}

// AwaitsOthers reports whether a function blocks until another goroutine has done something.
func AwaitsOthers(s Symbol) bool {
	name := s.Short()
	return s.Pkg == "sync" && name == "Wait" || s.Pkg == wait && strings.HasPrefix(name, "Poll") || within(s.Pkg, ClientGo+"/util/workqueue") && name == "Get"
}

// IsOwnResource reports whether a pod mostly writes this kind, or this resource of a clientset, about itself.
// A review is created only to ask a question, and a request only to get credentials.
func IsOwnResource(name string, deletes bool) bool {
	kind := strings.TrimSuffix(name, "s")
	onlyAsks := strings.HasSuffix(kind, "Review") || isOneOf(kind, "TokenRequest", "CreateToken", "CertificateSigningRequest")
	return isOneOf(kind, "Lease", "Node", "Event", "CSINode") || kind == "Pod" && !deletes || onlyAsks
}

// NamesNode reports whether a flag or variable, in lower case and without separators, holds the name of the pod's node.
func NamesNode(name string) bool {
	return strings.HasSuffix(name, "nodename") || isOneOf(name, "node", "nodeid")
}

// NamesPod is NamesNode for what tells the pod from the other replicas.
func NamesPod(name string) bool {
	for _, suffix := range []string{"podname", "poduid", "podip", "hostname", "instanceid", "replicaid"} {
		if strings.HasSuffix(name, suffix) {
			return true
		}
	}
	return false
}

// TellsPodsApart reports whether a function gives the hostname or a UUID.
func TellsPodsApart(s Symbol) bool {
	return IsHostname(s.Pkg+"."+s.Name) || strings.HasSuffix(s.Pkg, "/uuid")
}

// DeclaresObjects reports whether a package has the types of objects in the cluster, or of their names.
func DeclaresObjects(pkg string) bool { return within(pkg, "k8s.io/api", apimachinery) }

// DryRun is the option with which the API server stores nothing.
const DryRun = "DryRunAll"

// EndsProcess reports whether a function exits.
func EndsProcess(s Symbol) bool { return s == Symbol{"os", "Exit"} || EffectOf(s) == Exits }

// IsSleep reports whether a function only lets time pass.
func IsSleep(s Symbol) bool { return s == Symbol{"time", "Sleep"} }

// StartsInGroup reports whether a method starts its argument as a goroutine of a group.
func StartsInGroup(s Symbol) bool {
	return s.Short() == "Go" && within(s.Pkg, "sync", "golang.org/x/sync")
}

// MayTellLeader reports whether a field or method of this name may say who leads.
func MayTellLeader(name string) bool {
	return strings.HasPrefix(name, "Load") || isOneOf(name, "IsLeader", "GetLeader", "HolderIdentity", "Elected")
}
