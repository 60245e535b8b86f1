package manifest

import (
	"cmp"
	"slices"
	"strings"

	"github.com/lelint/lelint/internal/helm"
	"github.com/lelint/lelint/internal/knowledge"
)

// access is a set of roles and bindings. An empty namespace in it is one that
// is not known, and matches any.
type access struct {
	roles    []*role
	bindings []*binding
	shipped  []shipped
	partial  bool // a file that may hold more of them could not be read
}

type role struct {
	kind, name, namespace string
	pos                   Position
	rules                 []rule
	open                  bool // it has rules that are not in view
	// labels are its own, and selectors hold those of the roles that are aggregated into it.
	labels    *node
	selectors []*node
}

type rule struct {
	groups, resources, names, verbs []Text
	pos                             Position
}

type binding struct {
	namespace          string // "" for a ClusterRoleBinding too
	pos, rolePos       Position
	roleKind, roleName string
	role               *role // set where the binding does not refer to it by name
	subjects           []subject
}

// subject is a service account, or with no name all those of a namespace.
type subject struct{ name, namespace string }

func (a *access) add(kind string, doc *node) {
	name, namespace := doc.get("metadata", "name").name(), namespaceOf(doc.get("metadata"))
	if kind == clusterRoleKind || kind == clusterRoleBindingKind {
		namespace = ""
	}
	switch kind {
	case roleKind, clusterRoleKind:
		r := readRole(kind, name, doc)
		r.namespace = namespace
		a.roles = append(a.roles, r)
	case roleBindingKind, clusterRoleBindingKind:
		b := &binding{
			namespace: namespace,
			pos:       name.Pos,
			rolePos:   cmp.Or(doc.get("roleRef", "name").name().Pos, name.Pos),
			roleKind:  doc.get("roleRef", "kind").str(),
			roleName:  doc.get("roleRef", "name").str(),
		}
		for _, item := range doc.get("subjects").items() {
			if item.value != "" { // a placeholder
				b.subjects = append(b.subjects, subject{name: item.value})
			} else if s, ok := readSubject(item); ok {
				b.subjects = append(b.subjects, s)
			}
		}
		a.bindings = append(a.bindings, b)
	}
}

// addPermissions adds what OLM makes of a ClusterServiceVersion's permissions.
// It copies them to every namespace that the operator watches, so none is set.
func (a *access) addPermissions(list *node, kind string) {
	for _, permission := range list.items() {
		if account := permission.get("serviceAccountName"); account != nil {
			pos := cmp.Or(permission.get("rules"), account).keyPos
			r := readRole(kind, Text{Value: list.key, Pos: pos}, permission)
			a.bindings = append(a.bindings, &binding{pos: pos, role: r, subjects: []subject{{name: account.value}}})
		}
	}
}

func (a *access) merge(other access) {
	a.roles = append(a.roles, other.roles...)
	a.bindings = append(a.bindings, other.bindings...)
	a.shipped = append(a.shipped, other.shipped...)
	a.partial = a.partial || other.partial
}

func readRole(kind string, name Text, n *node) *role {
	r := &role{kind: kind, name: name.Value, pos: name.Pos}
	for _, selector := range n.get("aggregationRule", "clusterRoleSelectors").items() {
		r.selectors, r.open = append(r.selectors, selector.get("matchLabels")), r.open || len(selector.fields()) != 1 || selector.get("matchLabels") == nil
	}
	r.labels = n.get("metadata", "labels")
	r.open = r.open || n.get("aggregationRule") != nil && len(r.selectors) == 0 || n.get("rules").str() != "" || n.get(helm.Unknown) != nil
	for _, item := range n.get("rules").items() {
		r.open = r.open || item.value != ""
		pos := item.pos
		for _, field := range item.fieldsLike("verbs", "resourceNames") {
			if field.keyPos.File != item.pos.File {
				pos = field.keyPos // a patch overrides what the rule says
			}
		}
		r.rules = append(r.rules, rule{
			groups:    words(item.get("apiGroups")),
			resources: words(item.get("resources")),
			names:     words(item.get("resourceNames")),
			verbs:     words(item.get("verbs")),
			pos:       pos,
		})
	}
	return r
}

// readSubject reports false for a subject that no service account can be.
func readSubject(n *node) (subject, bool) {
	name := n.get("name").str()
	switch n.get("kind").str() {
	case "ServiceAccount":
		return subject{name: name, namespace: namespaceOf(n)}, name != ""
	case "User":
		account, ok := strings.CutPrefix(name, "system:serviceaccount:")
		namespace, account, _ := strings.Cut(account, ":")
		return subject{name: account, namespace: knownNamespace(namespace)}, ok && account != ""
	case "Group":
		if namespace, ok := strings.CutPrefix(name, "system:serviceaccounts:"); ok {
			return subject{namespace: knownNamespace(namespace)}, true
		}
		return subject{}, name == "system:serviceaccounts" || name == "system:authenticated"
	}
	return subject{}, false
}

func sameNamespace(a, b string) bool { return a == "" || b == "" || a == b }

// names reports whether the binding is written for the workload's account.
func (b *binding) names(w *Workload) bool {
	return slices.ContainsFunc(b.subjects, func(s subject) bool {
		return s.name == w.ServiceAccount && sameNamespace(s.namespace, w.Namespace)
	})
}

// mayCover is like names, but also counts groups and placeholders.
func (b *binding) mayCover(w *Workload) bool {
	return slices.ContainsFunc(b.subjects, func(s subject) bool {
		return sameNamespace(s.namespace, w.Namespace) &&
			(s.name == "" || s.name == w.ServiceAccount || isPlaceholder(s.name) || isPlaceholder(w.ServiceAccount))
	})
}

// rolesOf returns every role that the binding may refer to.
func (a *access) rolesOf(b *binding) []*role {
	if b.role != nil {
		return []*role{b.role}
	}
	var found []*role
	for _, r := range a.roles {
		if r.name == b.roleName && r.kind == cmp.Or(b.roleKind, r.kind) && sameNamespace(r.namespace, b.namespace) {
			found = append(found, r)
		}
	}
	if len(found) > 0 {
		return found
	}
	if builtIn, known := knowledge.BuiltInRoleNamed(b.roleName); known {
		return []*role{newBuiltInRole(b.roleName, builtIn)}
	}
	return nil
}

func newBuiltInRole(name string, builtIn knowledge.BuiltInRole) *role {
	texts := func(values ...string) (texts []Text) {
		for _, value := range values {
			texts = append(texts, Text{Value: value})
		}
		return texts
	}
	others := rule{groups: texts(""), resources: texts("configmaps", "endpoints")}
	if builtIn.WritesOthers {
		others.verbs = texts("*")
	} else if builtIn.ReadsOthers {
		others.verbs = texts("get")
	}
	return &role{kind: clusterRoleKind, name: name, rules: []rule{
		{groups: texts("*"), resources: texts("leases"), verbs: texts(builtIn.Verbs...)},
		{groups: texts("*"), resources: texts("leases"), verbs: texts(builtIn.NamedVerbs...), names: texts(builtIn.Name)},
		others,
	}}
}

// aggregatedInto returns the roles in view whose rules the cluster copies into one, directly or through others.
func (a *access) aggregatedInto(whole *role) []*role {
	family := []*role{whole}
	for i := 0; i < len(family); i++ {
		for _, r := range a.roles {
			if r.kind == clusterRoleKind && !slices.Contains(family, r) && slices.ContainsFunc(family[i].selectors, r.hasLabels) {
				family = append(family, r)
			}
		}
	}
	return family[1:]
}

func (r *role) hasLabels(wanted *node) bool {
	mayHaveMore := r.labels.str() != "" || r.labels.get(helm.Unknown) != nil
	return mayHaveMore || !slices.ContainsFunc(wanted.fields(), func(label *node) bool { return r.labels.get(label.key).str() != label.value })
}

// allows reports whether the rule grants the verb, its resourceNames aside.
func (r rule) allows(req Request, verb string) bool {
	return covers(r.groups, req.Group) && covers(r.resources, req.Resource) && covers(r.verbs, verb)
}

// allowsName applies resourceNames. A create request has no name yet when it
// is authorized, so it never matches them.
func (r rule) allowsName(req Request, verb string) bool {
	return len(r.names) == 0 || verb != "create" && (req.Name == "" || slices.ContainsFunc(r.names, func(name Text) bool {
		return name.Value == req.Name || isPlaceholder(name.Value)
	}))
}

func (r rule) namesObject(name string) bool {
	return slices.ContainsFunc(r.names, func(t Text) bool { return t.Value == name && name != "" })
}

func (r rule) mentions(resource string) bool {
	return slices.ContainsFunc(r.resources, func(t Text) bool { return t.Value == resource })
}

func covers(list []Text, value string) bool {
	return slices.ContainsFunc(list, func(t Text) bool {
		return t.Value == value || t.Value == "*" || isPlaceholder(t.Value)
	})
}
