package helm

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/Masterminds/semver/v3"
	"github.com/santhosh-tekuri/jsonschema/v6"
	"helm.sh/helm/v4/pkg/chart/common"
	chartv2 "helm.sh/helm/v4/pkg/chart/v2"
	"helm.sh/helm/v4/pkg/chart/v2/loader"
	"helm.sh/helm/v4/pkg/ignore"
	"sigs.k8s.io/yaml"
)

// A Chart is a chart with its subcharts, ready to render.
type Chart struct {
	// Dir is its folder.
	Dir string
	// Files holds the text of each template and values file that a Position can name.
	Files map[string][]byte
	// Others holds the paths of the files that its templates can ask for.
	Others []string
	// Subcharts holds the folders of the charts that it has taken in.
	Subcharts []string

	fsys      fs.FS
	root      *part
	templates *templates
	schema    func() *jsonschema.Schema
	// budget is how many more bytes may be read.
	budget int64
}

// A part is a chart or a subchart.
type part struct {
	dir, metadataFile string
	metadata          *chartv2.Metadata
	values            *Values
	schema            []byte
	sources           []*source
	files             []*common.File
	parts             []*part
}

// IsChartFile reports whether a file of this name makes its folder a chart. A build step may still have to fill it in.
func IsChartFile(name string) bool { return slices.Contains(spellings("Chart.yaml"), name) }

func spellings(name string) []string {
	return []string{name, name + ".tpl", name + ".tmpl", name + ".template", name + ".in"}
}

// Load reads the chart in a folder. It takes in the subcharts that lie in it, and those that it names by a file:// path.
func Load(fsys fs.FS, dir string) (*Chart, error) {
	c := &Chart{Dir: dir, Files: map[string][]byte{}, fsys: fsys, budget: maxChartBytes}
	var err error
	if c.root, err = c.loadPart(dir, 0); err != nil {
		return nil, err
	}
	c.templates = newTemplates(c.root)
	c.schema = sync.OnceValue(func() *jsonschema.Schema { return compileSchema(c.root.schema) })
	return c, nil
}

// NameOf returns the name of the chart in a folder.
func NameOf(fsys fs.FS, dir string) string {
	p := &part{dir: dir}
	if (&Chart{fsys: fsys, budget: maxChartBytes}).loadMetadata(p) != nil {
		return ""
	}
	return p.metadata.Name
}

// Mentions reports whether any template of the chart has one of some words.
func (c *Chart) Mentions(words ...string) bool {
	return slices.ContainsFunc(c.templates.sources, func(s *source) bool {
		return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(s.text, word) })
	})
}

// MentionsElection reports whether any template of the chart does.
func (c *Chart) MentionsElection() bool {
	return slices.ContainsFunc(c.templates.sources, func(s *source) bool { return MentionsElection(s.text) })
}

func (c *Chart) read(name string) ([]byte, error) {
	info, err := fs.Stat(c.fsys, name)
	switch {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, &fs.PathError{Op: "read", Path: name, Err: errors.New("not a regular file")}
	}
	if c.budget -= info.Size(); c.budget < 0 {
		return nil, fmt.Errorf("the chart is larger than the limit of %d MiB", maxChartBytes>>20)
	}
	return fs.ReadFile(c.fsys, name)
}

// readText reads the first of some files that is there, as Helm does: without a byte order mark. It returns no name if none is.
func (c *Chart) readText(dir string, names ...string) (name string, text []byte, err error) {
	for _, base := range names {
		name = path.Join(dir, base)
		if text, err = c.read(name); !errors.Is(err, fs.ErrNotExist) {
			text = bytes.ReplaceAll(bytes.TrimPrefix(text, []byte("\ufeff")), []byte("\r\n"), []byte("\n"))
			return name, text, err
		}
	}
	return "", nil, nil
}

func (c *Chart) loadPart(dir string, depth int) (*part, error) {
	if depth > maxSubchartDepth {
		return nil, fmt.Errorf("subcharts are nested deeper than the limit of %d", maxSubchartDepth)
	}
	p := &part{dir: dir}
	for _, step := range []func(*part) error{c.loadMetadata, c.loadValues, c.loadFiles} {
		if err := step(p); err != nil {
			return nil, err
		}
	}
	return p, c.loadDependencies(p, depth)
}

// loadMetadata fills in what a build step would: a chart often has a placeholder for its version.
func (c *Chart) loadMetadata(p *part) error {
	p.metadata = &chartv2.Metadata{}
	for _, names := range [][]string{spellings("Chart.yaml"), {"requirements.yaml"}} {
		name, text, err := c.readText(p.dir, names...)
		if err != nil {
			return err
		}
		p.metadataFile = cmp.Or(p.metadataFile, name)
		if yaml.Unmarshal(text, p.metadata) != nil {
			_ = yaml.Unmarshal(withoutPlaceholders(text), p.metadata) // whatever is still missing gets a default
		}
	}
	if _, err := semver.NewVersion(p.metadata.Version); err != nil {
		p.metadata.Version = "0.0.0"
	}
	if name := p.metadata.Name; name == "" || strings.ContainsAny(name, "/${_") {
		p.metadata.Name = path.Base(p.dir)
	}
	p.metadata.APIVersion = cmp.Or(p.metadata.APIVersion, chartv2.APIVersionV1)
	p.metadata.Dependencies = slices.DeleteFunc(p.metadata.Dependencies, func(d *chartv2.Dependency) bool { return d == nil })
	return nil
}

func (c *Chart) loadValues(p *part) error {
	name, text, err := c.readText(p.dir, spellings("values.yaml")...)
	if err != nil {
		return err
	}
	if p.values, err = ParseValues(name, text); err != nil {
		if p.values, _ = ParseValues(name, withoutPlaceholders(text)); p.values == nil {
			return err
		}
	}
	if name != "" {
		c.Files[name] = text
	}
	_, p.schema, err = c.readText(p.dir, "values.schema.json")
	return err
}

// loadFiles reads the templates and, if one of them asks for files, the others.
func (c *Chart) loadFiles(p *part) error {
	_, text, err := c.readText(p.dir, ignore.HelmIgnore)
	if err != nil {
		return err
	}
	rules, err := ignore.Parse(bytes.NewReader(text))
	if err != nil {
		return &fs.PathError{Op: "parse", Path: path.Join(p.dir, ignore.HelmIgnore), Err: err}
	}
	rules.AddDefaults()
	var others []string
	err = c.walk(p.dir, "", rules, func(name string) error {
		if !strings.HasPrefix(name, "templates/") {
			others = append(others, name)
			return nil
		}
		file, text, err := c.readText(p.dir, name)
		if file != "" {
			c.Files[file], p.sources = text, append(p.sources, &source{name: name, file: file, text: string(text)})
		}
		return err
	})
	if err != nil || !slices.ContainsFunc(p.sources, func(s *source) bool { return strings.Contains(s.text, "Files") }) {
		return err
	}
	for _, name := range others {
		data, err := c.read(path.Join(p.dir, name))
		if err != nil {
			return err
		}
		p.files, c.Others = append(p.files, &common.File{Name: name, Data: data}), append(c.Others, path.Join(p.dir, name))
	}
	return nil
}

// walk visits the files of a chart but for its subcharts, by their names in it. Like Helm, it follows links.
func (c *Chart) walk(dir, below string, rules *ignore.Rules, visit func(name string) error) error {
	if strings.Count(below, "/") > maxFolderDepth {
		return fmt.Errorf("folders are nested deeper than the limit of %d", maxFolderDepth)
	}
	entries, err := fs.ReadDir(c.fsys, path.Join(dir, below))
	for _, entry := range entries {
		name := path.Join(below, entry.Name())
		info, statErr := fs.Stat(c.fsys, path.Join(dir, name))
		switch c.budget -= bytesPerFile; {
		case c.budget < 0:
			err = fmt.Errorf("the chart is larger than the limit of %d MiB", maxChartBytes>>20)
		case statErr != nil && strings.HasPrefix(name, "templates"):
			err = statErr
		case statErr != nil, name == "charts", entry.Name() == ".git", rules.Ignore(name, info):
		case info.IsDir():
			err = c.walk(dir, name, rules, visit)
		default:
			err = visit(name)
		}
		if err != nil {
			break
		}
	}
	return err
}

func (c *Chart) loadDependencies(p *part, depth int) error {
	var places []string
	entries, _ := fs.ReadDir(c.fsys, path.Join(p.dir, "charts")) // most charts have none
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), "_") && !strings.HasPrefix(entry.Name(), ".") {
			places = append(places, path.Join(p.dir, "charts", entry.Name()))
		}
	}
	for _, dependency := range p.metadata.Dependencies {
		if relative, isLocal := strings.CutPrefix(dependency.Repository, "file://"); isLocal {
			places = slices.Insert(places, 0, path.Join(p.dir, relative))
		}
	}
	for _, place := range places {
		sub, err := c.loadDependency(place, depth+1)
		if err != nil {
			return err
		}
		if sub != nil && !slices.ContainsFunc(p.parts, func(other *part) bool { return other.metadata.Name == sub.metadata.Name }) {
			p.parts = append(p.parts, sub)
		}
	}
	// The version of a subchart that is in view is often still a placeholder.
	for _, dependency := range p.metadata.Dependencies {
		dependency.Version = ">=0.0.0-0"
	}
	return nil
}

// loadDependency returns the chart in a folder or an archive, or nil if there is none.
func (c *Chart) loadDependency(place string, depth int) (*part, error) {
	if path.Ext(place) == ".tgz" {
		data, err := c.read(place)
		if err != nil {
			return nil, err
		}
		packed, err := loader.LoadArchive(bytes.NewReader(data))
		if err != nil {
			return nil, nil //nolint:nilerr // it is as good as missing, such as a pointer of Git LFS
		}
		return unpacked(packed, place), nil
	}
	entries, _ := fs.ReadDir(c.fsys, place) // it may be a file, or outside the repository
	if !slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return IsChartFile(entry.Name()) }) {
		return nil, nil
	}
	c.Subcharts = append(c.Subcharts, place)
	return c.loadPart(place, depth)
}

// unpacked returns a chart from an archive. All its positions are the archive as a whole.
func unpacked(packed *chartv2.Chart, archive string) *part {
	p := &part{metadata: packed.Metadata, values: &Values{tree: packed.Values}, schema: packed.Schema, files: packed.Files}
	for _, file := range packed.Templates {
		p.sources = append(p.sources, &source{name: file.Name, file: archive, text: string(file.Data), isPacked: true})
	}
	for _, sub := range packed.Dependencies() {
		p.parts = append(p.parts, unpacked(sub, archive))
	}
	return p
}

// build returns a chart for Helm, which changes the one that it is given, and parses all of it each time.
func (p *part) build(skipped map[*source]bool) *chartv2.Chart {
	metadata := *p.metadata
	metadata.Dependencies = nil
	for _, dependency := range p.metadata.Dependencies {
		metadata.Dependencies = append(metadata.Dependencies, new(*dependency))
	}
	built := &chartv2.Chart{Metadata: &metadata, Values: p.values.tree, Files: p.files}
	for _, s := range p.sources {
		file := &common.File{Name: s.name, Data: s.instrumented}
		if skipped[s] && s.body != nil && len(s.trees) == 1 { // it defines no other template
			file.Data = []byte(`{{""}}`) // another may still include it
		}
		built.Templates = append(built.Templates, file)
	}
	for _, sub := range p.parts {
		built.AddDependency(sub.build(skipped))
	}
	return built
}
