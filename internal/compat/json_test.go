package compat_test

import (
	"strings"
	"testing"
)

const settingNames = "enabled release_on_cancel id namespace lease_duration renew_deadline retry_period resource_lock"

func placeShape() shape { return shape{"file": "string", "line": "number"} }

func failoverShape() shape {
	return shape{"timings": "string", "released": "bool", "rollout": "string", "crash": "string", "outage": "string", "writes_per_day": "number",
		"seconds": "object", "seconds.*": "number"}
}

func TestFindingsJSON(t *testing.T) {
	var document any
	unpack(t, "kinds").lelint("-format json").decode(t, &document)

	s := shape{"findings": "array"}
	s.add("findings.[]", placeShape())
	s.add("findings.[]", shape{"rule": "string", "severity": "string", "message": "string", "column": "number", "fixable": "bool", "site": "object null"})
	s.add("findings.[].site", placeShape())
	s.check(t, document)

	expectValues(t, document, "findings.[].severity", "error", "warning", "note")
	expectValues(t, document, "findings.[].fixable", true, false)
	expectValues(t, document, "findings.[].site", nil)
	expectValues(t, document, "findings.[].file", "cmd/operator/main.go", "deploy/operator.yaml")
}

func TestAFindingIsAtTheThingToChange(t *testing.T) {
	var document any
	unpack(t, "shop").lelint("-format json -enable lockname").decode(t, &document)
	for field, want := range map[string]any{"file": "pruner/main.go", "line": 12.0, "column": 3.0, "site.file": "pruner/main.go", "site.line": 10.0} {
		expectValues(t, document, "findings.[]."+field, want)
	}
}

func TestExplainJSON(t *testing.T) {
	const (
		site       = "sites.[]"
		origin     = site + ".settings.*.[]"
		shutdown   = site + ".shutdown.[]"
		deployment = site + ".deployments.[]"
	)
	var document any
	unpack(t, "kinds").lelint("explain -format json").decode(t, &document)

	s := shape{"sites": "array"}
	s.add(site, shape{"module": "string", "program": "string null", "api": "string", "settings": "object", "can_elect": "bool", "failover": "object null", "shutdown": "array", "deployments": "array"})
	s.add(origin, shape{
		"kind": "string", "name": "string absent", "value": "string absent", "file": "string absent", "line": "number absent", "derived": "bool absent",
	})
	s.add(shutdown, shape{"call": "string", "context": "string", "awaited": "bool", "early_exit": "object null", "work_after": "object null", "exits": "bool"})
	s.add(deployment, shape{"workload": "string", "program": "string", "arguments": "string", "settings": "object", "failover": "object null"})
	for name := range strings.FieldsSeq(settingNames) {
		s[site+".settings."+name] = "array"
		s[deployment+".settings."+name] = "string null"
	}
	for _, path := range []string{site, shutdown, shutdown + ".early_exit", shutdown + ".work_after", deployment} {
		s.add(path, placeShape())
	}
	s.add(site+".failover", failoverShape())
	s.add(deployment+".failover", failoverShape())
	s.check(t, document)

	expectValues(t, document, site+".api", "manager", "client-go", "become", "csi", "controllercmd")
	expectValues(t, document, origin+".kind", "default", "const", "flag", "env", "config", "unknown")
	expectValues(t, document, origin+".name", "leader-elect", "LOCK_NAMESPACE")
	expectValues(t, document, origin+".value", "true", "false", "15s", "leases", "")
	expectValues(t, document, shutdown+".context", "signal", "no-signal", "unknown")
	expectValues(t, document, shutdown+".call", "Start", "RunOrDie")
	expectValues(t, document, deployment+".workload", "Deployment electing")
	expectValues(t, document, deployment+".settings.enabled", "true", "false")
	for _, path := range []string{site + ".failover", shutdown + ".early_exit", shutdown + ".work_after", deployment + ".failover", deployment + ".settings.namespace"} {
		expectValues(t, document, path, nil)
	}
}

func TestFailoverFiguresKeepTheirNotation(t *testing.T) {
	var document any
	unpack(t, "shop").lelint("explain -format json ./pruner").decode(t, &document)
	for field, want := range map[string]any{"timings": "15s/10s/2s", "released": true, "rollout": "4.4s", "crash": "23.8s", "outage": "8s", "writes_per_day": 43200.0} {
		expectValues(t, document, "sites.[].failover."+field, want)
	}
}

func TestEmptyListsAreNotNull(t *testing.T) {
	p := unpack(t, "shop")
	for list, args := range map[string]string{"findings": "-enable identity", "sites": "explain ./events"} {
		var document any
		p.lelint(args+" -format json").decode(t, &document)
		shape{list: "array"}.check(t, document)
	}
}

func TestUncheckedJSON(t *testing.T) {
	p := unpack(t, "shop")
	var clean, skipping any
	p.lelint("-format json").decode(t, &clean)
	shape{"unchecked": "array"}.check(t, clean)

	p.write(t, "deploy/operator.yaml", "apiVersion: apps/v1\nkind: Deployment\nspec: [\n")
	p.lelint("-format json").decode(t, &skipping)
	shape{"unchecked.[].file": "string", "unchecked.[].line": "number", "unchecked.[].reason": "string"}.check(t, skipping)
	expectValues(t, skipping, "unchecked.[].file", "deploy/operator.yaml")
}

func TestChartDeploymentJSON(t *testing.T) {
	const deployment = "sites.[].deployments.[]"
	p := unpack(t, "shop")
	p.write(t, "chart/Chart.yaml", "name: shop\nversion: 1.0.0\n")
	p.write(t, "chart/values.yaml", "electing: false\n")
	p.write(t, "chart/templates/operator.yaml", `{{- if .Values.electing }}
apiVersion: apps/v1
kind: Deployment
metadata: {name: shop}
spec:
  template:
    spec:
      containers:
        - name: operator
          image: ko://example.com/shop/operator
          args:
            - --leader-elect={{ .Values.electing }}
          envFrom: [{secretRef: {name: shop}}]
{{- end }}
`)
	var document any
	p.lelint("explain -format json").decode(t, &document)

	s := shape{}
	s.add(deployment, shape{"unknown": "object", "unknown.*": "string null", "helm_values": "object", "helm_values.*": "string null", "helm_set": "string absent"})
	s.check(t, document)
	for field, want := range map[string]any{"file": "chart/templates/operator.yaml", "helm_values.enabled": "electing", "helm_set": "electing=true", "unknown.enabled": nil} {
		expectValues(t, document, deployment+"."+field, want)
	}
}
