package knowledge

// A CopiedName is a lock name that is published for others to copy.
type CopiedName struct {
	// Source says, for a message, where it is published.
	Source string
	// Project is the last element of the module path of that code itself, or "".
	Project string
}

// CopiedNames lists them by name. Kubebuilder makes those with a hash from the
// module path and the domain that its reader is told to type.
func CopiedNames() map[string]CopiedName {
	return map[string]CopiedName{
		DefaultManagerID: {Source: "controller-runtime before v0.5, for a manager without an ID"},

		"crossplane-leader-election-provider-template":       {"Crossplane's provider-template", "provider-template"},
		"crossplane-leader-election-provider-jet-template":   {"Crossplane's provider-jet-template", "provider-jet-template"},
		"crossplane-leader-election-upjet-provider-template": {"Crossplane's upjet-provider-template", "upjet-provider-template"},

		"ecaf1259.my.domain":               {"the Kubebuilder Book's quick start", "guestbook"},
		"4b13cc52.example.com":             {"the Kubebuilder Book's Getting Started", "memcached"},
		"80807133.tutorial.kubebuilder.io": {"the Kubebuilder Book's CronJob tutorial", "project"},
		"86f835c3.example.com":             {"the Operator SDK's Go tutorial", "memcached-operator"},
		"f1c5ece8.example.com":             {"OpenShift's Operator SDK tutorial", "memcached-operator"},
	}
}
