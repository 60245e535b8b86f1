package helm

import (
	"fmt"
	"slices"
	"strings"
)

// This file picks the values that variants change.

// guards reports whether a condition around something for election reads the value.
func (s *search) guards(a Assignment) bool {
	return slices.ContainsFunc(s.base.conditions, func(p *piece) bool {
		return slices.ContainsFunc(p.within, func(path valuePath) bool { return slices.Equal(path, a.path) }) && s.bearsOnElection(p)
	}) || slices.ContainsFunc(s.feeds(s.base), func(path valuePath) bool { return slices.Equal(path, a.path) })
}

func (s *search) bearsOnElection(condition *piece) bool {
	return !s.skipped[condition.source] && slices.ContainsFunc(condition.arms[:], s.templates.armMentionsElection)
}

// proposals returns the values worth changing in a rendering: replicas, then switches, then the rest.
func (s *search) proposals(r *Release) (all []Assignment) {
	add := func(a Assignment) {
		isSame := func(other Assignment) bool {
			return slices.Equal(other.path, a.path) && (other.role == replicasRole || fmt.Sprint(other.value) == fmt.Sprint(a.value))
		}
		if _, settable := a.path.in(r.values); settable && !slices.ContainsFunc(all, isSame) {
			all = append(all, a)
		}
	}
	for _, path := range s.replicaCounts(r) {
		count, _ := path.in(r.values)
		if text := fmt.Sprint(count); count == nil || text == "0" || text == "1" {
			add(Assignment{path, int64(2), replicasRole})
		} else if a := (Assignment{path, int64(1), replicasRole}); s.guards(a) {
			add(a)
		}
	}
	for _, path := range s.feeds(r) {
		if value, _ := path.in(r.values); value == false || value == true {
			add(flipped(path, value))
		}
	}
	for _, p := range r.conditions {
		if s.bearsOnElection(p) {
			for _, path := range p.within {
				for _, a := range othersFor(p, path, r.values) {
					add(a)
				}
			}
		}
	}
	for _, path := range s.withheldRights(r) {
		add(Assignment{path: path, value: true})
	}
	for _, path := range s.root.disabled(nil, r.values) {
		add(Assignment{path: path, value: true})
	}
	slices.SortStableFunc(all, func(a, b Assignment) int { return rank(a) - rank(b) })
	return all
}

func rank(a Assignment) int { return slices.Index([]role{replicasRole, switchRole, otherRole}, a.role) }

// flipped returns the other value of a switch. It has the switchRole if, by its name, that turns election on.
func flipped(path valuePath, value any) Assignment {
	a := Assignment{path: path, value: value != true}
	if turnsElectionOn(path, value != true) {
		a.role = switchRole
	}
	return a
}

// othersFor returns values that may turn a condition the other way.
func othersFor(condition *piece, path valuePath, values map[string]any) (others []Assignment) {
	name := strings.ToLower(path[len(path)-1])
	switch value, _ := path.in(values); value := value.(type) {
	case bool:
		return []Assignment{flipped(path, value)}
	case nil:
		if strings.Contains(name, "abled") || strings.HasPrefix(name, "enable") || strings.HasSuffix(name, "elect") {
			return []Assignment{flipped(path, false)}
		}
		return []Assignment{{path: path, value: Unknown}}
	case []any:
		if len(value) == 0 {
			return []Assignment{{path: path, value: []any{Unknown}}}
		}
	case string:
		if value == "" {
			others = append(others, Assignment{path: path, value: Unknown})
		}
		for _, literal := range condition.literals {
			if literal != value && literal != "" {
				others = append(others, Assignment{path: path, value: literal})
			}
		}
	}
	return others
}

// printedValues visits the values that the outputs print, each with its line up to there and the one before.
func (s *search) printedValues(r *Release, visit func(path valuePath, previous, line string)) {
	for _, o := range r.Outputs {
		if !s.matters(o) {
			continue
		}
		for _, seg := range o.allSegments() {
			if seg.kind != printNode || len(seg.within) == 0 || strings.Contains(seg.printed, "\n") {
				continue
			}
			before := o.printed[:seg.start]
			lineStart := strings.LastIndexByte(before, '\n') + 1
			previous := before[strings.LastIndexByte(before[:max(lineStart-1, 0)], '\n')+1 : lineStart]
			for _, path := range seg.within {
				visit(path, previous, before[lineStart:])
			}
		}
	}
}

func (s *search) replicaCounts(r *Release) (paths []valuePath) {
	s.printedValues(r, func(path valuePath, _, line string) {
		value, _ := path.in(r.values)
		_, isNumber := value.(float64)
		isCount := isNumber || strings.Contains(strings.ToLower(path[len(path)-1]), "replica") && asTable(value) == nil
		if isCount && strings.Trim(line, `"' `) == "replicas:" {
			paths = append(paths, path)
		}
	})
	return paths
}

// feeds returns the values that are printed into an argument, a variable or a field for election.
func (s *search) feeds(r *Release) (paths []valuePath) {
	s.printedValues(r, func(path valuePath, previous, line string) {
		if MentionsElection(line) || strings.Contains(line, "value:") && MentionsElection(previous) || MentionsElection(path.String()) {
			paths = append(paths, path)
		}
	})
	return paths
}

// withheldRights returns the switches that keep out the bindings of a chart which has printed none.
func (s *search) withheldRights(r *Release) (paths []valuePath) {
	const binding = "RoleBinding"
	if slices.ContainsFunc(r.Outputs, func(o *Output) bool { return strings.Contains(o.Text, binding) }) {
		return nil
	}
	for _, p := range r.conditions {
		if p.holds || !strings.Contains(s.templates.textOf(p.arms[0]), binding) {
			continue
		}
		for _, path := range p.within {
			if value, _ := path.in(r.values); value == false {
				paths = append(paths, path)
			}
		}
	}
	return paths
}

// disabled returns the conditions that keep out a subchart which mentions election.
func (p *part) disabled(prefix valuePath, values map[string]any) (paths []valuePath) {
	for _, dependency := range p.metadata.Dependencies {
		condition, _, _ := strings.Cut(dependency.Condition, ",")
		path := prefix.child(strings.Split(strings.TrimSpace(condition), ".")...)
		elects := func(sub *part) bool {
			return sub.metadata.Name == dependency.Name && slices.ContainsFunc(sub.sources, func(s *source) bool { return !s.isPacked && MentionsElection(s.text) })
		}
		if value, _ := path.in(values); value == false && slices.ContainsFunc(p.parts, elects) {
			paths = append(paths, path)
		}
	}
	return paths
}
