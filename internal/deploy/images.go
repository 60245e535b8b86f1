package deploy

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lelint/lelint/internal/recipe"
)

// This file picks the recipes that make a container's image.

// A builtImage is one that the repository's recipes make.
type builtImage struct {
	*recipe.Image
	// file is where its recipe lies, and published has the names in its tags.
	file      string
	published []string
	isShipped bool
}

// A library is the repository's recipes, joined to its programs.
type library struct {
	images []*builtImage
	// builtAs has the programs that are built under each name. One that is not among those in view is nil.
	builtAs map[string][]*Program
	// byFolder has the programs, by the folders that recipes know them by.
	byFolder map[string]*Program
}

func (r *Repository) readRecipes() *library {
	l := &library{builtAs: map[string][]*Program{}, byFolder: map[string]*Program{}}
	if r.Files == nil {
		return l
	}
	folderOf := func(dir string) (string, bool) {
		relative, err := filepath.Rel(r.Root, dir)
		return filepath.ToSlash(relative), err == nil && filepath.IsLocal(relative)
	}
	top, packages := r.Dir, map[string]string{}
	for _, p := range r.Programs {
		if folder, inside := folderOf(p.dir); inside {
			l.byFolder[folder], packages[p.Package.Path] = p, folder
		}
		if _, inside := folderOf(p.moduleDir); inside && isWithin(top, p.moduleDir) {
			top = p.moduleDir
		}
	}
	topFolder, _ := folderOf(top)
	book := recipe.Read(r.Files, topFolder, packages)
	for name, folders := range book.Binaries {
		for _, folder := range folders {
			l.builtAs[name] = append(l.builtAs[name], l.byFolder[folder])
		}
	}
	for _, i := range book.Images {
		built := &builtImage{Image: i, file: filepath.Join(r.Root, filepath.FromSlash(i.File)), isShipped: !i.ForDebugging()}
		for _, tag := range i.Tags {
			if name := publishedName(tag); name != "" {
				built.published = append(built.published, name)
			}
		}
		l.images = append(l.images, built)
	}
	return l
}

func (l *library) imagesWhere(keep func(*builtImage) bool) (images []*builtImage) {
	for _, i := range l.images {
		if keep(i) {
			images = append(images, i)
		}
	}
	return images
}

// published returns the images that recipes publish under the name of the container's. Those near the manifest come first.
func (s *search) published() []*builtImage {
	name := squeezed(wordsOf(s.image.name))
	if s.claim == foreign && isCommon(s.image.name) {
		return nil
	}
	isIt := func(i *builtImage) bool { return i.isShipped && slices.Contains(i.published, name) }
	if near := s.imagesWhere(func(i *builtImage) bool { return isIt(i) && isWithin(i.file, s.home) }); len(near) > 0 || isCommon(s.image.name) {
		return near
	}
	return s.imagesWhere(isIt)
}

// label returns what the place of a recipe says of its image: "webhook" for Dockerfile.webhook, or images/webhook/Dockerfile.
// It is empty for the plain recipe of the project's main image.
func (s *search) label(i *builtImage) []string {
	isUnsaid := func(word string) bool {
		return slices.Contains([]string{
			"dockerfile", "containerfile", "docker", "build", "builder", "image", "images", "container", "containers", "package", "packaging",
			"hack", "dist", "deploy", "cluster", "ci", "release", "goreleaser", "final", "prod", "production", "runtime",
		}, word)
	}
	rest, _ := filepath.Rel(s.home, i.file)
	for _, name := range slices.Backward(append(strings.Split(filepath.ToSlash(rest), "/"), i.Stage)) {
		if len(without(wordsOf(name), isUnsaid)) > 0 {
			return without(without(s.project.rest(name), isUnsaid), isRole)
		}
	}
	return nil
}

// labelled returns the shipped images near the manifest whose labels pass a test.
func (s *search) labelled(fits func(label []string) bool) []*builtImage {
	return s.imagesWhere(func(i *builtImage) bool { return i.isShipped && isWithin(i.file, s.home) && fits(s.label(i)) })
}

func (s *search) plainImages() []*builtImage {
	return s.labelled(func(label []string) bool { return len(label) == 0 })
}

// fittingImages returns the recipes that the name of the container's image points to.
func (s *search) fittingImages() []*builtImage {
	if s.claim == placeholder {
		// Only the workload's name is left to go by.
		words := s.project.rest(s.workload.Name + " " + s.container.Name.Value)
		if images := s.labelled(func(label []string) bool { return len(label) > 0 && hasAll(words, label) }); len(images) > 0 {
			return images
		}
	}
	if images := s.published(); len(images) > 0 {
		if s.claim != placeholder {
			s.claim, s.isPublished = own, true
		}
		return images
	}
	switch s.claim {
	case foreign:
		return nil
	case placeholder:
		return s.imagesForPlaceholder()
	}
	wanted := squeezed(without(s.project.rest(s.image.name), isRole))
	return s.labelled(func(label []string) bool { return squeezed(label) == wanted })
}

// imagesForPlaceholder returns the recipes that an image without a name may stand for.
func (s *search) imagesForPlaceholder() []*builtImage {
	if len(s.container.Command) == 0 {
		return s.plainImages()
	}
	command := s.container.Command[0].Value
	return s.imagesWhere(func(i *builtImage) bool { return i.isShipped && isWithin(i.file, s.home) && i.Binary(command).Added })
}

// runsByDefault reports whether a binary is the one that the image runs unless it is told otherwise.
func (i *builtImage) runsByDefault(binary string) bool {
	return path.Base(recipe.Start(i.Image, recipe.Container{}).Binary) == path.Base(binary)
}
