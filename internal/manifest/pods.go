package manifest

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/lelint/lelint/internal/helm"
)

// This file reads how a workload's pods are placed, probed and replaced.

// A Probe is a container's readiness probe.
type Probe struct {
	Pos Position
	// Port is that of a request or a connection, or 0 if there is none or it is not known.
	Port int
	// Path is "" unless the probe is an HTTP request.
	Path string
	// ExcludesChecks is set if its query tells a manager to leave some out.
	ExcludesChecks bool
	// Files are those without which an exec probe is sure to fail.
	Files []string
}

// readProbe returns nil if the container has none.
func readProbe(container *node) *Probe {
	n := container.get("readinessProbe")
	if n.fields() == nil {
		return nil
	}
	probe := &Probe{Pos: n.keyPos, Files: neededFiles(n.get("exec", "command").texts())}
	if request := n.get("httpGet"); request != nil {
		target, query, _ := strings.Cut(request.get("path").str(), "?")
		probe.Path, probe.ExcludesChecks = "/"+strings.TrimPrefix(target, "/"), strings.Contains(query, "exclude=")
	}
	port := cmp.Or(n.get("httpGet", "port"), n.get("tcpSocket", "port"), n.get("grpc", "port")).str()
	for _, declared := range container.get("ports").items() {
		if port != "" && declared.get("name").str() == port {
			port = declared.get("containerPort").str()
		}
	}
	probe.Port, _ = strconv.Atoi(port) // a placeholder leaves it unknown
	return probe
}

// neededFiles returns the operands of a command, or of a shell's, that only looks for them.
func neededFiles(command []Text) (files []string) {
	var words []string
	for _, argument := range command {
		words = append(words, strings.Fields(argument.Value)...)
	}
	if len(words) > 2 && strings.HasSuffix(words[0], "sh") && words[1] == "-c" {
		words = words[2:]
	}
	if len(words) == 0 || !slices.Contains([]string{"cat", "ls", "stat", "test", "["}, path.Base(words[0])) {
		return nil
	}
	for _, word := range words[1:] {
		if strings.ContainsAny(word, "!|;") || word == "-o" {
			return nil
		}
		if path.IsAbs(word) {
			files = append(files, word)
		}
	}
	return files
}

// keepsReadyPod reports whether a rolling update is sure not to stop the last pod that is ready.
func keepsReadyPod(w *Workload, strategy *node) bool {
	typ, parameters := strategy.get("type").str(), strategy.get("rollingUpdate")
	isKnown := strategy.str() == "" && strategy.get(helm.Unknown) == nil && parameters.str() == "" && parameters.get(helm.Unknown) == nil
	if w.Kind != deploymentKind || !w.ReplicasKnown || !isKnown || typ != "" && typ != "RollingUpdate" {
		return false
	}
	text, isPercent := strings.CutSuffix(cmp.Or(parameters.get("maxUnavailable").str(), "25%"), "%")
	unavailable, err := strconv.Atoi(text)
	if isPercent {
		unavailable = unavailable * w.Replicas / 100
	}
	if !surges(parameters) { // the controller then lets one go
		unavailable = max(unavailable, 1)
	}
	return err == nil && unavailable < w.Replicas
}

// maySpread reports whether something may keep two pods of a workload off one node.
func maySpread(kind string, pod *node) bool {
	for _, container := range pod.get("containers").items() {
		for _, port := range container.get("ports").items() {
			if port.get("hostPort") != nil || pod.get("hostNetwork").str() == "true" {
				return true
			}
		}
	}
	affinity := pod.get("affinity")
	isStrict := func(constraint *node) bool { return constraint.get("whenUnsatisfiable").str() != "ScheduleAnyway" }
	return kind == "DaemonSet" || pod.get(helm.Unknown) != nil || affinity.str() != "" || affinity.get(helm.Unknown) != nil ||
		affinity.get("podAntiAffinity", "requiredDuringSchedulingIgnoredDuringExecution") != nil ||
		slices.ContainsFunc(pod.get("topologySpreadConstraints").items(), isStrict)
}
