package manifest

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/lelint/lelint/internal/confine"
)

// Read reads the named files and directories, and stdin for "-". The plain
// files among them are taken to be applied together. A directory is built if it
// has a kustomization, and else searched as by Discover.
// What cannot be read becomes Errors.
func Read(paths []string, stdin io.Reader, opts Options) *Result {
	r := newReader(opts, namedFolders(paths)...)
	var plain []*objects
	var warnings []Problem
	var seen []string
	for _, path := range paths {
		if slices.Contains(seen, filepath.Clean(path)) {
			continue
		}
		seen = append(seen, filepath.Clean(path))
		if o := r.readNamed(path, stdin); o != nil {
			plain = append(plain, o)
			for _, w := range o.fragments {
				warnings = append(warnings, *problemAt(w.Pos, "%s %s lacks a selector or an image, so it is taken for a patch", w.Kind, w.Name))
			}
		}
	}
	if len(plain) > 0 {
		r.loose = append(r.loose, plain...)
		r.addPlain(plain[0].path, plain)
	}
	result := r.result()
	result.Warnings, result.Errors = warnings, append(result.Errors, r.problems...)
	return result
}

// readNamed returns the objects of a plain file. Anything else it adds itself.
func (r *reader) readNamed(path string, stdin io.Reader) *objects {
	if path == "-" {
		src, problem := readSource(Stdin, stdin, new(bytes.Buffer))
		if problem != nil {
			r.report(problem)
			return nil
		}
		r.loader.sources[Stdin] = src
		if at := r.templateLocator(src); at != nil {
			if docs, problem := (&parser{src: src}).documents(src.text, at); problem == nil {
				return readObjects(Stdin, docs)
			}
		}
		return r.readNamedFile(Stdin)
	}
	abs, err := filepath.Abs(path)
	if err != nil {
		r.report(fileProblem(path, err))
		return nil
	}
	info, err := os.Stat(abs)
	switch {
	case err != nil:
		r.report(fileProblem(abs, err))
	case info.IsDir():
		r.addNamedDirectory(abs)
	case isKustomizationName(info.Name()):
		r.addNamedDirectory(filepath.Dir(abs))
	default:
		// The user has named it, so it may lie anywhere, or be a pipe.
		src, problem := openSource(os.Open, abs, new(bytes.Buffer))
		if problem == nil {
			r.loader.sources[abs] = src
			return r.readNamedFile(abs)
		}
		r.report(problem)
	}
	return nil
}

// namedFolders returns the folders that some paths open up. A kustomization needs its repository, where its bases lie.
func namedFolders(paths []string) (dirs []string) {
	for _, path := range paths {
		dir, err := filepath.Abs(path)
		if isKustomizationName(filepath.Base(dir)) {
			dir = filepath.Dir(dir)
		}
		if err == nil && isFolder(dir) {
			dirs = append(dirs, confine.Around(dir)...)
		}
	}
	return dirs
}

const renderFirst = "name the folder of its chart, or render it first and pipe that to lelint -manifests -"

func (r *reader) readNamedFile(path string) *objects {
	f := r.loader.loadObjects(path, allButDefinitions)
	switch {
	case f.isTemplate():
		r.report(problemAt(f.problem.Pos, "%s; if this is a template, %s", f.problem.Cause, renderFirst))
	case f.problem != nil:
		r.report(f.problem)
	case !slices.ContainsFunc(f.docs, func(doc *node) bool { return doc.get("kind") != nil }):
		// Such is the output of a renderer that failed earlier in the pipe.
		r.report(problemAt(Position{File: path}, "holds no Kubernetes objects"))
	default:
		return readObjects(path, f.docs)
	}
	return nil
}

func (r *reader) addNamedDirectory(dir string) {
	if findKustomization(r.loader.area, dir) != "" {
		b := r.builder.build(dir)
		for _, problem := range b.problems {
			r.report(problem)
		}
		r.addBuilt(b.objects)
		return
	}
	bundles, templates := len(r.bundles), r.templates
	t := &tree{area: r.loader.area}
	r.addTree(dir, t)
	switch {
	case len(r.bundles) == bundles && r.templates > templates:
		r.report(problemAt(Position{File: dir}, "holds only templates; %s", renderFirst))
	case len(t.dirs)+len(t.charts) == 0 && len(t.problems) == 0:
		r.report(problemAt(Position{File: dir}, "holds no YAML or JSON files"))
	}
}
