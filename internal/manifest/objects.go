package manifest

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/lelint/lelint/internal/helm"
)

const (
	deploymentKind         = "Deployment"
	rolloutKind            = "Rollout"
	deploymentConfigKind   = "DeploymentConfig"
	serviceVersionKind     = "ClusterServiceVersion"
	roleKind               = "Role"
	clusterRoleKind        = "ClusterRole"
	roleBindingKind        = "RoleBinding"
	clusterRoleBindingKind = "ClusterRoleBinding"
)

var (
	namespaceName   = regexp.MustCompile(`^[a-z0-9]([-a-z0-9]*[a-z0-9])?$`)
	placeholderText = regexp.MustCompile(`[${<%]|__|[A-Z]{2}[A-Z_]{2}`)
)

// workloadKinds are the kinds of object that can define a Workload.
func workloadKinds() []string {
	return []string{deploymentKind, "StatefulSet", "DaemonSet", "ReplicaSet", rolloutKind, deploymentConfigKind, serviceVersionKind}
}

func accessKinds() []string {
	return []string{roleKind, clusterRoleKind, roleBindingKind, clusterRoleBindingKind}
}

func manifestKinds() []string { return append(workloadKinds(), accessKinds()...) }

// objects is what one file or one kustomize build defines.
type objects struct {
	path      string
	workloads []*Workload
	fragments []*Workload // too incomplete to be applied: patches
	access    access
	packaged  bool // by a ClusterServiceVersion
}

func readObjects(path string, docs []*node) *objects {
	o, installs := &objects{path: path}, false
	for _, doc := range flatten(docs) {
		kind := doc.get("kind").str()
		group, _, _ := strings.Cut(doc.get("apiVersion").str(), "/")
		switch {
		case group == "operators.coreos.com" && kind == serviceVersionKind:
			o.addServiceVersion(doc)
		case isWorkload(group, kind):
			o.addWorkload(readWorkload(kind, doc.get("metadata", "name"), namespaceOf(doc.get("metadata")), doc.get("spec")), doc.get("spec", "selector") != nil)
		case group == "rbac.authorization.k8s.io" || group == "authorization.openshift.io":
			o.access.add(kind, doc)
		case group == "v1" && (kind == configMapKind || kind == endpointsKind), group == "coordination.k8s.io" && kind == leaseKind:
			o.access.shipped = append(o.access.shipped, shipped{kind, doc.get("metadata", "name").str(), namespaceOf(doc.get("metadata")), doc.get("data")})
		}
		installs = installs || kind == definitionKind || kind == "Namespace"
	}
	for _, w := range o.workloads {
		w.IsInInstaller = o.packaged || installs && len(o.access.bindings) > 0
	}
	return o
}

// isWorkload takes "v1" for the core group.
func isWorkload(group, kind string) bool {
	switch kind {
	case rolloutKind:
		return group == "argoproj.io"
	case deploymentConfigKind:
		return group == "apps.openshift.io" || group == "v1"
	}
	return (group == "apps" || group == "extensions") && slices.Contains(workloadKinds(), kind)
}

// flatten replaces each List by its items.
func flatten(docs []*node) []*node {
	var flat []*node
	for _, doc := range docs {
		if strings.HasSuffix(doc.get("kind").str(), "List") && (doc.get("items") != nil || doc.get("metadata", "name") == nil) {
			flat = append(flat, flatten(doc.get("items").items())...)
		} else {
			flat = append(flat, doc)
		}
	}
	return flat
}

func (o *objects) addWorkload(w *Workload, hasSelector bool) {
	// An abridged manifest has no selector either, but says how to run.
	likePatch := strings.Contains(filepath.Base(filepath.Dir(w.Pos.File))+"/"+filepath.Base(w.Pos.File), "patch") ||
		w.ReplicasPos == w.Pos && !slices.ContainsFunc(w.Containers, func(c Container) bool { return len(c.Command)+len(c.Args) > 0 })
	lacksImage := slices.ContainsFunc(w.Containers, func(c Container) bool { return c.Image.Pos == Position{} })
	switch {
	case w.Name == "":
	case !hasSelector && likePatch || lacksImage || len(w.Containers) == 0:
		o.fragments = append(o.fragments, w)
	default:
		o.workloads = append(o.workloads, w)
	}
}

func (o *objects) addServiceVersion(doc *node) {
	o.packaged = true
	install := doc.get("spec", "install", "spec")
	for _, d := range install.get("deployments").items() {
		o.addWorkload(readWorkload(deploymentKind, d.get("name"), namespaceOf(doc.get("metadata")), d.get("spec")), true)
	}
	o.access.addPermissions(install.get("permissions"), roleKind)
	o.access.addPermissions(install.get("clusterPermissions"), clusterRoleKind)
}

func (o *objects) defines(workloadName string) bool {
	return slices.ContainsFunc(o.workloads, func(w *Workload) bool { return w.Name == workloadName })
}

// namespaceOf returns the namespace field of n, or "" if an installer fills it in.
func namespaceOf(n *node) string {
	return knownNamespace(n.get("namespace").str())
}

func knownNamespace(name string) string {
	if name == "placeholder" || name == helm.Namespace || !namespaceName.MatchString(name) {
		return ""
	}
	return name
}

// isPlaceholder recognises ${NAME}, {{ .Name }}, <name>, REPLACE_NAME and the like.
func isPlaceholder(value string) bool {
	isPlain := !strings.ContainsAny(value, "${<%_") && strings.ToLower(value) == value // as nearly all are, which spares the search
	return !isPlain && placeholderText.MatchString(value)
}
