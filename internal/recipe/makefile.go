package recipe

import (
	"path"
	"regexp"
	"slices"
	"strings"
)

// Bounds on a Makefile, whose variables and includes can refer to each other.
const (
	maxIncludes   = 32
	maxExpansions = 2000
)

// A makefile has the variables and rules of a Makefile, as they are when make is given no variables.
type makefile struct {
	book *Book
	dir  string
	// variables are not yet expanded. That makes := the same as =, but for a variable that refers to itself.
	variables map[string]string
	// scoped has the variables that are set for one target.
	scoped   map[string]map[string]string
	rules    []*rule
	includes int

	assignment *regexp.Regexp
}

type rule struct {
	targets string
	lines   []string
}

func (b *Book) readMakefile(file string) {
	m := &makefile{
		book: b, dir: path.Dir(file), scoped: map[string]map[string]string{},
		variables:  map[string]string{"CURDIR": path.Join("/", path.Dir(file)), "PWD": path.Join("/", path.Dir(file))},
		assignment: regexp.MustCompile(`^(?:([^=:#]+):\s*)??(?:(?:export|override)\s+)*([\w.-]+)\s*(:*|[?+!])=`),
	}
	m.parse(b.text(file))
	for _, r := range m.rules {
		for _, target := range strings.Fields(m.expand(r.targets, "")) {
			m.readRule(r, strings.ReplaceAll(target, "%", Unknown))
		}
	}
}

func (m *makefile) readRule(r *rule, target string) {
	for _, line := range r.lines {
		script := strings.TrimLeft(m.expand(line, target), "@+- \t")
		if !strings.Contains(script, " bu") && !strings.Contains(script, " install") && !strings.Contains(script, " publish") {
			continue
		}
		variables := map[string]string{}
		if _, isSet := m.variables["KO_DOCKER_REPO"]; isSet {
			variables["KO_DOCKER_REPO"] = m.expand("$(KO_DOCKER_REPO)", target)
		}
		for _, c := range commandsIn(script, path.Join("/", m.dir), variables) {
			m.book.readCommand(c)
		}
	}
}

func (m *makefile) parse(text string) {
	var current *rule
	conditions, isDefining := 0, false
	for line := range strings.SplitSeq(strings.ReplaceAll(text, "\\\n", " "), "\n") {
		if strings.HasPrefix(line, "\t") && current != nil && !isDefining {
			current.lines = append(current.lines, line)
			continue
		}
		line, _, _ = strings.Cut(line, "#")
		line = strings.TrimSpace(line)
		keyword, rest, _ := strings.Cut(line, " ")
		switch {
		case keyword == "define" || isDefining:
			isDefining = keyword != "endef"
		case slices.Contains([]string{"ifeq", "ifneq", "ifdef", "ifndef"}, keyword):
			conditions++
		case keyword == "endif":
			conditions--
		case keyword == "include" || keyword == "-include":
			m.include(rest)
		case keyword == "else" || line == "":
		case strings.Contains(line, "=") && m.assign(line, conditions > 0):
		case strings.Contains(line, ":"):
			targets, _, _ := strings.Cut(line, ":")
			current = &rule{targets: targets}
			m.rules = append(m.rules, current)
		}
	}
}

func (m *makefile) include(names string) {
	for _, name := range strings.Fields(m.expand(names, "")) {
		if m.includes++; m.includes <= maxIncludes {
			m.parse(m.book.text(inRepository(m.dir, name)))
		}
	}
}

// assign takes in a line if it sets a variable.
func (m *makefile) assign(line string, isConditional bool) bool {
	parts := m.assignment.FindStringSubmatch(line)
	if parts == nil {
		return false
	}
	target, name, operator, value := strings.TrimSpace(parts[1]), parts[2], parts[3], strings.TrimSpace(line[len(parts[0]):])
	scope := m.variables
	if target != "" {
		if m.scoped[target] == nil {
			m.scoped[target] = map[string]string{}
		}
		scope = m.scoped[target]
	}
	old, isSet := scope[name]
	switch {
	case operator == "?" && isSet && !isConditional:
	case operator == "+" && isConditional:
		scope[name] = old + " " + Unknown
	case operator == "+":
		scope[name] = old + " " + value
	case operator == "!", isConditional && isSet && old != value:
		scope[name] = Unknown
	default:
		scope[name] = value
	}
	return true
}

// expand replaces the variables in some text of a rule for a target. What a function returns is not known.
func (m *makefile) expand(text, target string) string {
	e := expansion{makefile: m, target: target}
	return e.of(text)
}

type expansion struct {
	*makefile
	target string
	// open lists the variables that are being expanded.
	open  []string
	steps int
}

func (e *expansion) of(text string) string {
	var out strings.Builder
	for {
		before, after, found := strings.Cut(text, "$")
		if out.WriteString(before); !found || after == "" {
			return out.String()
		}
		if e.steps++; e.steps > maxExpansions || out.Len() > maxText {
			return Unknown
		}
		var name string
		name, text = cutReference(after)
		out.WriteString(e.value(name))
	}
}

// cutReference cuts what follows a $ into a name, without its brackets, and the rest.
func cutReference(text string) (name, rest string) {
	kind := strings.IndexByte("({", text[0])
	if kind < 0 {
		return text[:1], text[1:]
	}
	depth := 0
	for i := range len(text) {
		switch text[i] {
		case text[0]:
			depth++
		case ")}"[kind]:
			if depth--; depth == 0 {
				return text[1:i], text[i+1:]
			}
		}
	}
	return Unknown, ""
}

func (e *expansion) value(name string) string {
	switch name {
	case "$":
		return "$"
	case "@":
		return e.target
	case "@F":
		return path.Base(e.target)
	case "shell pwd":
		name = "CURDIR"
	}
	if strings.ContainsAny(name, " \t") {
		return Unknown
	}
	name = e.of(name)
	text, isSet := e.scoped[e.target][name]
	if !isSet {
		text, isSet = e.variables[name]
	}
	if !isSet || slices.Contains(e.open, name) {
		return Unknown
	}
	e.open = append(e.open, name)
	defer func() { e.open = e.open[:len(e.open)-1] }()
	return e.of(text)
}
