package manifest

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"

	"github.com/lelint/lelint/internal/helm"
)

var electionRoleName = regexp.MustCompile(`(?i)leader|\belection|\blease|\block`)

// Request is an access to the API server that a Workload needs.
type Request struct {
	Group, Resource string
	Name            string // "" when unknown: any resourceNames may match
	Namespace       string // "" for the workload's own
	AnyNamespace    bool   // the namespace is unknown: a binding in any counts
	Verbs           []string
}

// Denial says which part of a Request is not granted, and where to grant it.
type Denial struct {
	Verbs []string // those not granted, in the order of the Request
	Cause Cause
	Pos   Position // the thing to change
	Role  string   // the name of the role that is at Pos, or that the binding there refers to

	// IsMeant is set if the rule at Pos is written for this very lock.
	IsMeant bool
	// IsAggregated is set if a role that is installed apart could still add the rights.
	IsAggregated bool
	// Doubt says, where a Request is not denied, why it is not sure to be granted either.
	Doubt string
}

// A Cause says what is wrong at the Pos of a Denial.
type Cause int

// The causes.
const (
	NoRule         Cause = iota // the rule or the role there lacks the verbs
	ByName                      // the rule would grant some of them but for its resourceNames
	OtherNamespace              // the binding would do, in the namespace of the Request
	Unbound                     // the role would do, if it were bound to the account
	MissingRole                 // the binding refers to a role that does not exist
	BuiltInRole                 // the binding refers to one of the cluster's roles, as do all the others of the account
)

// Denies reports whether the API server is sure to refuse part of the request
// to the workload's service account. Whatever is not in view may grant it.
func (b *Bundle) Denies(w *Workload, req Request) (Denial, bool) {
	req.Namespace = cmp.Or(req.Namespace, w.Namespace)
	if req.AnyNamespace || req.Namespace == helm.Namespace {
		req.Namespace = ""
	}
	if b.access.ships(req) {
		req.Verbs = slices.DeleteFunc(slices.Clone(req.Verbs), func(verb string) bool { return verb == "create" })
	}
	own, elsewhere := b.access.grantTo(w, b.access.bindings, req.Namespace), b.grantedElsewhere(w, req.Namespace)
	if req.Verbs = missingVerbs(slices.Concat(own.roles, elsewhere.roles), req); len(req.Verbs) == 0 {
		return Denial{}, false
	}
	if doubt := b.doubt(w, own, elsewhere); doubt != "" {
		return Denial{Verbs: req.Verbs, Doubt: doubt}, false
	}
	denial, found := b.access.explain(own, w, req)
	if i := slices.IndexFunc(b.access.bindings, func(bound *binding) bool { return bound.names(w) }); !found && b.isWhole && len(own.roles) > 0 {
		denial, found = Denial{Cause: BuiltInRole, Pos: b.access.bindings[i].pos, Role: b.access.bindings[i].roleName}, true
	}
	denial.Verbs, denial.IsAggregated = req.Verbs, own.isAggregated || elsewhere.isAggregated
	if !found {
		denial.Doubt = fmt.Sprintf("no role of its service account %q is among the manifests", w.ServiceAccount)
	}
	return denial, found
}

// doubt says what may grant rights that the roles in view lack, or "".
func (b *Bundle) doubt(w *Workload, own, elsewhere grant) string {
	switch {
	case b.access.partial:
		return "some of the roles and bindings could not be read"
	case !slices.ContainsFunc(b.access.bindings, func(bound *binding) bool { return bound.names(w) }):
		return fmt.Sprintf("no binding for its service account %q is installed with it", w.ServiceAccount)
	case own.isOpen || elsewhere.isOpen:
		return "one of its roles has rules that are not in view"
	}
	// A kustomization or a chart brings its own Roles. A ClusterRole may be the cluster's.
	for _, bound := range slices.Concat(own.dangling, elsewhere.dangling) {
		if !b.isWhole || bound.roleKind != roleKind || !slices.Contains(own.dangling, bound) || isPlaceholder(bound.roleName) || b.definesElsewhere(bound) {
			return fmt.Sprintf("its role %q is not installed with it", bound.roleName)
		}
	}
	return ""
}

func (b *Bundle) definesElsewhere(bound *binding) bool {
	return slices.ContainsFunc(b.elsewhere, func(o *objects) bool {
		return slices.ContainsFunc(o.access.rolesOf(bound), func(r *role) bool {
			return !slices.ContainsFunc(b.access.roles, func(own *role) bool { return own.pos == r.pos }) // it may have been renamed
		})
	})
}

// grantedElsewhere leaves out files that define the workload again: those
// are applied instead of the bundle, not with it.
func (b *Bundle) grantedElsewhere(w *Workload, namespace string) grant {
	var all access
	for _, o := range b.elsewhere {
		if !o.defines(w.Name) {
			all.merge(o.access)
		}
	}
	// The bundle's own bindings count only with the bundle's own roles.
	bindings := slices.DeleteFunc(all.bindings, func(bound *binding) bool {
		return slices.ContainsFunc(b.access.bindings, func(own *binding) bool { return own.pos == bound.pos })
	})
	all.roles = append(all.roles, b.access.roles...)
	return all.grantTo(w, bindings, namespace)
}

// A grant is what some bindings give a workload.
type grant struct {
	roles []*role
	// dangling holds the bindings whose role is not in view.
	dangling []*binding
	// isOpen is set if a role has rules that are not in view.
	isOpen, isAggregated bool
}

func (a *access) grantTo(w *Workload, bindings []*binding, namespace string) (g grant) {
	for _, b := range bindings {
		if !b.mayCover(w) || !sameNamespace(b.namespace, namespace) {
			continue
		}
		found := a.rolesOf(b)
		if len(found) == 0 {
			g.dangling = append(g.dangling, b)
		}
		for _, r := range found {
			parts := a.aggregatedInto(r)
			g.isAggregated = g.isAggregated || len(r.selectors) > 0
			g.isOpen = g.isOpen || len(r.selectors) > 0 && len(parts) == 0
			for _, part := range append(parts, r) {
				g.roles, g.isOpen = append(g.roles, part), g.isOpen || part.open
			}
		}
	}
	return g
}

func missingVerbs(roles []*role, req Request) []string {
	return slices.DeleteFunc(slices.Clone(req.Verbs), func(verb string) bool {
		return slices.ContainsFunc(roles, func(r *role) bool {
			return slices.ContainsFunc(r.rules, func(granted rule) bool { return granted.allows(req, verb) && granted.allowsName(req, verb) })
		})
	})
}

// explain finds the place to edit so that the workload gets req.Verbs.
func (a *access) explain(g grant, w *Workload, req Request) (Denial, bool) {
	if len(g.dangling) > 0 {
		return Denial{Cause: MissingRole, Pos: g.dangling[0].rolePos, Role: g.dangling[0].roleName}, true
	}
	bound := editable(g.roles)
	grantsSome := func(r rule) bool {
		return slices.ContainsFunc(req.Verbs, func(verb string) bool { return r.allows(req, verb) })
	}
	namesLock := func(r rule) bool { return r.mentions(req.Resource) && r.namesObject(req.Name) }
	// A rule with the names of other objects is for those, unless it has nothing else to be for.
	isForLock := func(r rule) bool {
		return len(r.names) == 0 || namesLock(r) || req.Resource == "leases" || len(r.resources) == 1
	}
	if denial, found := findRule(bound, req, func(r rule) bool { return grantsSome(r) && isForLock(r) }); found {
		denial.Cause = ByName
		return denial, true
	}
	if denial, found := a.misplacedBinding(w, req); found {
		return denial, true
	}
	if denial, found := findRule(bound, req, namesLock); found {
		return denial, true
	}
	if denial, found := findRule(bound, req, func(r rule) bool { return r.mentions(req.Resource) && covers(r.groups, req.Group) }); found {
		return denial, true
	}
	if denial, found := a.unboundRole(req); found {
		return denial, true
	}
	if denial, found := findRule(bound, req, func(r rule) bool { return r.mentions(req.Resource) }); found {
		return denial, true
	}
	if len(bound) == 0 {
		bound = editable(a.grantTo(w, a.bindings, "").roles)
	}
	if len(bound) == 0 {
		return Denial{}, false
	}
	return Denial{Pos: bound[0].pos, Role: bound[0].name}, true
}

// editable returns the roles that are written in the repository and have rules of their own, the likeliest for a lock's rule first.
func editable(roles []*role) []*role {
	roles = slices.DeleteFunc(slices.Clone(roles), func(r *role) bool { return r.pos == Position{} || len(r.selectors) > 0 })
	slices.SortStableFunc(roles, byLikelihood)
	return roles
}

// findRule returns a Denial that points at the first rule to match.
func findRule(roles []*role, req Request, match func(rule) bool) (Denial, bool) {
	for _, r := range roles {
		if i := slices.IndexFunc(r.rules, match); i >= 0 {
			return Denial{Pos: r.rules[i].pos, Role: r.name, IsMeant: r.rules[i].namesObject(req.Name)}, true
		}
	}
	return Denial{}, false
}

func (a *access) misplacedBinding(w *Workload, req Request) (Denial, bool) {
	for _, b := range a.bindings {
		if b.names(w) && !sameNamespace(b.namespace, req.Namespace) && len(missingVerbs(a.rolesOf(b), req)) == 0 {
			return Denial{Cause: OtherNamespace, Pos: b.pos, Role: b.roleName}, true
		}
	}
	return Denial{}, false
}

// unboundRole finds a role that is named for election and would do, and that no binding refers to.
func (a *access) unboundRole(req Request) (Denial, bool) {
	for _, r := range a.roles {
		bindsIt := func(b *binding) bool { return slices.Contains(a.rolesOf(b), r) }
		if len(missingVerbs([]*role{r}, req)) == 0 && electionRoleName.MatchString(r.name) && !slices.ContainsFunc(a.bindings, bindsIt) {
			return Denial{Cause: Unbound, Pos: r.pos, Role: r.name}, true
		}
	}
	return Denial{}, false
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
