package helm

import (
	"cmp"
	"context"
	"maps"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"helm.sh/helm/v4/pkg/chart/common"
	commonutil "helm.sh/helm/v4/pkg/chart/common/util"
	"helm.sh/helm/v4/pkg/chart/v2/loader"
	chartutil "helm.sh/helm/v4/pkg/chart/v2/util"
	"helm.sh/helm/v4/pkg/engine"
)

// A Release is a chart as it is rendered with some values.
type Release struct {
	// ValuesFile and Set are what a variant has besides the defaults.
	ValuesFile string
	Set        []Assignment
	// Outputs are sorted by file. Templates that print nothing have none.
	Outputs  []*Output
	Failures []Failure

	// values are all that the templates were given.
	values   map[string]any
	refusals map[*node]bool
	// conditions holds each run of one, in the outputs and in templates that print nothing.
	conditions []*piece
}

// Render renders the chart with some values on top of its own, each of which overrides those before it.
func (c *Chart) Render(given ...*Values) *Release { return c.render(given, map[*source]bool{}) }

// render leaves out the files in skipped. It runs again without each template that fails, since Helm stops at the first.
func (c *Chart) render(given []*Values, skipped map[*source]bool) *Release {
	r, layers := &Release{}, c.root.layers(nil)
	for _, values := range given {
		layers = append(layers, layer{Values: values})
	}
	for _, s := range c.templates.sources {
		if s.err != nil && !skipped[s] {
			r.Failures = append(r.Failures, Failure{Pos: s.positionOf(s.err), Cause: cause(s.err), Source: s.text})
		}
	}
	skipped = maps.Clone(skipped)
	var work meter
	for {
		t, err := c.run(r, given, skipped, &work)
		if err == nil {
			r.finish(t, layers)
			return r
		}
		culprit := c.culprit(t, err)
		if work.exceeded != nil || culprit == nil || skipped[culprit] {
			r.Failures = []Failure{{Pos: t.position(c), Cause: cause(cmp.Or(work.exceeded, err))}}
			return r
		}
		failure := Failure{Pos: culprit.positionOf(err), Cause: cause(err), Source: c.templates.textOf(culprit.body.arms[0])}
		if t.current() != nil {
			failure.Pos = t.position(c)
		}
		r.Failures, skipped[culprit] = append(r.Failures, failure), true
	}
}

// run gives the chart to Helm once. work is shared by the runs of one rendering.
func (c *Chart) run(r *Release, given []*Values, skipped map[*source]bool, work *meter) (*tracer, error) {
	merged := map[string]any{}
	for _, values := range given {
		merged = loader.MergeMaps(merged, values.tree)
	}
	built := c.root.build(skipped)
	if err := chartutil.ProcessDependencies(built, merged); err != nil {
		return newTracer(c.templates, nil, skipped, work), err
	}
	// Helm would fetch what a schema refers to. Variants are held against it offline.
	const skipSchema = true
	options := common.ReleaseOptions{Name: ReleaseName, Namespace: Namespace, Revision: 1, IsInstall: true}
	top, err := commonutil.ToRenderValuesWithSchemaValidation(built, merged, options, nil, skipSchema)
	r.values = asTable(top["Values"])
	t := newTracer(c.templates, r.values, skipped, work)
	if err == nil {
		_, err = engine.Engine{CustomTemplateFuncs: t.functions()}.RenderWithContext(context.Background(), built, top)
	}
	return t, err
}

// culprit returns the file to leave out after an error, or nil. Before any has run, it is one that calls a function that Helm lacks.
func (c *Chart) culprit(t *tracer, err error) *source {
	if len(t.outputs) > 0 {
		return t.output().root.source
	}
	for _, s := range slices.Backward(c.templates.sources) {
		if s.body != nil && !t.skipped[s] && strings.Contains(err.Error(), "/"+s.name+":") {
			s.instrumented = nil
			return s
		}
	}
	return nil
}

// position returns that of the innermost node that is running in a file, or else that of the chart.
func (t *tracer) position(c *Chart) Position {
	for _, p := range slices.Backward(t.open) {
		if p.source.file != "" {
			return p.source.position(p.offset)
		}
	}
	return Position{File: c.root.metadataFile}
}

// positionOf returns the place of an error in parsing the source.
func (s *source) positionOf(err error) Position {
	pos := Position{File: s.file}
	if match := regexp.MustCompile(`^template: [^:]*:(\d+):`).FindStringSubmatch(err.Error()); match != nil && !s.isPacked {
		pos.Line, _ = strconv.Atoi(match[1]) // it is all digits
	}
	return pos
}

// cause returns the last part of an error. The places in front of it are those of the instrumented text.
func cause(err error) string {
	lines := strings.Split(strings.TrimSpace(err.Error()), "\n")
	return regexp.MustCompile(`^.*(\(\S+:\d+(:\d+)?\)|template: \S+:\d+|>): `).ReplaceAllString(strings.TrimSpace(lines[len(lines)-1]), "")
}

func (r *Release) finish(t *tracer, layers []layer) {
	r.refusals = t.refusals
	for _, o := range t.outputs {
		r.conditions = append(r.conditions, o.conditions...)
		o.finish(t.templates, layers)
		if (strings.TrimSpace(o.Text) != "" || o.Doubtful) && path.Base(o.root.source.name) != "NOTES.txt" {
			r.Outputs = append(r.Outputs, o)
		}
	}
	slices.SortStableFunc(r.Outputs, func(a, b *Output) int { return cmp.Compare(a.File, b.File) })
}
