package engine

import (
	"go/token"
	"slices"

	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/program"
)

// A startup holds the parts of one package that can act on the command line, the environment or
// signals. Such state is a library's, where no search for a variable of own source would find them.
type startup struct {
	files []*program.File
	// initialization holds the init functions and variables that must run before any entry point.
	initialization []*program.Decl
}

func (b *Builder) startupOf(pkg *program.Package) *startup {
	if found, ok := b.startups.Load(pkg); ok {
		return found.(*startup)
	}
	s := &startup{}
	for _, file := range pkg.Files {
		telling := handlesStartup(file)
		if telling || file.ImportsAny(knowledge.HasEnvironment) {
			s.files = append(s.files, file)
		}
		for _, decl := range file.Decls {
			if decl.IsInit() && (telling || b.sites.Has(decl)) || decl.Kind == token.VAR && telling && callsOrBuilds(decl) {
				s.initialization = append(s.initialization, decl)
			}
		}
	}
	b.startups.Store(pkg, s)
	return s
}

// handlesStartup reports whether a file may define flags or catch signals.
func handlesStartup(file *program.File) bool {
	return file.ImportsAny(func(path string) bool { return knowledge.DefinesFlags(path) || path == "os/signal" })
}

// startupFiles returns the files in and below root that can act on the command line, the environment or signals.
func (b *Builder) startupFiles(root *program.Package) []*program.File {
	var files []*program.File
	for _, pkg := range root.Closure() {
		files = append(files, b.startupOf(pkg).files...)
	}
	return files
}

// importsBelow reports whether one of the startupFiles has an import that passes the test.
func (b *Builder) importsBelow(root *program.Package, test func(path string) bool) bool {
	return slices.ContainsFunc(b.startupFiles(root), func(file *program.File) bool { return file.ImportsAny(test) })
}

// seesFlagLibrary reports whether a package, or an own one below it, imports a flag library.
func (b *Builder) seesFlagLibrary(root *program.Package) bool {
	found, ok := b.seesFlags.Load(root)
	if !ok {
		found, _ = b.seesFlags.LoadOrStore(root, b.importsBelow(root, knowledge.DefinesFlags))
	}
	return found.(bool)
}

// eagerInitialization returns the package initialisation to run before an entry point of root.
func (b *Builder) eagerInitialization(root *program.Package) []*program.Decl {
	var eager []*program.Decl
	for _, pkg := range root.Closure() {
		eager = append(eager, b.startupOf(pkg).initialization...)
	}
	for _, file := range root.Files {
		for _, decl := range file.Decls {
			if decl.IsInit() {
				eager = append(eager, decl)
			}
		}
	}
	return eager
}
