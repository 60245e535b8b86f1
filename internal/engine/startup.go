package engine

import (
	"go/ast"
	"go/token"
	"slices"

	"github.com/lelint/lelint/internal/interp"
	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/program"
	"github.com/lelint/lelint/internal/reach"
)

// This file finds the code that acts on the command line, the environment or signals.
// Such state is a library's, so skipping a function that changes it would expose nothing.

// processSeeds are the calls that change a flag, a variable or the standard instance of viper, or catch a signal.
func processSeeds(tables *knowledge.Tables) reach.Seeds {
	roles := []knowledge.Role{
		knowledge.SetEnv, knowledge.ClearEnv, knowledge.LoadEnv, knowledge.OverloadEnv, knowledge.NotifyChannel, knowledge.NotifyContext,
	}
	spellings := map[string][]string{} // by import path
	for symbol, role := range tables.Roles {
		if slices.Contains(roles, role) {
			spellings[symbol.Pkg] = append(spellings[symbol.Pkg], symbol.Name)
		}
	}
	// Any other instance is in the program's hands, so that skipping a function which has it exposes it.
	spellings[knowledge.Viper] = append(knowledge.ViperSetUp(), "GetViper")
	return reach.Seeds{
		Texts: func(file *program.File) (texts []string) {
			for _, imported := range file.Imports {
				texts = append(texts, spellings[imported.Path]...)
			}
			if file.ImportsAny(knowledge.DefinesFlags) {
				texts = append(texts, "Set")
			}
			if file.ImportsAny(knowledge.IsFF) {
				texts = append(texts, "Parse")
			}
			return texts
		},
		Is: func(decl *program.Decl, node ast.Node) bool {
			for _, symbol := range symbolsAt(tables, decl.File, node) {
				if slices.Contains(roles, tables.Roles[symbol]) || symbol.Pkg == knowledge.Viper && slices.Contains(spellings[symbol.Pkg], symbol.Name) {
					return true
				}
				// ff's Parse fills the flags of any set from the environment.
				if knowledge.IsFF(symbol.Pkg) && symbol.Name == "Parse" {
					return true
				}
			}
			return setsFlag(decl, node)
		},
		PassesOn: func(*program.Decl) bool { return true },
	}
}

// setsFlag reports whether a node is the function or method Set of a flag library.
func setsFlag(decl *program.Decl, node ast.Node) bool {
	selector, ok := node.(*ast.SelectorExpr)
	if !ok || selector.Sel.Name != "Set" && selector.Sel.Name != "GlobalSet" || !decl.File.ImportsAny(knowledge.DefinesFlags) {
		return false
	}
	if set := decl.Info().Uses[selector.Sel]; set != nil && set.Pkg() != nil {
		return knowledge.DefinesFlags(set.Pkg().Path())
	}
	return knowledge.DefinesFlags(interp.TypeSymbol(decl.Info().TypeOf(selector.X)).Pkg)
}

// A startup says how one package takes part in the start of the process.
type startup struct {
	// initialization holds the init functions and variables that must run before any entry point.
	initialization []*program.Decl
	// definesFlags and loadsEnv are set if it imports a library that does.
	definesFlags, loadsEnv bool
	// rewritesArgs is set if it stores to os.Args.
	rewritesArgs bool
}

func (b *Builder) ownStartup(pkg *program.Package) *startup {
	if found, ok := b.ownStartups.Load(pkg); ok {
		return found.(*startup)
	}
	s := &startup{}
	for _, file := range pkg.Files {
		s.definesFlags = s.definesFlags || file.ImportsAny(knowledge.DefinesFlags)
		s.loadsEnv = s.loadsEnv || file.ImportsAny(knowledge.LoadsEnvOnImport)
		s.rewritesArgs = s.rewritesArgs || rewritesArgs(file)
		telling := handlesStartup(file)
		for _, decl := range file.Decls {
			if decl.IsInit() && (telling || b.sites.Has(decl) || b.process.Has(decl)) || decl.Kind == token.VAR && telling && callsOrBuilds(decl) {
				s.initialization = append(s.initialization, decl)
			}
		}
	}
	b.ownStartups.Store(pkg, s)
	return s
}

// startupOf returns the startup of root together with the own packages below it.
func (b *Builder) startupOf(root *program.Package) *startup {
	if found, ok := b.startups.Load(root); ok {
		return found.(*startup)
	}
	all := &startup{}
	for _, pkg := range root.Closure() {
		own := b.ownStartup(pkg)
		all.initialization = append(all.initialization, own.initialization...)
		all.definesFlags, all.loadsEnv, all.rewritesArgs = all.definesFlags || own.definesFlags, all.loadsEnv || own.loadsEnv, all.rewritesArgs || own.rewritesArgs
	}
	b.startups.Store(root, all)
	return all
}

// handlesStartup reports whether a file may define flags or catch signals.
func handlesStartup(file *program.File) bool {
	return file.ImportsAny(func(path string) bool { return knowledge.DefinesFlags(path) || path == "os/signal" })
}

// rewritesArgs reports whether a file stores to an element of os.Args, or gives it anything but a part of itself.
func rewritesArgs(file *program.File) bool {
	if !file.ImportsAny(func(path string) bool { return path == "os" }) {
		return false
	}
	isArgs := func(expr ast.Expr) bool {
		selector, ok := expr.(*ast.SelectorExpr)
		if !ok || selector.Sel.Name != "Args" {
			return false
		}
		qualifier := file.Imported(lastName(selector.X))
		return qualifier != nil && qualifier.Path == "os"
	}
	for _, decl := range file.DeclsWith("Args") {
		for node := range ast.Preorder(decl.Syntax()) {
			assign, ok := node.(*ast.AssignStmt)
			if !ok {
				continue
			}
			element, isElement := assign.Lhs[0].(*ast.IndexExpr)
			part, isPart := assign.Rhs[0].(*ast.SliceExpr)
			if isElement && isArgs(element.X) || isArgs(assign.Lhs[0]) && (!isPart || !isArgs(part.X)) {
				return true
			}
		}
	}
	return false
}

// eagerInitialization returns the package initialisation to run before an entry point of root.
func (b *Builder) eagerInitialization(root *program.Package) []*program.Decl {
	eager := slices.Clone(b.startupOf(root).initialization)
	for _, file := range root.Files {
		for _, decl := range file.Decls {
			if decl.IsInit() {
				eager = append(eager, decl)
			}
		}
	}
	return eager
}
