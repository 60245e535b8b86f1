package manifest

import (
	"fmt"
	"strings"
	"testing"
)

func describeDenial(got found, b *Bundle, req Request) string {
	denial, denied := b.Denies(b.Workloads[0], req)
	if !denied {
		return ""
	}
	text := fmt.Sprintf("%v %s at %s", denial.Verbs, denial.Role, got.at(denial.Pos))
	if denial.Cause == ByName {
		text += " by name"
	}
	text += map[Cause]string{OtherNamespace: " in another namespace", Unbound: " unbound", MissingRole: " missing"}[denial.Cause]
	return text
}

func TestDenies(t *testing.T) {
	lease := func(fields string) string {
		return "- {apiGroups: [coordination.k8s.io], resources: [leases], " + fields + "}\n"
	}
	events := boundRole("events", eventRule)
	grantTo := func(subject string) string {
		return events + roleYAML("ClusterRole", "extra", leaseRule) + bindingYAML("", "ClusterRole", "extra", subject)
	}
	inOther := events + roleYAML("Role", "lock", leaseRule) + bindingYAML("other", "Role", "lock", runner)
	byName := boundRole("r", "- resourceNames: [lock]\n  apiGroups: ['*']\n  resources: [leases]\n  verbs: [get, update]\n"+lease("verbs: [create]"))
	aggregated := roleYAML("ClusterRole", "r", "aggregationRule: {clusterRoleSelectors: [{matchLabels: {to: r}}]}\n") + bindingYAML("", "ClusterRole", "r", runner)
	part := func(rules string) string {
		return "---\napiVersion: rbac.authorization.k8s.io/v1\nkind: ClusterRole\nmetadata:\n  labels: {to: r}\n  name: part\nrules:\n" + rules
	}
	const noRule = "[get create update] events at d/rbac.yaml: events"
	tests := []struct {
		name, rbac string
		more       files
		adjust     func(*Request)
		want       string
	}{
		{name: "granted", rbac: boundRole("r", leaseRule)},
		{name: "wildcards", rbac: boundRole("r", "- {apiGroups: ['*'], resources: ['*'], verbs: ['*']}\n")},
		{name: "split over roles", rbac: boundRole("a", lease("verbs: [get]")) + boundRole("b", lease("verbs: [create, update]"))},
		{name: "no rule", rbac: events, want: noRule},
		{name: "role named for election", rbac: events + boundRole("leader", eventRule), want: "[get create update] leader at d/rbac.yaml: leader"},
		{
			name: "missing verb", rbac: events + boundRole("r", "- verbs: [get, create]\n  apiGroups: [coordination.k8s.io]\n  resources: [leases]\n"),
			want: "[update] r at d/rbac.yaml: verbs: [get, create]",
		},
		{
			name: "wrong group", rbac: boundRole("r", "- apiGroups: ['']\n  resources: [leases]\n  verbs: ['*']\n"),
			want: "[get create update] r at d/rbac.yaml: apiGroups: ['']",
		},
		{name: "resourceNames match", rbac: byName},
		{name: "name unknown", rbac: byName, adjust: func(r *Request) { r.Name = "" }},
		{name: "name left out", rbac: byName, adjust: func(r *Request) { r.Name = "x" }, want: "[get update] r at d/rbac.yaml: resourceNames: [lock] by name"},
		{
			name: "create by name", rbac: boundRole("r", "- resourceNames: [lock]\n  apiGroups: ['*']\n  resources: ['*']\n  verbs: ['*']\n"),
			want: "[create] r at d/rbac.yaml: resourceNames: [lock] by name",
		},
		{name: "user", rbac: grantTo("{kind: User, name: 'system:serviceaccount:ops:runner'}")},
		{name: "namespace group", rbac: grantTo("{kind: Group, name: 'system:serviceaccounts:ops'}")},
		{name: "authenticated", rbac: grantTo("{kind: Group, name: 'system:authenticated'}")},
		{name: "placeholder namespace", rbac: grantTo("{kind: ServiceAccount, name: runner, namespace: REPLACE_ME}")},
		{name: "group of another namespace", rbac: grantTo("{kind: Group, name: 'system:serviceaccounts:x'}"), want: noRule},
		{name: "account of another namespace", rbac: grantTo("{kind: ServiceAccount, name: runner, namespace: x}"), want: noRule},
		{name: "bound in another namespace", rbac: inOther, want: "[get create update] lock at d/rbac.yaml: lock-binding in another namespace"},
		{name: "lock in that namespace", rbac: inOther, adjust: func(r *Request) { r.Namespace = "other" }},
		{name: "lock in any namespace", rbac: inOther, adjust: func(r *Request) { r.AnyNamespace = true }},
		{name: "no binding", rbac: roleYAML("Role", "r", eventRule)},
		{name: "role not in view", rbac: events + bindingYAML("", "ClusterRole", "platform", runner)},
		{name: "a built-in role that grants it", rbac: events + bindingYAML("", "ClusterRole", "edit", runner)},
		{name: "a built-in role that does not", rbac: events + bindingYAML("", "ClusterRole", "view", runner), want: noRule},
		{name: "unbound", rbac: events + roleYAML("Role", "leader", leaseRule), want: "[get create update] leader at d/rbac.yaml: leader unbound"},
		{name: "a Role that a folder lacks", rbac: events + bindingYAML("ops", "Role", "gone", runner)},
		{
			name: "a Role that a kustomization lacks", rbac: events + bindingYAML("ops", "Role", "gone", runner),
			more: files{"d/kustomization.yaml": "resources: [app.yaml, rbac.yaml]"}, want: "[get create update] gone at d/rbac.yaml: gone} missing",
		},
		{name: "the Lease is shipped", rbac: boundRole("r", lease("verbs: [get, update]")) + "---\n{apiVersion: coordination.k8s.io/v1, kind: Lease, metadata: {name: lock}}\n"},
		{name: "aggregated from a role that grants it", rbac: aggregated + part(leaseRule)},
		{name: "aggregated from one that does not", rbac: aggregated + part(eventRule), want: "[get create update] part at d/rbac.yaml: part"},
		{name: "aggregated from none in view", rbac: aggregated},
		{name: "aggregated", rbac: roleYAML("ClusterRole", "r", "aggregationRule: {}\n") + bindingYAML("", "ClusterRole", "r", runner)},
		{name: "templated sibling", rbac: events, more: files{"d/more.yaml": boundRole("{{ .Name }}", leaseRule)}},
		{name: "granted elsewhere", rbac: events, more: files{"z/rbac.yaml": boundRole("r", leaseRule)}},
		{name: "granted by another kustomization", rbac: events, more: files{"z/rbac.yaml": boundRole("r", leaseRule), "z/kustomization.yaml": "resources: [rbac.yaml]"}},
		{name: "granted only to a copy", rbac: events, more: files{"z/all.yaml": deployment + boundRole("r", leaseRule)}, want: noRule},
		{name: "variant relies on another", rbac: events, more: files{"d/z.yaml": deployment + boundRole("r", leaseRule)}},
		{
			name: "variants with their own roles", more: files{"d/app.yaml": deployment + events, "d/z.yaml": deployment + boundRole("events", leaseRule)},
			want: "[get create update] events at d/app.yaml: events",
		},
		{
			name: "service version", more: files{"d/app.yaml": serviceVersion},
			want: "[update] permissions at d/app.yaml: {apiGroups: [coordination.k8s.io], resources: [leases], verbs: [get]}",
		},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			got := discover(t, files{"d/app.yaml": deployment, "d/rbac.yaml": test.rbac}.with(test.more))
			equal(t, "warnings", got.Warnings, nil)
			req := leaseRequest()
			if test.adjust != nil {
				test.adjust(&req)
			}
			equal(t, "denial", describeDenial(got, got.Bundles[0], req), test.want)
		})
	}
}

func TestDeniesInScaffold(t *testing.T) {
	complete := scaffold(eventRule + leaseRule)
	narrowed := complete["config/default/kustomization.yaml"] +
		"- target: {kind: Role}\n  patch: |\n    - op: replace\n      path: /rules/1/verbs\n      value: [get]\n"
	tests := map[string]struct {
		files files
		want  string
	}{
		"unchanged":    {complete, ""},
		"rule removed": {scaffold(eventRule), "[get create update] demo-leader-election at config/rbac/election.yaml: leader-election"},
		"verb removed": {
			scaffold(eventRule + strings.Replace(leaseRule, ", update", "", 1)),
			"[update] demo-leader-election at config/rbac/election.yaml: {apiGroups: [coordination.k8s.io], resources: [leases], verbs: [get, create]}",
		},
		"verbs patched": {
			complete.with(files{"config/default/kustomization.yaml": narrowed}),
			"[create update] demo-leader-election at config/default/kustomization.yaml: value: [get]",
		},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			got := discover(t, test.files)
			b, _ := got.only(t)
			equal(t, "denial", describeDenial(got, b, leaseRequest()), test.want)
		})
	}
}
