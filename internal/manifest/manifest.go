// Package manifest reads workloads, roles and bindings from Kubernetes YAML.
//
// Every value carries the position of the source text that a person must edit
// to change it, even when kustomize or Helm made the object from several files.
//
// [Discover] finds what a repository ships, and [Read] takes what the user names. Both
// return [Bundle]s: the objects that are applied together, from a kustomization, one
// rendering of a chart or a folder. Input that cannot be read becomes a [Problem], and hides no other.
// Reading never uses the network and never runs another program.
package manifest

import (
	"slices"
	"strings"

	"github.com/lelint/lelint/internal/helm"
)

// Stdin is the file name of positions in standard input.
const Stdin = "<stdin>"

// Position is a place in a source file. Line and Column start at 1, and are 0
// for a Problem that concerns a whole file.
type Position struct {
	File         string // absolute, or Stdin
	Line, Column int
}

// Text is a scalar and the place where it is written.
type Text struct {
	Value string
	Pos   Position
	// HelmValue names the value of a chart that supplies its end, or that decides whether it is there.
	HelmValue string
	// ValuePos is where a values file gives that end, or zero.
	ValuePos Position
}

// Problem is input that was not read.
type Problem struct {
	Pos   Position
	Cause string
}

// Result is what Discover or Read found.
type Result struct {
	Bundles   []*Bundle
	Files     int       // files that define the workloads, roles and bindings of Bundles
	Templates int       // Go template files outside charts that were skipped
	Warnings  []Problem // discovered input that was skipped
	Errors    []Problem // input that the user named and that could not be read

	sources map[string]*source
}

// Bundle is a set of objects that are applied together.
type Bundle struct {
	Source    string // the kustomization file, plain file, directory or chart, or Stdin
	Workloads []*Workload
	IsChart   bool
	// IsSpare is set for kubebuilder's folder manager where the kustomization that is meant to deploy it does not.
	IsSpare bool
	// Variant is nil unless a chart was rendered with other values than its defaults or the user's.
	Variant *Variant

	// isWhole is set for a kustomization or a chart, which is applied as one.
	isWhole bool
	access  access
	// elsewhere holds the repository's other manifests, which may be applied too.
	elsewhere []*objects
}

// IsBuilt reports whether the bundle comes from a kustomization or a chart.
func (b *Bundle) IsBuilt() bool { return b.isWhole }

// Variant says which values a chart was given: a file of its own, or single ones.
type Variant struct {
	ValuesFile string
	Set        []helm.Assignment
}

func (v *Variant) String() string {
	if v.ValuesFile != "" {
		return v.ValuesFile
	}
	texts := make([]string, len(v.Set))
	for i, a := range v.Set {
		texts[i] = a.String()
	}
	return strings.Join(texts, ", ")
}

// extends reports whether the variant sets all the values of another.
func (v *Variant) extends(other *Variant) bool {
	for _, a := range other.Set {
		if !slices.ContainsFunc(v.Set, func(own helm.Assignment) bool { return own.String() == a.String() }) {
			return false
		}
	}
	return other.ValuesFile == v.ValuesFile
}

// Workload is a controller of long-running pods.
type Workload struct {
	Kind      string // Deployment (in a ClusterServiceVersion too), StatefulSet, DaemonSet, ReplicaSet, Rollout or DeploymentConfig
	Name      string
	Namespace string   // "" when it is not stated, or is a placeholder
	Pos       Position // of the name

	Replicas      int      // 1 when not stated
	ReplicasKnown bool     // false for a placeholder
	ReplicasPos   Position // Pos when not stated

	Overlaps       bool        // a rollout runs an old and a new pod at once
	ServiceAccount string      // "default" when not stated
	Containers     []Container // without init containers

	// Recreates is set if an update stops all the old pods before it starts a new one.
	Recreates bool
	// KeepsReadyPod is set if a rolling update stops the last ready pod only once a new one is ready.
	KeepsReadyPod bool
	// SharesNodes is set if nothing keeps two of its pods off one node.
	SharesNodes bool
	HostNetwork bool

	// IsInInstaller is set in a file that installs a whole operator, and so is mostly generated, or that says it is.
	IsInInstaller bool
}

// Container is one container of a Workload.
type Container struct {
	Name, Image   Text
	Command, Args []Text
	ArgsPos       Position // the args key, else the command key, else the name
	Env           []EnvVar
	EnvFrom       []EnvSource
	Mounts        []Mount
	Readiness     *Probe // nil if it has none
}

// EnvVar is an environment variable of a Container.
type EnvVar struct {
	Name      string
	Value     Text   // Pos is that of the name when there is no literal value
	FieldPath string // of a downward API reference, such as metadata.namespace
	Opaque    bool   // the value comes from a Secret, a ConfigMap or the like
	// ConfigMap and Key say which, if it is a ConfigMap. With Optional, the key may be missing.
	ConfigMap, Key string
	Optional       bool
}

// Options adjusts Discover and Read.
type Options struct {
	// Root is the repository's folder. Nothing outside it is read, but for what the user names.
	Root string
	// HelmValues and HelmSet, as for helm's --values and --set, replace the variants of each chart.
	HelmValues, HelmSet []string
	// Runs, if not nil, reports whether a bundle surely runs a program that matters, and whether it may. It spares work on other charts.
	Runs func(*Bundle) (surely, maybe bool)
	// Skip reports whether to leave out a file or directory, by absolute path.
	Skip func(path string) bool
	// Exhaustive turns off the shortcuts, which must never change the bundles.
	Exhaustive bool
}
