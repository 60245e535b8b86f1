package passes

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lelint/lelint/internal/engine"
	"github.com/lelint/lelint/internal/program"
)

// Sources is the fact that lets an importer find a package's source. It lists
// the own packages below it too, because go vet hands facts to direct importers
// only. A package that is not own source exports Versions alone.
// It has no maps, so that it always encodes to the same bytes.
type Sources struct {
	Modules []ModuleSources
	// Versions holds "module@version" for the libraries below the package.
	Versions []string
	Summary  engine.Summary
}

// AFact marks Sources as a fact.
func (*Sources) AFact() {}

func (s *Sources) String() string { return fmt.Sprintf("sources of %d packages", len(indexOf(s))) }

// ModuleSources are the packages of one module in a fact.
type ModuleSources struct {
	Module   Module
	Packages []PackageSources
}

// A Module is a module of own source or, without a path, the src folder of a GOPATH.
type Module struct {
	Path string
	// Dir is where it lay when the fact was made. A cached fact can outlive that checkout.
	Dir       string
	GoVersion string
}

// PackageSources identifies the files that the driver chose for a package.
type PackageSources struct {
	// Folder is relative to the module, with forward slashes.
	Folder string
	// Files holds their names without ".go", joined by slashes.
	Files string
	// Digest is that of their text. It also makes the fact change with the
	// source, so that a driver does not answer for an importer from its cache.
	Digest uint64
}

func describe(folder string, files []*program.File) PackageSources {
	var names []string
	var texts [][]byte
	for _, file := range files {
		names, texts = append(names, strings.TrimSuffix(filepath.Base(file.Path), ".go")), append(texts, file.Text)
	}
	return PackageSources{Folder: folder, Files: strings.Join(names, "/"), Digest: digest(texts)}
}

func digest(texts [][]byte) uint64 {
	hash := sha256.New()
	for _, text := range texts {
		hash.Write(text)
		hash.Write([]byte{0}) // which Go source cannot hold
	}
	return binary.BigEndian.Uint64(hash.Sum(nil))
}

// paths returns where the files are if the module is in root.
func (p PackageSources) paths(root string) (paths []string) {
	for name := range strings.SplitSeq(p.Files, "/") {
		paths = append(paths, filepath.Join(root, filepath.FromSlash(p.Folder), name+".go"))
	}
	return paths
}

// An index holds the packages of some facts, by import path.
type index map[string]indexed

type indexed struct {
	module Module
	PackageSources
}

func indexOf(facts ...*Sources) index {
	all := index{}
	for _, fact := range facts {
		for _, group := range fact.Modules {
			for _, pkg := range group.Packages {
				all.add(group.Module, pkg)
			}
		}
	}
	return all
}

func (x index) add(module Module, pkg PackageSources) {
	x[path.Join(module.Path, pkg.Folder)] = indexed{module, pkg}
}

// byModule returns the index in the form that a fact has.
func (x index) byModule() (groups []ModuleSources) {
	for _, importPath := range slices.Sorted(maps.Keys(x)) {
		entry := x[importPath]
		i := slices.IndexFunc(groups, func(group ModuleSources) bool { return group.Module == entry.module })
		if i < 0 {
			i, groups = len(groups), append(groups, ModuleSources{Module: entry.module})
		}
		groups[i].Packages = append(groups[i].Packages, entry.PackageSources)
	}
	return groups
}
