package manifest

import (
	"strings"
	"testing"
)

func deploymentWith(t *testing.T, spec, pod, container string) *Workload {
	t.Helper()
	text := "apiVersion: apps/v1\nkind: Deployment\nmetadata: {name: shop}\nspec: {" + spec +
		" selector: {matchLabels: {a: b}}, template: {spec: {" + pod + " containers: [{" + container + " name: shop, image: shop}]}}}\n"
	result := Read([]string{"-"}, strings.NewReader(text), Options{})
	if len(result.Bundles) != 1 || len(result.Bundles[0].Workloads) != 1 {
		t.Fatalf("%s: got %+v", text, result)
	}
	return result.Bundles[0].Workloads[0]
}

func TestKeepsReadyPod(t *testing.T) {
	for spec, want := range map[string]bool{
		"":             true,
		"replicas: 8,": true,
		"replicas: 2, strategy: {rollingUpdate: {maxUnavailable: 1}},": true,
		"replicas: 2, strategy: {rollingUpdate: {maxSurge: 0}},":       true,
		"replicas: 0,":                                                    false,
		"strategy: {type: Recreate},":                                     false,
		"strategy: {rollingUpdate: {maxUnavailable: 1}},":                 false,
		"strategy: {rollingUpdate: {maxSurge: 0}},":                       false,
		"replicas: 3, strategy: {rollingUpdate: {maxUnavailable: 100%}},": false,
		"strategy: {rollingUpdate: {maxUnavailable: $UNAVAILABLE}},":      false,
	} {
		if got := deploymentWith(t, spec, "", "").KeepsReadyPod; got != want {
			t.Errorf("%s: got %t", spec, got)
		}
	}
}

func TestProbe(t *testing.T) {
	for container, want := range map[string]Probe{
		"readinessProbe: {httpGet: {path: 'readyz?verbose', port: 81}},":                        {Port: 81, Path: "/readyz"},
		"ports: [{name: web, containerPort: 82}], readinessProbe: {httpGet: {port: web}},":      {Port: 82, Path: "/"},
		"readinessProbe: {tcpSocket: {port: 83}},":                                              {Port: 83},
		"ports: [{name: web, containerPort: 82}], readinessProbe: {tcpSocket: {port: absent}},": {},
	} {
		if got := deploymentWith(t, "", "", container).Containers[0].Readiness; got.Port != want.Port || got.Path != want.Path {
			t.Errorf("%s: got %+v", container, got)
		}
	}
}

func TestFilesOfAProbe(t *testing.T) {
	for command, want := range map[string]string{
		"stat, /a":                       "/a",
		"/bin/cat, /a, /b":               "/a /b",
		"sh, -c, '[ -f /a ] && cat /b'":  "/a /b",
		"sh, -c, 'test ! -f /a'":         "",
		"/bin/sh, -c, 'cat /a || ls /b'": "",
		"test, -f, /a, -o, -f, /b":       "",
		"/check, /a":                     "",
		"":                               "",
	} {
		probe := deploymentWith(t, "", "", "readinessProbe: {exec: {command: ["+command+"]}},").Containers[0].Readiness
		if got := strings.Join(probe.Files, " "); got != want {
			t.Errorf("%s: got %q", command, got)
		}
	}
}

func TestSharesNodes(t *testing.T) {
	const port = "ports: [{containerPort: 80}],"
	for _, c := range []struct {
		pod, container string
		want           bool
	}{
		{"", port, true},
		{"hostNetwork: true,", "", true},
		{"topologySpreadConstraints: [{whenUnsatisfiable: ScheduleAnyway}],", "", true},
		{"hostNetwork: true,", port, false},
		{"", "ports: [{hostPort: 80}],", false},
		{"affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{}]}},", "", false},
		{"topologySpreadConstraints: [{whenUnsatisfiable: DoNotSchedule}],", "", false},
	} {
		if got := deploymentWith(t, "", c.pod, c.container).SharesNodes; got != c.want {
			t.Errorf("%s %s: got %t", c.pod, c.container, got)
		}
	}
}
