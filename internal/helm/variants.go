package helm

import (
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"
)

// electionWords does not match "selector" or "release".
var electionWords = regexp.MustCompile(`(?i:leader|\belect|_elect|\blease|_lease|\bha\b|high.?avail)|Elect|Lease|[a-z]HA\b`)

func mentionsElection(text string) bool { return electionWords.MatchString(text) }

// Variants returns the chart as it is rendered with other values that bear on election: more or fewer replicas,
// each value that feeds or guards something for election, and each of its own ci/*-values.yaml.
// base is its rendering with the defaults. Only the templates that matters reports true for are followed.
// A variant that the chart refuses is left out, as is one that prints the same as another.
func (c *Chart) Variants(base *Release, matters func(*Output) bool) []*Release {
	s := &search{Chart: c, base: base, matters: matters, skipped: c.needless(base, matters), tried: map[string]bool{}, printed: map[string]bool{}}
	s.printed[s.fingerprint(base)] = true
	first := s.proposals(base)
	// What is there only while election is on must be tried with it on, and that may take two replicas.
	var on, replicas []Assignment
	for _, a := range first {
		s.enqueue(first, a)
		if a.role == switchRole {
			on = append(on, a)
		} else if a.role == replicasRole {
			replicas = append(replicas, a)
		}
	}
	s.drain()
	c.eachTestFile(s.tryFile)
	for _, common := range [][]Assignment{on, slices.DeleteFunc(replicas, func(a Assignment) bool { return !s.guards(a) })} {
		for _, a := range first {
			if len(common) > 0 && a.role != common[0].role {
				s.enqueue(first, append(slices.Clip(common), a)...)
			}
		}
	}
	s.drain()
	return s.found
}

// A search looks for the variants of one chart, those that set the fewest values first.
type search struct {
	*Chart
	base    *Release
	matters func(*Output) bool
	skipped map[*source]bool

	queue []candidate
	// tried holds the assignments, and printed the outputs, that have been seen.
	tried, printed map[string]bool
	renderings     int
	found          []*Release
}

// A candidate is some assignments, with those that were proposed before it was.
type candidate struct{ set, known []Assignment }

// needless returns the templates that no variant needs: those that have failed, or printed only what does not matter.
func (c *Chart) needless(base *Release, matters func(*Output) bool) map[*source]bool {
	needless := map[*source]bool{}
	for _, o := range base.Outputs {
		text := c.templates.textOf(o.root.arms[0])
		if !matters(o) && !strings.Contains(text, "fail") && !strings.Contains(text, "Role") && !mentionsElection(text) {
			needless[o.root.source] = true
		}
	}
	return needless
}

func (s *search) enqueue(known []Assignment, set ...Assignment) {
	texts := make([]string, len(set))
	for i, a := range set {
		texts[i] = a.String()
	}
	slices.Sort(texts)
	if key := strings.Join(texts, ","); !s.tried[key] {
		s.tried[key], s.queue = true, append(s.queue, candidate{set, known})
	}
}

func (s *search) drain() {
	for len(s.queue) > 0 && s.renderings < maxVariants {
		next := s.queue[0]
		s.queue = s.queue[1:]
		var given []*Values
		for _, a := range next.set {
			given = append(given, a.asValues())
		}
		r := s.try(given, func(r *Release) { r.Set = next.set })
		// It may have opened a branch with conditions of its own.
		proposed := s.proposals(r)
		for _, a := range proposed {
			samePath := func(other Assignment) bool { return slices.Equal(other.path, a.path) }
			if !slices.ContainsFunc(next.known, samePath) && !slices.ContainsFunc(next.set, samePath) {
				s.enqueue(slices.Concat(next.known, proposed), append(slices.Clip(next.set), a)...)
			}
		}
	}
}

func (s *search) tryFile(values *Values) {
	s.try([]*Values{values}, func(r *Release) { r.ValuesFile = values.file })
}

// try renders a variant, and keeps it if the chart takes it and it prints something new.
func (s *search) try(given []*Values, describe func(*Release)) *Release {
	s.renderings++
	r := s.render(given, s.skipped)
	describe(r)
	for call := range r.refusals {
		if !s.base.refusals[call] {
			return r
		}
	}
	for _, failure := range r.Failures {
		if !slices.ContainsFunc(s.base.Failures, func(other Failure) bool { return other.Pos == failure.Pos }) {
			return r
		}
	}
	if print := s.fingerprint(r); !s.printed[print] && !s.schemaRefuses(r) {
		s.printed[print], s.found = true, append(s.found, r)
	}
	return r
}

func (s *search) fingerprint(r *Release) string {
	var text strings.Builder
	for _, o := range r.Outputs {
		if s.matters(o) {
			text.WriteString(o.Text)
		}
	}
	return text.String()
}

// eachTestFile visits the values with which the chart's authors test it.
func (c *Chart) eachTestFile(visit func(*Values)) {
	entries, _ := fs.ReadDir(c.fsys, path.Join(c.Dir, "ci")) // most charts have none
	visited := 0
	for _, entry := range entries {
		if !strings.HasSuffix(entry.Name(), "-values.yaml") || visited == maxVariants {
			continue
		}
		name, text, err := c.readText(c.Dir, path.Join("ci", entry.Name()))
		if values, parseErr := ParseValues(name, text); err == nil && parseErr == nil && name != "" {
			c.Files[name] = text
			visited++
			visit(values)
		}
	}
}

// guards reports whether a condition around something for election reads the value.
func (s *search) guards(a Assignment) bool {
	return slices.ContainsFunc(s.base.conditions, func(p *piece) bool {
		return slices.ContainsFunc(p.within, func(path valuePath) bool { return slices.Equal(path, a.path) }) && s.bearsOnElection(p)
	}) || slices.ContainsFunc(s.feeds(s.base), func(path valuePath) bool { return slices.Equal(path, a.path) })
}

func (s *search) bearsOnElection(condition *piece) bool {
	return s.templates.armMentionsElection(condition.arms[0]) || s.templates.armMentionsElection(condition.arms[1])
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
	for _, path := range s.root.disabled(nil, r.values) {
		add(Assignment{path: path, value: true})
	}
	slices.SortStableFunc(all, func(a, b Assignment) int { return rank(a) - rank(b) })
	return all
}

func rank(a Assignment) int { return slices.Index([]role{replicasRole, switchRole, otherRole}, a.role) }

// flipped returns the other value of a switch. It has the switchRole if, by its name, that turns election on.
func flipped(path valuePath, value any) Assignment {
	a, name := Assignment{path: path, value: value != true}, strings.ToLower(path[len(path)-1])
	turnsOn := (value != true) != strings.Contains(name, "disable")
	isSwitch := mentionsElection(path[len(path)-1]) || strings.HasSuffix(name, "abled") || strings.HasSuffix(name, "able")
	if turnsOn && isSwitch && mentionsElection(strings.Join(path[max(len(path)-2, 0):], " ")) && !strings.Contains(name, "release") {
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
			if literal != value && literal != "" && condition.compares {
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
		_, isSwitch := value.(bool)
		if strings.Trim(line, `"' `) == "replicas:" && !isSwitch && asTable(value) == nil {
			paths = append(paths, path)
		}
	})
	return paths
}

// feeds returns the values that are printed into an argument, a variable or a field for election.
func (s *search) feeds(r *Release) (paths []valuePath) {
	s.printedValues(r, func(path valuePath, previous, line string) {
		if mentionsElection(line) || strings.Contains(line, "value:") && mentionsElection(previous) || mentionsElection(path.String()) {
			paths = append(paths, path)
		}
	})
	return paths
}

// disabled returns the conditions that keep out a subchart which mentions election.
func (p *part) disabled(prefix valuePath, values map[string]any) (paths []valuePath) {
	for _, dependency := range p.metadata.Dependencies {
		condition, _, _ := strings.Cut(dependency.Condition, ",")
		path := prefix.child(strings.Split(strings.TrimSpace(condition), ".")...)
		elects := func(sub *part) bool {
			return sub.metadata.Name == dependency.Name && slices.ContainsFunc(sub.sources, func(s *source) bool { return !s.isPacked && mentionsElection(s.text) })
		}
		if value, _ := path.in(values); value == false && slices.ContainsFunc(p.parts, elects) {
			paths = append(paths, path)
		}
	}
	return paths
}
