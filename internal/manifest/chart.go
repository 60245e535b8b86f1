package manifest

import (
	"bytes"
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/lelint/lelint/internal/helm"
)

// namesRights matches the name of a value with which a user says that they bring their own rights.
var namesRights = regexp.MustCompile(`(?i)rbac|role|account|permission|privilege|create`)

// A chartReader turns the renderings of one chart into bundles.
type chartReader struct {
	*reader
	chart *helm.Chart
	// root is the folder that the chart's paths start at.
	root string
	// parsed holds the objects of each text that a template has printed: most are the same in all variants.
	parsed map[printed]*objects
}

type printed struct{ file, text string }

// addCharts adds the charts in some folders, outer ones first. One in the charts folder of another is a part of that.
func (r *reader) addCharts(dirs []string) {
	var subcharts []string
	for _, dir := range dirs {
		isPart := slices.Contains(subcharts, dir) && filepath.Base(filepath.Dir(dir)) == "charts" && slices.Contains(dirs, filepath.Dir(filepath.Dir(dir)))
		if !isPart {
			subcharts = append(subcharts, r.addChart(dir)...)
		}
	}
}

// addChart returns the folders of its subcharts.
func (r *reader) addChart(dir string) (subcharts []string) {
	c := &chartReader{reader: r, root: r.opts.Root, parsed: map[printed]*objects{}}
	relative, err := filepath.Rel(c.root, dir)
	if err != nil || !filepath.IsLocal(relative) { // the user has named it
		c.root, relative = dir, "."
	}
	if c.chart, err = helm.Load(r.loader.area.FS(c.root), filepath.ToSlash(relative)); err != nil {
		if !c.hasParts(dir) {
			return nil
		}
		file := dir
		if inFile, ok := errors.AsType[*fs.PathError](err); ok {
			file = c.absolute(inFile.Path)
		}
		r.report(problemAt(Position{File: file}, "the chart cannot be read: %s", withoutPath(err)))
		return nil
	}
	if c.chart.Mentions(append(workloadKinds(), "Files", "kind: {{")...) {
		c.addReleases(dir)
	}
	for _, file := range c.chart.Others {
		r.chartFiles[c.absolute(file)] = true
	}
	for _, sub := range c.chart.Subcharts {
		subcharts = append(subcharts, c.absolute(sub))
	}
	return subcharts
}

// hasParts reports whether a chart may render anything. Without templates or subcharts, it is only a source for another's metadata.
func (c *chartReader) hasParts(dir string) bool {
	for _, name := range []string{"templates", "charts"} {
		if _, err := c.loader.area.Lstat(filepath.Join(dir, name)); !errors.Is(err, fs.ErrNotExist) {
			return true
		}
	}
	return false
}

// absolute returns the path of a file of the chart. That of the user's own values is absolute already.
func (c *chartReader) absolute(file string) string {
	if file == "" || filepath.IsAbs(file) {
		return file
	}
	return filepath.Join(c.root, filepath.FromSlash(file))
}

func (c *chartReader) position(pos helm.Position) Position {
	return Position{File: c.absolute(pos.File), Line: pos.Line, Column: pos.Column}
}

func (c *chartReader) addReleases(dir string) {
	release := c.chart.Render(c.helmValues...)
	base := c.bundle(dir, release, true)
	bundles := []*Bundle{base}
	if len(c.helmValues) == 0 && c.isWorthVariants(base) {
		var optedOut []*Variant
		for _, variant := range c.chart.Variants(release, mayBeOfUse) {
			b := c.bundle(dir, variant, false)
			b.Variant = &Variant{ValuesFile: strings.TrimPrefix(variant.ValuesFile, c.chart.Dir+"/"), Set: variant.Set}
			if optsOutOfRights(b, base) || slices.ContainsFunc(optedOut, b.Variant.extends) {
				b.access.partial, optedOut = true, append(optedOut, b.Variant)
			}
			bundles = append(bundles, b)
		}
	}
	for _, b := range bundles {
		if len(b.Workloads) > 0 {
			c.bundles = append(c.bundles, b)
		}
	}
	for file, text := range c.chart.Files {
		c.loader.sources[c.absolute(file)] = newSource(c.absolute(file), text)
	}
}

// isWorthVariants reports whether the chart runs one of the programs that matter, or may with other values.
func (c *chartReader) isWorthVariants(base *Bundle) bool {
	if c.opts.Runs == nil {
		return true
	}
	// Where it is open what the defaults run, the chart is listed as not judged, and other values would not settle that.
	surely, maybe := c.opts.Runs(base)
	return surely || !maybe && (c.opts.Exhaustive || c.chart.MentionsElection())
}

func mayBeOfUse(text string) bool { return mayDefineObjects(text) || hasSupportKind(text) }

func mayDefineObjects(text string) bool { return hasKind([]byte(text), manifestKinds()...) }

// bundle reads a rendering. Only the problems of the defaults are reported: a variant is lelint's own idea.
func (c *chartReader) bundle(dir string, release *helm.Release, reports bool) *Bundle {
	b := &Bundle{Source: dir, IsChart: true, isWhole: true}
	var problems []*Problem
	for _, failure := range release.Failures {
		isWhole := failure.Source == ""
		if isWhole || mayDefineObjects(failure.Source) {
			problems = append(problems, problemAt(c.position(failure.Pos), "the template fails: %s", failure.Cause))
			b.access.partial = b.access.partial || isWhole || strings.Contains(failure.Source, roleKind)
		}
	}
	for _, output := range release.Outputs {
		o, problem := c.objects(output)
		if problem != nil {
			problems = append(problems, problem)
		}
		b.Workloads = append(b.Workloads, o.workloads...)
		b.access.merge(o.access)
	}
	for _, problem := range problems {
		if reports {
			c.report(problem)
		}
	}
	return b
}

func (c *chartReader) objects(output *helm.Output) (*objects, *Problem) {
	file, key := c.absolute(output.File), printed{output.File, output.Text}
	if o := c.parsed[key]; o != nil && !output.Doubtful {
		return o, nil
	}
	o := &objects{path: file}
	c.parsed[key] = o
	if !mayBeOfUse(output.Text) {
		o.access.partial = output.Doubtful || mayBeAnything(output.Text)
		return o, nil
	}
	text := []byte(output.Text)
	p := &parser{place: func(raw *yaml.Node, n *node) {
		origin := output.Origin(raw.Line, raw.Column, raw.Value)
		n.pos, n.helmValue, n.valuePos = c.position(origin.Pos), origin.Value, c.position(origin.ValuePos)
	}}
	docs, problem := p.rendered(text, func(line, column int) Position { return c.position(output.Origin(line, column, "").Pos) })
	if problem != nil && !mayDefineObjects(output.Text) {
		return o, nil
	} else if problem != nil {
		o.access.partial, problem.Cause = mentions(text, roleKind, clusterRoleKind), "it renders to "+problem.Cause
		return o, problem
	}
	*o = *readObjects(file, docs)
	o.workloads = append(o.workloads, o.fragments...) // a chart has no patches
	o.access.partial = output.Doubtful || mayBeAnything(output.Text)
	for _, w := range o.workloads {
		w.IsInInstaller = false
		if output.Doubtful {
			w.addUnknownArgument()
		}
	}
	return o, nil
}

// gluedSeparator matches a separator that a trimming action has joined to the next line. Helm splits there all the same.
var gluedSeparator = regexp.MustCompile(`\n---[^\s-]`)

// rendered parses what a template has printed.
func (p *parser) rendered(text []byte, at locator) (docs []*node, problem *Problem) {
	text = append([]byte("\n"), text...)
	for linesAbove := 0; len(text) > 0; {
		end := len(text)
		if match := gluedSeparator.FindIndex(text); match != nil {
			end = match[1] - 1
		}
		part, lines := text[:end], bytes.Count(text[:end], []byte("\n"))
		// Empty lines keep the numbers, less the one that was added above.
		padded := append(bytes.Repeat([]byte("\n"), linesAbove), part...)[1:]
		more, problem := p.documents(bearingKinds.abridge(padded), at)
		if problem != nil {
			return nil, problem
		}
		docs, text, linesAbove = append(docs, more...), text[end:], linesAbove+lines
	}
	return docs, nil
}

// mayBeAnything reports whether a whole object of the output is unknown.
func mayBeAnything(text string) bool {
	return strings.HasPrefix(text, helm.Unknown) || strings.Contains(text, "\n"+helm.Unknown)
}

// optsOutOfRights reports whether a variant only takes rights away, in a way that says that the user brings their own.
func optsOutOfRights(variant, base *Bundle) bool {
	objects, rules := variant.access.places()
	baseObjects, baseRules := base.access.places()
	lacks := func(all, some []Position) bool {
		return slices.ContainsFunc(some, func(pos Position) bool { return !slices.Contains(all, pos) })
	}
	if lacks(baseObjects, objects) {
		return false
	}
	var names []string
	for _, a := range variant.Variant.Set {
		names = append(names, a.String())
	}
	last := cmp.Or(variant.Variant.ValuesFile, strings.Join(names[max(len(names)-1, 0):], ""))
	isForRights := variant.Variant.ValuesFile != "" || namesRights.MatchString(last)
	return lacks(objects, baseObjects) && (isForRights || !helm.MentionsElection(last)) || lacks(rules, baseRules) && isForRights
}

// places returns where the roles and bindings are written, and where their rules are.
func (a *access) places() (objects, rules []Position) {
	for _, b := range a.bindings {
		objects = append(objects, b.pos)
	}
	for _, r := range a.roles {
		objects = append(objects, r.pos)
		for _, granted := range r.rules {
			rules = append(rules, granted.pos)
		}
	}
	return objects, rules
}

// readHelmValues reads the values that the user deploys charts with. What cannot be read is an error.
func (r *reader) readHelmValues() {
	for _, path := range r.opts.HelmValues {
		src, problem := openSource(os.Open, path, new(bytes.Buffer))
		if problem != nil {
			r.errors = append(r.errors, *problem)
			continue
		}
		values, err := helm.ParseValues(path, bytes.Clone(src.text))
		if err != nil {
			r.errors = append(r.errors, *fileProblem(path, err))
			continue
		}
		r.loader.sources[path], r.helmValues = src, append(r.helmValues, values)
	}
	for _, assignments := range r.opts.HelmSet {
		values, err := helm.ParseSet(assignments)
		if err != nil {
			r.errors = append(r.errors, *problemAt(Position{}, "helm.set %q: %v", assignments, err))
			continue
		}
		r.helmValues = append(r.helmValues, values)
	}
}
