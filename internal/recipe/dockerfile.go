package recipe

import (
	"io/fs"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/moby/buildkit/frontend/dockerfile/parser"
	"github.com/moby/buildkit/frontend/dockerfile/shell"
)

// Bounds on what one Dockerfile makes, whose stages can double their files and variables at each step.
const (
	maxFiles  = 1000
	maxBuilds = 64
	maxText   = 1 << 13
)

// An imageBuild is one use of a Dockerfile, as by docker build.
type imageBuild struct {
	tags   []string
	target string
	args   map[string]string
}

func (b *Book) readDockerfile(name string) {
	parsed, err := parser.Parse(strings.NewReader(b.text(name)))
	if err != nil {
		return
	}
	builds := b.builds[name]
	if !slices.ContainsFunc(builds, func(build imageBuild) bool { return build.target == "" }) {
		builds = append(builds, imageBuild{})
	}
	for _, build := range builds[:min(len(builds), maxBuilds)] {
		d := &dockerfile{book: b, name: name, build: build, lexer: shell.NewLex(parsed.EscapeToken), globals: map[string]string{}}
		for _, instruction := range parsed.AST.Children {
			d.apply(instruction)
		}
		b.Images = append(b.Images, d.images()...)
	}
}

// A dockerfile is the state of one build.
type dockerfile struct {
	book  *Book
	name  string
	build imageBuild
	lexer *shell.Lex
	// globals are the ARGs before the first stage.
	globals map[string]string
	stages  []*stage
}

type stage struct {
	*Image
	name string
	args map[string]string
	// setsEntrypoint and setsCmd are unset for what it only inherits.
	setsEntrypoint, setsCmd bool
}

// images returns the stage that is asked for. Without a target, those that have a command of their own come with the last.
func (d *dockerfile) images() (images []*Image) {
	for n, s := range d.stages {
		isTarget := s.name == d.build.target && s.name != "" || d.build.target == "" && n == len(d.stages)-1
		if isTarget {
			s.Tags = d.build.tags
		}
		if isTarget || d.build.target == "" && s.name != "" && (s.setsEntrypoint || s.setsCmd) {
			s.Stage = s.name
			images = append(images, s.Image)
		}
	}
	if len(images) == 1 && d.build.target == "" {
		images[0].Stage = ""
	}
	return images
}

func (d *dockerfile) apply(node *parser.Node) {
	var words []string
	for next := node.Next; next != nil; next = next.Next {
		words = append(words, next.Value)
	}
	instruction := strings.ToLower(node.Value)
	switch {
	case instruction == "from" && len(words) > 0:
		d.from(words)
		return
	case instruction == "arg":
		d.declare(words)
		return
	case len(d.stages) == 0:
		return
	}
	s := d.stages[len(d.stages)-1]
	switch instruction {
	case "env":
		// The parser gives each variable as its name, its value and the separator.
		values := map[string]string{}
		for i := 0; i+1 < len(words); i += 3 {
			values[words[i]] = d.expand(words[i+1])
		}
		maps.Copy(s.Env, values)
	case "workdir":
		s.workdir = resolve(s.workdir, d.expand(strings.Join(words, " ")))
	case "copy", "add":
		d.copy(s, node.Flags, words)
	case "run":
		d.run(s, node, words)
	case "entrypoint":
		if s.entrypoint, s.setsEntrypoint = commandOf(node, words), true; !s.setsCmd {
			s.cmd = nil
		}
	case "cmd":
		s.cmd, s.setsCmd = commandOf(node, words), true
	}
}

// commandOf returns the words of an ENTRYPOINT or a CMD, which unless it is a list is for a shell.
func commandOf(node *parser.Node, words []string) []string {
	if node.Attributes["json"] || len(words) == 0 {
		return words
	}
	return []string{"/bin/sh", "-c", strings.Join(words, " ")}
}

func (d *dockerfile) from(words []string) {
	s := &stage{Image: &Image{File: d.name, Env: map[string]string{}, book: d.book, workdir: "/"}, args: map[string]string{}}
	if base := d.stage(d.expandWith(words[0], d.globals)); base != nil {
		s.Image, s.args = base.clone(), maps.Clone(base.args)
	}
	if len(words) == 3 {
		s.name = strings.ToLower(words[2])
	}
	d.stages = append(d.stages, s)
}

// stage returns the stage of this name or number, or nil for an image from elsewhere.
func (d *dockerfile) stage(name string) *stage {
	for n, s := range d.stages {
		if s.name != "" && s.name == strings.ToLower(name) || strconv.Itoa(n) == name {
			return s
		}
	}
	return nil
}

func (d *dockerfile) declare(words []string) {
	scope := d.globals
	if len(d.stages) > 0 {
		scope = d.stages[len(d.stages)-1].args
	}
	for _, word := range words {
		name, fallback, hasDefault := strings.Cut(word, "=")
		if given, isGiven := d.build.args[name]; isGiven {
			scope[name] = given
		} else if hasDefault {
			scope[name] = d.expand(fallback)
		} else if global, isGlobal := d.globals[name]; isGlobal {
			scope[name] = global
		}
	}
}

// variables returns those that an instruction sees.
func (d *dockerfile) variables() map[string]string {
	if len(d.stages) == 0 {
		return d.globals
	}
	s := d.stages[len(d.stages)-1]
	all := maps.Clone(s.args)
	maps.Copy(all, s.Env)
	return all
}

func (d *dockerfile) expand(word string) string { return d.expandWith(word, d.variables()) }

func (d *dockerfile) expandWith(word string, variables map[string]string) string {
	expanded, _, err := d.lexer.ProcessWord(word, openScope(variables))
	if err != nil || len(expanded) > maxText {
		return Unknown
	}
	return expanded
}

// An openScope has an unknown value for any other variable, which the base image or the builder may set.
type openScope map[string]string

func (s openScope) Get(name string) (string, bool) {
	if value, found := s[name]; found {
		return value, true
	}
	return Unknown, true
}

func (s openScope) Keys() []string { return slices.Sorted(maps.Keys(s)) }

func (d *dockerfile) copy(s *stage, flags, words []string) {
	if len(words) < 2 {
		return
	}
	from := ""
	for _, flag := range flags {
		if name, isFrom := strings.CutPrefix(flag, "--from="); isFrom {
			from = d.expand(name)
		}
	}
	sources, target := words[:len(words)-1], d.expand(words[len(words)-1])
	for _, source := range sources {
		source = d.expand(source)
		if other := d.stage(from); other != nil {
			s.copyFrom(other.Image, path.Join("/", source), target)
		} else if from == "" {
			s.copyFromContext(path.Join(".", source), target)
		}
	}
}

// place returns the path that a file gets when it is copied to a target, which may be a folder.
func (i *Image) place(source, target string) string {
	full := resolve(i.workdir, target)
	isFolder := strings.HasSuffix(target, "/") || full == i.workdir || slices.Contains([]string{".", "bin", "sbin"}, path.Base(target))
	if isFolder {
		return path.Join(full, path.Base(source))
	}
	return full
}

func (i *Image) add(f file) {
	if len(i.files) < maxFiles && len(f.path) <= maxText {
		i.files = append(i.files, f)
	}
}

func (i *Image) copyFromContext(source, target string) {
	isFolder := func(name string) bool {
		info, err := fs.Stat(i.book.fsys, name)
		return err == nil && info.IsDir()
	}
	if strings.Contains(path.Base(source), "*") {
		source = path.Dir(source)
	} else if _, found := i.inContext(source, isFolder); !found || i.isBuiltBeside(source) {
		i.add(file{path: i.place(source, target), source: source, name: path.Base(source)})
		return
	}
	i.add(file{path: resolve(i.workdir, target), source: source + "/", name: path.Base(source)})
}

// isBuiltBeside reports whether a name in the context is that of a binary, though a folder has it too.
func (i *Image) isBuiltBeside(source string) bool { return len(i.book.Binaries[source]) > 0 }

// copyFrom copies a file or folder of another stage.
func (i *Image) copyFrom(other *Image, source, target string) {
	isFolder := false
	for _, f := range other.files {
		if rest, inside := below(source, f.path); inside && (rest != "." || !f.isRunnable() && path.Base(source) == path.Base(target)) {
			f.path, isFolder = path.Join(resolve(i.workdir, target), rest), true
			i.add(f)
		}
	}
	if isFolder {
		return
	}
	f, found := other.find(source)
	if !found || !f.isRunnable() {
		f = file{name: path.Base(source)}
		if sources := other.sources(source); len(sources) > 0 {
			f.source = sources[0]
		}
	}
	f.path = i.place(source, target)
	i.add(f)
}

// run follows the commands that build, link, copy and move files.
func (d *dockerfile) run(s *stage, node *parser.Node, words []string) {
	script := strings.Join(words, " ")
	if len(node.Heredocs) > 0 && strings.HasPrefix(script, "<<") {
		script = node.Heredocs[0].Content
	}
	for _, c := range commandsIn(script, s.workdir, d.variables()) {
		for _, built := range goBuilds(c) {
			pkg := s.packageAt(c.dir, built.target)
			name := built.outputFor(d.book.defaultName(pkg, built.target))
			d.book.addBinary(path.Base(name), pkg)
			s.add(file{path: resolve(c.dir, name), pkg: pkg, name: path.Base(name)})
		}
		s.applyFileCommand(c)
	}
}

func (i *Image) applyFileCommand(c command) {
	operands := slices.DeleteFunc(slices.Clone(c.words[1:]), func(word string) bool { return strings.HasPrefix(word, "-") })
	if len(operands) != 2 || !slices.Contains([]string{"ln", "cp", "mv"}, c.words[0]) {
		return
	}
	source, target := operands[0], resolve(c.dir, operands[1])
	if strings.HasSuffix(operands[1], "/") {
		target += "/"
	}
	f, found := i.find(resolve(c.dir, source))
	if c.words[0] == "ln" || !found {
		f = file{link: resolve(c.dir, source)}
	}
	f.path = i.place(source, target)
	if f.link != "" && path.Base(f.link) == path.Base(f.path) {
		return
	}
	i.add(f)
}

// packageAt returns the folder in the repository of a target of go build, or "".
func (i *Image) packageAt(dir, target string) string {
	if pkg, found := i.book.packages[target]; found {
		return pkg
	}
	full := resolve(dir, target)
	sources := i.sources(full)
	// The source may be mounted, or its files copied one by one.
	if rest, inside := below(i.workdir, full); inside {
		sources = append(sources, rest)
	}
	for _, source := range sources {
		if pkg, found := i.inContext(source, i.book.isPackage); found {
			return pkg
		}
	}
	return ""
}
