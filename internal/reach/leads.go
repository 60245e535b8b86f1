package reach

import (
	"go/ast"
	"go/token"
	"maps"
	"slices"
	"sync"

	"github.com/lelint/lelint/internal/program"
)

// Seeds describe the syntax that is of interest.
type Seeds struct {
	// Texts returns strings of which a seed in the file has at least one.
	Texts func(*program.File) []string
	// Is reports whether a node of a declaration is a seed.
	Is func(*program.Decl, ast.Node) bool
	// PassesOn reports whether code that mentions a declaration with a lead has a lead too.
	PassesOn func(*program.Decl) bool
}

// Leads finds the code that leads to seeds: that which holds one, or mentions a declaration that leads to one.
type Leads struct {
	index *Index
	seeds Seeds

	// found maps each *program.Package to its []seed.
	found sync.Map

	mu       sync.Mutex
	packages map[*program.Package]*packageLeads
}

type packageLeads struct {
	// places holds, for each declaration, where it has a seed or mentions a lead.
	places map[*program.Decl][]token.Pos
	// ordered holds those declarations in source order, but those that no other one mentions first.
	ordered []*program.Decl
	// passed holds the leads that an importer can mention: the package's own, and the methods below it.
	passed []Name
	// below is set if the package or any that it imports has a seed.
	below bool
}

// Leads returns a search for these seeds. It is safe for concurrent use.
func (x *Index) Leads(seeds Seeds) *Leads {
	return &Leads{index: x, seeds: seeds, packages: map[*program.Package]*packageLeads{}}
}

// In returns the declarations of a package that lead to a seed, those that no other one mentions first.
func (l *Leads) In(pkg *program.Package) []*program.Decl { return l.of(pkg).ordered }

// Below reports whether the package or any that it imports has a seed.
func (l *Leads) Below(pkg *program.Package) bool { return l.of(pkg).below }

// Passed returns the leads that an importer of the package can mention.
func (l *Leads) Passed(pkg *program.Package) []Name { return l.of(pkg).passed }

// Within reports whether a node of a declaration leads to a seed.
func (l *Leads) Within(decl *program.Decl, node ast.Node) bool {
	for _, pos := range l.of(decl.File.Pkg).places[decl] {
		if program.Holds(node, pos) {
			return true
		}
	}
	return false
}

func (l *Leads) of(pkg *program.Package) *packageLeads {
	l.seedsIn(pkg) // most of the work, which needs no lock
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.visit(pkg)
}

func (l *Leads) visit(pkg *program.Package) *packageLeads {
	if found := l.packages[pkg]; found != nil {
		return found
	}
	found := &packageLeads{places: map[*program.Decl][]token.Pos{}}
	l.packages[pkg] = found // before the imports, which may form a cycle
	var queue []Name
	for _, path := range slices.Sorted(maps.Keys(pkg.Imports)) {
		theirs := l.visit(pkg.Imports[path])
		found.below = found.below || theirs.below
		for _, lead := range theirs.passed {
			if !slices.Contains(queue, lead) {
				queue = append(queue, lead)
			}
		}
	}
	note := func(decl *program.Decl, pos token.Pos) {
		if found.places[decl] == nil && l.seeds.PassesOn(decl) {
			queue = append(queue, namesOf(decl, pos)...)
		} else if decl.Kind == token.CONST && l.seeds.PassesOn(decl) {
			queue = append(queue, unlisted(queue, namesOf(decl, pos))...)
		}
		found.places[decl], found.below = append(found.places[decl], pos), true
	}
	for _, seed := range l.seedsIn(pkg) {
		note(seed.decl, seed.pos)
	}

	mentioned := map[*program.Decl]bool{}
	for i := 0; i < len(queue); i++ {
		lead := queue[i]
		for _, mention := range l.index.Mentions(pkg, lead) {
			mentioned[lead.Decl] = mentioned[lead.Decl] || mention.In != lead.Decl
			note(mention.In, mention.Expr.Pos())
		}
		if ast.IsExported(lead.Name) && (lead.Decl.File.Pkg == pkg || lead.Decl.IsMethod()) {
			found.passed = append(found.passed, lead)
		}
	}
	found.ordered = outermostFirst(pkg, found.places, mentioned)
	return found
}

type seed struct {
	decl *program.Decl
	pos  token.Pos
}

func (l *Leads) seedsIn(pkg *program.Package) []seed {
	if found, ok := l.found.Load(pkg); ok {
		return found.([]seed)
	}
	var seeds []seed
	for _, file := range pkg.Files {
		for _, decl := range l.index.candidates(file, l.seeds.Texts(file)...) {
			if decl.Kind == token.TYPE {
				continue
			}
			for node := range ast.Preorder(decl.Syntax()) {
				if l.seeds.Is(decl, node) {
					seeds = append(seeds, seed{decl, node.Pos()})
				}
			}
		}
	}
	l.found.Store(pkg, seeds)
	return seeds
}

// namesOf returns the names through which a lead at pos can be mentioned. Of a block of constants, those are the ones on its line.
func namesOf(decl *program.Decl, pos token.Pos) []Name {
	names := decl.Names
	if block, ok := decl.Syntax().(*ast.GenDecl); ok {
		names = nil
		for _, spec := range block.Specs {
			for _, id := range spec.(*ast.ValueSpec).Names {
				if program.Holds(spec, pos) {
					names = append(names, id.Name)
				}
			}
		}
	}
	var usable []Name
	for _, name := range names {
		if name != "_" && !decl.IsInit() && !decl.IsMain() {
			usable = append(usable, Name{decl, name})
		}
	}
	return usable
}

func unlisted(list, names []Name) []Name {
	return slices.DeleteFunc(names, func(name Name) bool { return slices.Contains(list, name) })
}

func outermostFirst(pkg *program.Package, places map[*program.Decl][]token.Pos, mentioned map[*program.Decl]bool) []*program.Decl {
	if len(places) == 0 {
		return nil
	}
	var outer, inner []*program.Decl
	for _, file := range pkg.Files {
		for _, decl := range file.Decls {
			switch {
			case places[decl] == nil || decl.Kind == token.TYPE:
			case mentioned[decl]:
				inner = append(inner, decl)
			default:
				outer = append(outer, decl)
			}
		}
	}
	return append(outer, inner...)
}

// Has reports whether a declaration leads to a seed.
func (l *Leads) Has(decl *program.Decl) bool { return l.of(decl.File.Pkg).places[decl] != nil }
