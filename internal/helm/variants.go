package helm

import (
	"io/fs"
	"path"
	"slices"
	"strings"
)

// Variants returns the chart as it is rendered with other values that bear on election: more or fewer replicas,
// each value that feeds or guards something for election, and each of its own ci/*-values.yaml.
// base is its rendering with the defaults. matters reports whether a template, or what it prints, may define an object of interest.
// A variant that the chart refuses is left out, as is one that prints the same as another.
func (c *Chart) Variants(base *Release, matters func(text string) bool) []*Release {
	s := &search{Chart: c, base: base, mattering: matters, skipped: c.needless(base, matters), tried: map[string]bool{}, printed: map[string]bool{}}
	s.printed[s.fingerprint(base)] = true
	first := s.proposals(base)
	// What is there only while election is on must be tried with it on, and that may take two replicas.
	var on, replicas []Assignment
	for _, a := range first {
		s.enqueue(first, a)
		switch a.role {
		case switchRole:
			on = append(on, a)
		case replicasRole:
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
	base      *Release
	mattering func(text string) bool
	skipped   map[*source]bool

	queue []candidate
	// tried holds the assignments, and printed the outputs, that have been seen.
	tried, printed map[string]bool
	renderings     int
	found          []*Release
}

// A candidate is some assignments, with those that were proposed before it was.
type candidate struct{ set, known []Assignment }

// needless returns the templates that no variant needs: they have printed only what does not matter, and can do no more.
func (c *Chart) needless(base *Release, matters func(string) bool) map[*source]bool {
	needless := map[*source]bool{}
	for _, o := range base.Outputs {
		if text := c.templates.textOf(o.root.arms[0]); !matters(o.Text) && !matters(text) && !callsFail(text) {
			needless[o.root.source] = true
		}
	}
	return needless
}

func (s *search) matters(o *Output) bool { return !s.skipped[o.root.source] && s.mattering(o.Text) }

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
	if text := s.fingerprint(r); !s.printed[text] && !s.schemaRefuses(r) {
		s.printed[text], s.found = true, append(s.found, r)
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
