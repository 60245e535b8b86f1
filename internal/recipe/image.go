package recipe

import (
	"maps"
	"path"
	"slices"
	"strings"
)

// An Image is one that the repository can build.
type Image struct {
	// File is the Dockerfile or, for ko, the folder of the package.
	File string
	// Stage is the name of its stage, if the Dockerfile makes several images.
	Stage string
	// Tags are the references that it is published under, as far as they are known.
	Tags []string
	// Env has the variables that it sets.
	Env map[string]string

	book            *Book
	entrypoint, cmd []string
	workdir         string
	// files are in the order in which they are added.
	files []file
}

// A file is one that a recipe puts in an image. One that is copied from the repository may be a folder.
type file struct {
	path string
	// pkg is the folder of the package that it is built from, and link the path that it refers to.
	pkg, link string
	// source is its path in the build context, and name what it was first called.
	source, name string
}

// A Binary is what an image has under the name of a command.
type Binary struct {
	// Package is the folder of the package that the image's recipe builds it from, or "".
	Package string
	// Name is what it was called before it was copied or linked to.
	Name string
	// Added is set if the recipe is seen to put it in the image.
	Added bool
}

func (i *Image) clone() *Image {
	copied := *i
	copied.Env, copied.files = maps.Clone(i.Env), slices.Clone(i.files)
	return &copied
}

// Binary looks up a command.
func (i *Image) Binary(command string) Binary {
	if f, found := i.find(command); found {
		return Binary{Package: f.pkg, Name: f.name, Added: true}
	}
	return Binary{Name: path.Base(command)}
}

// find returns the file at a path, or else the last of that name: neither PATH nor the base image is in view.
func (i *Image) find(name string) (file, bool) {
	const maxLinks = 8
	for links := range maxLinks {
		f, found := i.lookUp(name)
		if !found {
			return file{name: path.Base(name)}, links > 0
		}
		if f.link == "" {
			return f, true
		}
		name = f.link
	}
	return file{}, false
}

func (i *Image) lookUp(name string) (file, bool) {
	full := resolve(i.workdir, name)
	for _, f := range slices.Backward(i.files) {
		if f.path == full {
			return f, true
		}
	}
	for _, f := range slices.Backward(i.files) {
		if path.Base(f.path) == path.Base(name) && f.isRunnable() {
			return f, true
		}
	}
	return file{}, false
}

// isRunnable reports whether a file could be a command. A copied folder is often named like the binary built from it.
func (f file) isRunnable() bool { return !strings.HasSuffix(f.source, "/") }

// sources returns the paths in the build context that a path of the image may have been copied from, the likeliest first.
func (i *Image) sources(full string) (sources []string) {
	for _, f := range slices.Backward(i.files) {
		if rest, inside := below(f.path, full); inside && f.source != "" {
			sources = append(sources, path.Join(f.source, rest))
		}
	}
	return sources
}

// inContext returns the repository's path for one in the build context, which is the Dockerfile's folder or one above it.
func (i *Image) inContext(source string, exists func(string) bool) (string, bool) {
	for dir := path.Dir(i.File); ; dir = path.Dir(dir) {
		if full := path.Join(dir, source); exists(full) {
			return full, true
		}
		if dir == "." {
			return "", false
		}
	}
}

// script returns the text of a command that is a shell script of the repository, or "".
func (i *Image) script(command string) string {
	sources := i.sources(resolve(i.workdir, command))
	if f, found := i.find(command); found && f.pkg != "" {
		return ""
	} else if found && f.source != "" {
		sources = slices.Insert(sources, 0, f.source)
	}
	for _, source := range sources {
		if file, found := i.inContext(source, func(file string) bool { return i.book.text(file) != "" }); found {
			text := i.book.text(file)
			line, _, _ := strings.Cut(text, "\n")
			if strings.HasPrefix(line, "#!") && slices.ContainsFunc(strings.Fields(line), isShell) || path.Ext(file) == ".sh" {
				return text
			}
			return ""
		}
	}
	return ""
}

// ForDebugging reports whether the image is one for developers, and not the one that is shipped.
func (i *Image) ForDebugging() bool {
	for _, name := range []string{path.Base(i.File), i.Stage} {
		words := strings.FieldsFunc(strings.ToLower(name), func(c rune) bool { return strings.ContainsRune("._-", c) })
		words = slices.DeleteFunc(words, func(word string) bool { return word == "dockerfile" || word == "containerfile" })
		// "local" is also a word in the names of products.
		if slices.ContainsFunc(words, isForDevelopers) || slices.Equal(words, []string{"local"}) {
			return true
		}
	}
	if slices.ContainsFunc(strings.Split(path.Dir(i.File), "/"), isForDevelopers) {
		return true
	}
	words := slices.Concat(i.entrypoint, i.cmd)
	return len(words) > 0 && slices.Contains([]string{"dlv", "go"}, path.Base(words[0]))
}

func isForDevelopers(word string) bool {
	return slices.Contains([]string{"debug", "dev", "devel", "development", "tilt", "skaffold", "dlv", "delve"}, word)
}
