package manifest

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/lelint/lelint/internal/helm"
)

func readWorkload(kind string, name *node, namespace string, spec *node) *Workload {
	pod := spec.get("template", "spec")
	w := &Workload{
		Kind:           kind,
		Name:           name.str(),
		Namespace:      namespace,
		Pos:            name.name().Pos,
		Replicas:       1,
		ReplicasKnown:  true,
		ReplicasPos:    name.name().Pos,
		Overlaps:       overlaps(kind, spec.get("strategy")),
		ServiceAccount: cmp.Or(pod.get("serviceAccountName").str(), pod.get("serviceAccount").str(), "default"),
	}
	if replicas := spec.get("replicas"); replicas != nil {
		count, err := strconv.ParseUint(replicas.value, 0, 31)
		w.ReplicasKnown, w.ReplicasPos = err == nil, replicas.pos
		if w.ReplicasKnown {
			w.Replicas = int(count)
		}
	}
	w.Recreates = spec.get("strategy", "type").str() == "Recreate"
	w.KeepsReadyPod = keepsReadyPod(w, spec.get("strategy"))
	w.SharesNodes, w.HostNetwork = !maySpread(kind, pod), pod.get("hostNetwork").str() == "true"
	for _, container := range pod.get("containers").items() {
		c := readContainer(container)
		c.Mounts = readMounts(container, pod.get("volumes"))
		w.Containers = append(w.Containers, c)
	}
	return w
}

// overlaps reports whether a strategy is sure to start a new pod before it stops the old one.
func overlaps(kind string, strategy *node) bool {
	typ := strategy.get("type").str()
	switch {
	case strategy.str() != "" || strategy.get(helm.Unknown) != nil:
		return false
	case kind == deploymentKind:
		return (typ == "" || typ == "RollingUpdate") && surges(strategy.get("rollingUpdate"))
	case kind == deploymentConfigKind:
		return (typ == "" || typ == "Rolling") && surges(strategy.get("rollingParams"))
	}
	return kind == rolloutKind && surges(strategy.get("canary"))
}

func surges(parameters *node) bool {
	maxSurge := cmp.Or(parameters.get("maxSurge").str(), "25%")
	surge, err := strconv.Atoi(strings.TrimSuffix(maxSurge, "%"))
	return err == nil && surge > 0
}

func readContainer(n *node) Container {
	c := Container{
		Name:    n.get("name").name(),
		Image:   n.get("image").text(),
		Command: words(n.get("command")),
		Args:    words(n.get("args")),
		EnvFrom: readEnvSources(n),

		Readiness: readProbe(n),
	}
	c.ArgsPos = cmp.Or(c.Name.Pos, n.pos)
	if list := cmp.Or(n.get("args"), n.get("command")); list != nil {
		c.ArgsPos = list.keyPos
	}
	// A part of a chart that is not known may be any field that is missing.
	if gap := n.get(helm.Unknown); gap != nil {
		c.EnvFrom = append(c.EnvFrom, EnvSource{})
		if n.get("args") == nil {
			c.Args = []Text{gap.text()}
		}
	}
	for _, variable := range n.get("env").items() {
		c.Env = append(c.Env, readEnvVar(variable))
	}
	return c
}

// words keeps a placeholder for the whole list, as in "args: ${ARGS}", as one
// word, so that it is not mistaken for no arguments.
func words(list *node) []Text {
	if list.str() != "" {
		return []Text{list.text()}
	}
	return list.texts()
}

func readEnvVar(n *node) EnvVar {
	name, from := n.get("name").text(), n.get("valueFrom")
	v := EnvVar{Name: name.Value, Value: n.get("value").text(), FieldPath: from.get("fieldRef", "fieldPath").str()}
	v.Value.Pos = cmp.Or(v.Value.Pos, name.Pos)
	v.Opaque = from != nil && v.FieldPath == ""
	ref := from.get("configMapKeyRef")
	v.ConfigMap, v.Key, v.Optional = ref.get("name").str(), ref.get("key").str(), ref.get("optional").str() == "true"
	return v
}
