package knowledge

import (
	"strconv"
	"strings"
)

// A BuiltInRole is a role that every cluster, or every OpenShift cluster, has.
type BuiltInRole struct {
	// Verbs are those of LockVerbs that it grants on any Lease, and NamedVerbs those on the one called Name.
	Verbs, NamedVerbs []string
	Name              string
	// ReadsOthers is set if it may get ConfigMaps or Endpoints, and WritesOthers if it may also write them.
	ReadsOthers, WritesOthers bool
}

// BuiltInRoles lists those of Kubernetes, by name. e2e/libraries holds them against its source.
func BuiltInRoles() map[string]BuiltInRole {
	all := BuiltInRole{Verbs: LockVerbs(), ReadsOthers: true, WritesOthers: true}
	own := func(name string) BuiltInRole {
		return BuiltInRole{Verbs: []string{"create"}, NamedVerbs: []string{"get", "update"}, Name: name, ReadsOthers: true, WritesOthers: true}
	}
	return map[string]BuiltInRole{
		"cluster-admin": all, "admin": all, "edit": all,
		"view":                           {ReadsOthers: true},
		"system:kube-scheduler":          own("kube-scheduler"),
		"system:kube-controller-manager": own("kube-controller-manager"),

		// Storage drivers borrow the roles of the controllers whose work they share.
		"system:controller:attachdetach-controller":  {},
		"system:controller:endpoint-controller":      {ReadsOthers: true, WritesOthers: true},
		"system:controller:expand-controller":        {ReadsOthers: true},
		"system:controller:persistent-volume-binder": {ReadsOthers: true, WritesOthers: true},

		"extension-apiserver-authentication-reader": {ReadsOthers: true},
		"system:auth-delegator":                     {},
		"system:basic-user":                         {},
		"system:discovery":                          {},
		"system:monitoring":                         {},
		"system:persistent-volume-provisioner":      {},
		"system:public-info-viewer":                 {},
		"system:service-account-issuer-discovery":   {},
		"system:volume-scheduler":                   {},
	}
}

// BuiltInRoleNamed returns one of BuiltInRoles, or a role of OpenShift that only lets a pod use a security context.
func BuiltInRoleNamed(name string) (BuiltInRole, bool) {
	role, known := BuiltInRoles()[name]
	return role, known || strings.HasPrefix(name, "system:openshift:scc:")
}

// IsControlPlaneLock reports whether a part of every cluster holds the lock of this name.
func IsControlPlaneLock(name string) bool {
	return name == "kube-scheduler" || name == "kube-controller-manager"
}

// The flags that all the standard CSI sidecars have.
const (
	SidecarElectFlag     = "leader-election"
	SidecarNamespaceFlag = "leader-election-namespace"
	// SidecarLockFlag chose the kind of lock in old releases.
	SidecarLockFlag = "leader-election-type"
)

// IsSidecarWithLease reports whether an image, by the last part of its name and its tag, is a standard
// CSI sidecar that elects on a Lease. A tag that is no version is taken for a current one.
func IsSidecarWithLease(name, tag string) bool {
	firstMajor, known := map[string]int{
		"csi-provisioner": 2, "csi-attacher": 2, "csi-snapshotter": 2, "snapshot-controller": 2,
		"csi-resizer": 0, "csi-external-health-monitor-controller": 0,
	}[name]
	text, _, _ := strings.Cut(strings.TrimPrefix(tag, "v"), ".")
	major, err := strconv.Atoi(text)
	return known && (err != nil || major >= firstMajor)
}
