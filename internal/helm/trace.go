package helm

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"text/template"
)

// A piece is one run of a node.
type piece struct {
	*node
	// printed is what it has added to the output.
	printed string
	// values holds those that it has read, itself or through a variable. within adds those of the templates that it has used.
	values, within []valuePath
	// guard is a value that the innermost condition around it has read, or nil.
	guard valuePath
	// inner holds what the templates that it has used have printed.
	inner []*piece
	// doubtful is set if it depends on the cluster, or on a template that is missing.
	doubtful bool
	// holds is set on a condition whose body runs.
	holds bool
}

// A tracer follows one rendering. Its methods are the functions that instrumented templates call.
type tracer struct {
	*meter
	templates *templates
	// paths holds the path of each mapping among the values, by its identity.
	paths map[uintptr]valuePath
	// skipped holds the files to leave out.
	skipped map[*source]bool

	outputs []*Output
	// open holds the pieces that have been entered and not left. The first stands for the file.
	open  []*piece
	depth int
	// latest holds the last run of each node.
	latest map[*node]*piece
	// refusals holds the calls of fail that were reached.
	refusals map[*node]bool
}

func newTracer(templates *templates, values map[string]any, skipped map[*source]bool, work *meter) *tracer {
	t := &tracer{meter: work, templates: templates, skipped: skipped, paths: map[uintptr]valuePath{}, latest: map[*node]*piece{}, refusals: map[*node]bool{}}
	t.index(values, nil)
	return t
}

func (t *tracer) index(value any, path valuePath) {
	if table := asTable(value); table != nil {
		t.paths[identity(table)] = path
		for key, element := range table {
			t.index(element, path.child(key))
		}
	}
	list, _ := value.([]any)
	for i, element := range list {
		t.index(element, path.child(strconv.Itoa(i)))
	}
}

// current returns the innermost node that is running, or nil.
func (t *tracer) current() *node {
	if len(t.open) == 0 {
		return nil
	}
	return t.top().node
}

func (t *tracer) top() *piece { return t.open[len(t.open)-1] }

func (t *tracer) output() *Output { return t.outputs[len(t.outputs)-1] }

func (t *tracer) doubt() { t.top().doubtful = true }

// file starts the body of a file, and reports whether to run it. Another template may have included it.
func (t *tracer) file(id int) bool {
	n := t.templates.nodes[id]
	if t.skipped[n.source] {
		return false
	}
	if len(t.open) <= 1 && t.depth == 0 {
		t.open = []*piece{{node: n}}
		t.outputs = append(t.outputs, &Output{File: n.source.file, root: t.top()})
	}
	return true
}

func (t *tracer) text(id int) (string, error) {
	n := t.templates.nodes[id]
	t.top().inner = append(t.top().inner, &piece{node: n, printed: n.text, guard: t.guardOf(n)})
	if err := t.step(1); err != nil {
		return "", err
	}
	return n.text, t.meter.text(1, len(n.text))
}

// guardOf returns a value that the innermost condition around a node has read, or nil.
func (t *tracer) guardOf(n *node) valuePath {
	if condition := t.latest[n.under]; condition != nil && len(condition.within) > 0 {
		return condition.within[len(condition.within)-1]
	}
	return nil
}

func (t *tracer) descend(levels int) (string, error) {
	if t.depth += levels; t.depth+len(t.open) > maxCallDepth {
		return "", t.exceed(maxCallDepth, "nested templates")
	}
	return "", t.step(1)
}

// enter starts a pipeline. roots holds what the root of each of its reads is now.
func (t *tracer) enter(id int, roots ...any) (string, error) {
	p := &piece{node: t.templates.nodes[id]}
	for i, r := range p.reads {
		from := t.latest[r.from]
		if path, ok := t.resolve(roots[i], r.fields); ok {
			p.values = append(p.values, path)
		} else if from != nil {
			p.values, p.inner = appendNew(p.values, from.within), append(p.inner, from.inner...)
		}
		p.doubtful = p.doubtful || from != nil && from.doubtful
	}
	p.within, p.guard, t.open = slices.Clip(p.values), t.guardOf(p.node), append(t.open, p)
	if err := t.step(len(p.inner)); err != nil {
		return "", err
	}
	return t.descend(0)
}

// resolve returns the path of root.fields, if that is one of the values or a part of one.
func (t *tracer) resolve(root any, fields []string) (valuePath, bool) {
	for i := 0; asTable(root) != nil; i++ {
		if path, isValue := t.paths[identity(asTable(root))]; isValue {
			return path.child(fields[i:]...), len(path)+len(fields[i:]) > 0
		}
		if i == len(fields) {
			break
		}
		root = asTable(root)[fields[i]]
	}
	return nil, false
}

// leave ends a pipeline, and passes its value on.
func (t *tracer) leave(_ int, value any) (any, error) {
	p := t.top()
	if err := t.measure(p, value); err != nil {
		return nil, err
	}
	t.open, t.latest[p.node] = t.open[:len(t.open)-1], p
	outer := t.top()
	if len(t.open) > 1 {
		outer.within, outer.doubtful = appendNew(outer.within, p.within), outer.doubtful || p.doubtful
	}
	if earlier := t.latest[p.declarer]; earlier != nil {
		t.latest[p.declarer] = &piece{node: p.declarer, within: appendNew(slices.Clip(earlier.within), p.within), inner: p.inner, doubtful: earlier.doubtful || p.doubtful}
	}
	switch p.kind {
	case conditionNode:
		p.holds, _ = template.IsTrue(value)
		t.output().conditions = append(t.output().conditions, p)
	case printNode:
		if value != nil {
			p.printed = fmt.Sprint(value)
		}
		if p.doubtful && !strings.Contains(p.printed, "\n") && !strings.Contains(p.printed, Unknown) {
			value, p.printed, p.inner = Unknown, Unknown, nil
		}
		outer.inner = append(outer.inner, p)
	}
	return value, nil
}

func (t *tracer) measure(p *piece, value any) error {
	if text, ok := value.(string); ok {
		return t.meter.text(1, len(text))
	}
	if !p.grows && p.kind != printNode {
		return nil
	}
	return t.weigh(value, 0, func(table map[string]any) bool {
		_, isGiven := t.paths[identity(table)]
		return isGiven && p.kind != printNode
	})
}

// maxValuesPerPiece bounds the values that one piece remembers.
const maxValuesPerPiece = 16

func appendNew(paths, more []valuePath) []valuePath {
	for _, path := range more {
		if len(paths) < maxValuesPerPiece && !slices.ContainsFunc(paths, func(other valuePath) bool { return slices.Equal(other, path) }) {
			paths = append(paths, path)
		}
	}
	return paths
}
