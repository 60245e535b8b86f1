package manifest

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/lelint/lelint/internal/helm"
)

const sourceComment = "# Source: "

// templateLocator returns a locator for the output of helm template, or nil for other text. It goes by
// the comment above each document, and keeps the place in the output where the template is not in the repository.
func (r *reader) templateLocator(output *source) locator {
	if r.opts.Root == "" || !strings.Contains(string(output.text), sourceComment) {
		return nil
	}
	found := &tree{area: r.loader.area}
	found.walk(r.opts.Root)
	places := make([]Position, len(output.lines()))
	var template *source
	next := 0
	for i, line := range output.lines() {
		if name, ok := strings.CutPrefix(line, sourceComment); ok {
			template, next = r.findTemplate(found.charts, strings.TrimSpace(name)), 0
		} else if strings.HasPrefix(line, "---") {
			template = nil
		} else if template != nil && strings.TrimSpace(line) != "" {
			next = lineThatPrints(template.lines(), next, line)
			places[i] = Position{File: template.path, Line: next + 1}
		}
	}
	return func(line, column int) Position {
		if line < 1 || line > len(places) || places[line-1].File == "" {
			return Position{File: output.path, Line: line, Column: column}
		}
		pos, printed := places[line-1], output.line(line)
		written := r.loader.sources[pos.File].line(pos.Line)
		pos.Column = indentation(written) + 1
		if before := printed[min(indentation(printed), column-1):min(column-1, len(printed))]; strings.HasPrefix(written[pos.Column-1:], before) {
			pos.Column += len(before)
		}
		return pos
	}
}

func indentation(line string) int { return len(line) - len(strings.TrimLeft(line, " ")) }

// findTemplate returns the file that a name such as shop/templates/rbac.yaml stands for, or nil unless just one chart has it.
func (r *reader) findTemplate(charts []string, name string) *source {
	before, inChart, ok := strings.Cut(name, "/templates/")
	if !ok {
		return nil
	}
	var matches []*source
	for _, dir := range charts {
		if helm.NameOf(r.loader.area.FS(filepath.Dir(dir)), filepath.Base(dir)) != filepath.Base(before) {
			continue
		}
		if src, problem := r.loader.source(filepath.Join(dir, "templates", inChart)); problem == nil {
			matches = append(matches, src)
		}
	}
	if len(matches) != 1 {
		return nil
	}
	r.loader.sources[matches[0].path] = matches[0]
	return matches[0]
}

var templateAction = regexp.MustCompile(`{{.*?}}`)

// lineThatPrints returns the index of the line of a template that has most likely printed a line of the
// output. It looks on from the one that printed the line before, and then, as a loop would, from the top.
func lineThatPrints(template []string, from int, printed string) int {
	printed = strings.TrimSpace(printed)
	prints := func(line string) bool {
		literals := templateAction.Split(strings.TrimSpace(line), -1)
		if strings.Trim(strings.Join(literals, ""), `-"' `) == "" {
			return false
		}
		rest, ok := strings.CutPrefix(printed, literals[0])
		for _, literal := range literals[1:] {
			if _, after, found := strings.Cut(rest, literal); found {
				rest = after
			} else {
				ok = false
			}
		}
		return ok && (rest == "" || len(literals) > 1)
	}
	if i := slices.IndexFunc(template[from:], prints); i >= 0 {
		return from + i
	}
	if i := slices.IndexFunc(template, prints); i >= 0 {
		return i
	}
	// It comes from an action, such as an include.
	return from + max(slices.IndexFunc(template[from:], func(line string) bool { return strings.Contains(line, "{{") }), 0)
}
