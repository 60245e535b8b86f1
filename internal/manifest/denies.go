package manifest

import (
	"cmp"
	"regexp"
	"slices"

	"github.com/lelint/lelint/internal/helm"
)

var electionRoleName = regexp.MustCompile(`(?i)leader|\belection|\blease|\block`)

// Denies reports whether the API server is sure to refuse part of the request
// to the workload's service account. Whatever is not in view may grant it.
func (b *Bundle) Denies(w *Workload, req Request) (Denial, bool) {
	req.Namespace = cmp.Or(req.Namespace, w.Namespace)
	if req.AnyNamespace || req.Namespace == helm.Namespace {
		req.Namespace = ""
	}
	if b.access.partial || !slices.ContainsFunc(b.access.bindings, func(bound *binding) bool { return bound.names(w) }) {
		return Denial{}, false
	}
	own, ownInView := b.access.boundRoles(b.access.bindings, w, req.Namespace)
	others, othersInView := b.rolesBoundElsewhere(w, req.Namespace)
	missing := missingVerbs(slices.Concat(own, others), req)
	if !ownInView || !othersInView || len(missing) == 0 {
		return Denial{}, false
	}
	req.Verbs = missing
	return b.access.explain(own, w, req)
}

// rolesBoundElsewhere leaves out files that define the workload again: those
// are applied instead of the bundle, not with it.
func (b *Bundle) rolesBoundElsewhere(w *Workload, namespace string) ([]*role, bool) {
	var all access
	for _, o := range b.elsewhere {
		if !o.defines(w.Name) {
			all.merge(o.access)
		}
	}
	// The bundle's own bindings count only with the bundle's own roles.
	bindings := slices.DeleteFunc(all.bindings, func(bound *binding) bool { return slices.Contains(b.access.bindings, bound) })
	all.roles = append(all.roles, b.access.roles...)
	return all.boundRoles(bindings, w, namespace)
}

// boundRoles returns the roles that the bindings give the workload in the
// namespace, and whether all their rules are in view.
func (a *access) boundRoles(bindings []*binding, w *Workload, namespace string) (roles []*role, inView bool) {
	inView = true
	for _, b := range bindings {
		if b.mayCover(w) && sameNamespace(b.namespace, namespace) {
			found := a.rolesOf(b)
			inView = inView && len(found) > 0 && !slices.ContainsFunc(found, func(r *role) bool { return r.open })
			roles = append(roles, found...)
		}
	}
	return roles, inView
}

func missingVerbs(roles []*role, req Request) []string {
	return slices.DeleteFunc(slices.Clone(req.Verbs), func(verb string) bool {
		_, granted := findRule(roles, func(r rule) bool { return r.allows(req, verb) && r.allowsName(req, verb) })
		return granted
	})
}

// findRule returns a Denial that points at the first rule to match.
func findRule(roles []*role, match func(rule) bool) (Denial, bool) {
	for _, r := range roles {
		if i := slices.IndexFunc(r.rules, match); i >= 0 {
			return Denial{Pos: r.rules[i].pos, Role: r.name}, true
		}
	}
	return Denial{}, false
}

// explain finds the place to edit so that the bound roles grant req.Verbs.
func (a *access) explain(bound []*role, w *Workload, req Request) (Denial, bool) {
	slices.SortStableFunc(bound, byLikelihood)
	denial, found := findRule(bound, func(r rule) bool {
		return slices.ContainsFunc(req.Verbs, func(verb string) bool { return r.allows(req, verb) })
	})
	denial.ByName = found
	if !found {
		denial, found = a.misplacedBinding(w, req)
	}
	if !found {
		denial, found = findRule(bound, func(r rule) bool { return r.mentions(req.Resource) && covers(r.groups, req.Group) })
	}
	if !found {
		denial, found = findRule(bound, func(r rule) bool { return r.mentions(req.Resource) })
	}
	if !found {
		denial, found = a.likeliestRole(bound, w)
	}
	denial.Verbs = req.Verbs
	return denial, found
}

func (a *access) misplacedBinding(w *Workload, req Request) (Denial, bool) {
	for _, b := range a.bindings {
		if b.names(w) && !sameNamespace(b.namespace, req.Namespace) && len(missingVerbs(a.rolesOf(b), req)) == 0 {
			return Denial{Pos: b.pos, Role: b.roleName, OtherNamespace: true}, true
		}
	}
	return Denial{}, false
}

// likeliestRole falls back on the account's roles in other namespaces.
func (a *access) likeliestRole(bound []*role, w *Workload) (Denial, bool) {
	if len(bound) == 0 {
		bound, _ = a.boundRoles(a.bindings, w, "")
	}
	if len(bound) == 0 {
		return Denial{}, false
	}
	likeliest := slices.MinFunc(bound, byLikelihood)
	return Denial{Pos: likeliest.pos, Role: likeliest.name}, true
}

// byLikelihood puts first the roles where a lock's rule belongs: those named
// for election, then those of one namespace.
func byLikelihood(a, b *role) int {
	rank := func(r *role) int {
		switch {
		case electionRoleName.MatchString(r.name):
			return 0
		case r.kind == roleKind:
			return 1
		}
		return 2
	}
	return cmp.Compare(rank(a), rank(b))
}
