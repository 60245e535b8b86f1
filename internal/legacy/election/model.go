// Package election builds the model that the rules judge: the sites of a
// package, where their settings come from, and what happens at shutdown.
package election

import (
	"go/ast"
	"go/token"
	"slices"

	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/legacy/flow"
	"github.com/lelint/lelint/internal/legacy/program"
)

// A Model is what one package shows of leader election, its imports included.
type Model struct {
	Package *program.Package
	// Sites has a Site for each way in which the package reaches one.
	Sites             []*Site
	Strays            []Stray
	OperatorNameReads []*OperatorNameRead
	ReplicaBranches   []ReplicaBranch
	// Main is the run of func main, if the package is a command that can reach a site.
	Main *Run
	// Unfinished holds the places where a limit stopped the analysis.
	Unfinished []token.Pos
	// Vague holds the sites with a setting from a helper that was too long to follow.
	Vague []token.Pos
}

// A Place is a position with the calls that lead to it.
type Place struct {
	Pos   token.Pos
	Stack *flow.Stack
}

// A Builder makes models. It is safe for concurrent use on one program.
type Builder struct {
	tables     *knowledge.Tables
	exhaustive bool
	// Each index finds where to start for one part of the model.
	sites, flags, operatorName, setters *index
}

// NewBuilder returns a Builder. With exhaustive, it parses every file instead
// of first searching its text, and reads the set-up of controllers too; the models are the same.
func NewBuilder(exhaustive bool) *Builder {
	tables := knowledge.New()
	b := &Builder{tables, exhaustive, siteIndex(tables), flagIndex(), operatorNameIndex(tables), setterIndex()}
	if exhaustive {
		for _, x := range []*index{b.sites, b.flags, b.operatorName, b.setters} {
			x.mayHold = func(*program.File) bool { return true }
		}
	}
	return b
}

// Build returns the model of a package.
func (b *Builder) Build(pkg *program.Package) *Model {
	model := &Model{Package: pkg}
	var runs []*Run
	start := func(entries []*program.Decl) {
		for _, entry := range entries {
			if entry.Kind != token.CONST && !slices.ContainsFunc(runs, func(r *Run) bool { return r.machine.Entered(entry.Node) }) {
				runs = append(runs, b.run(entry))
			}
		}
	}
	leads := b.sites.of(pkg)
	if leads.below && pkg.IsMain() { // Lookup parses the file
		if main := pkg.Lookup("main"); main != nil && main.Func() != nil {
			start([]*program.Decl{main})
			model.Main = runs[0]
		}
	}
	start(leads.decls)
	start(b.flags.of(pkg).decls)
	start(b.operatorName.of(pkg).decls)
	start(slices.DeleteFunc(slices.Clone(b.setters.of(pkg).decls), func(decl *program.Decl) bool { return !branches(decl.Node) || decl.File.Generated() }))

	for _, run := range runs {
		model.Sites = append(model.Sites, run.Sites...)
		model.Strays = append(model.Strays, run.strays()...)
		model.ReplicaBranches = append(model.ReplicaBranches, run.replicaBranches()...)
		switch {
		case run.machine.Exhausted:
			model.Unfinished = append(model.Unfinished, run.Entry.Node.Pos())
		case run.machine.TooDeep:
			model.Unfinished = append(model.Unfinished, run.cutSites()...)
		default:
			model.Vague = append(model.Vague, run.cutSites()...)
		}
	}
	model.OperatorNameReads = b.operatorNameReads(pkg, runs)
	return model
}

func branches(node ast.Node) bool {
	for inner := range ast.Preorder(node) {
		switch inner.(type) {
		case *ast.IfStmt, *ast.SwitchStmt:
			return true
		}
	}
	return false
}

// siteIndex finds the code that leads to a site.
func siteIndex(tables *knowledge.Tables) *index {
	spellings := map[string][]string{} // by import path
	for symbol := range tables.Entries {
		spellings[symbol.Pkg] = append(spellings[symbol.Pkg], symbol.Short())
	}
	for alias, symbol := range tables.Aliases {
		if _, ok := tables.Entries[symbol]; ok {
			spellings[alias.Pkg] = append(spellings[alias.Pkg], alias.Name)
		}
	}
	return &index{
		mayHold: func(file *program.File) bool {
			return slices.ContainsFunc(file.Imports, func(path string) bool { return slices.ContainsFunc(spellings[path], file.Contains) })
		},
		isSeed: func(file *program.File, node ast.Node) bool {
			_, isEntry := tables.Entries[symbolAt(tables, file, node)]
			return isEntry
		},
		passesOn: func(*program.Decl) bool { return true },
	}
}
