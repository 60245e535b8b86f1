package election

import (
	"go/ast"
	"go/token"
	"slices"
	"sync"

	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/legacy/flow"
	"github.com/lelint/lelint/internal/legacy/program"
)

// An index finds the declarations that lead to some kind of seed, by
// following names. It errs on the side of too many: it only says where to look.
type index struct {
	// mayHold is a quick test of a file's text. It is true of every file with a seed.
	mayHold func(*program.File) bool
	isSeed  func(*program.File, ast.Node) bool
	// passesOn reports whether mentioning a declaration that leads to a seed does so too.
	passesOn func(*program.Decl) bool

	mu       sync.Mutex
	packages map[*program.Package]*leads
	nodes    map[ast.Node]bool
}

// leads is what an index knows of one package.
type leads struct {
	// decls are in source order, those that no other one mentions first.
	decls []*program.Decl
	// passed holds the declarations that pass the lead on.
	passed map[*program.Decl]bool
	// methods holds the names of such methods, here or in any import.
	methods map[string]bool
	// below is set if the package or any that it imports has a seed.
	below bool
}

func (x *index) of(pkg *program.Package) *leads {
	x.mu.Lock()
	defer x.mu.Unlock()
	return x.visit(pkg)
}

// leadsOn reports whether a declaration, function literal or statement leads to a seed.
func (x *index) leadsOn(file *program.File, node ast.Node) bool {
	x.mu.Lock()
	defer x.mu.Unlock()
	found := x.visit(file.Pkg)
	if len(found.decls) == 0 {
		return false
	}
	result, known := x.nodes[node]
	if !known {
		x.scan(file, node, found, func() { result = true }, func(*program.Decl) {}, func(string) {})
		x.nodes[node] = result
	}
	return result
}

func (x *index) visit(pkg *program.Package) *leads {
	if x.packages == nil {
		x.packages, x.nodes = map[*program.Package]*leads{}, map[ast.Node]bool{}
	}
	if found := x.packages[pkg]; found != nil {
		return found
	}
	found := &leads{passed: map[*program.Decl]bool{}, methods: map[string]bool{}}
	x.packages[pkg] = found // before the imports, which may form a cycle
	for _, path := range pkg.ImportPaths() {
		if imported := pkg.Imports[path]; imported != nil {
			theirs := x.visit(imported)
			found.below = found.below || theirs.below
			for name := range theirs.methods {
				if ast.IsExported(name) {
					found.methods[name] = true
				}
			}
		}
	}
	if slices.ContainsFunc(pkg.Files, func(file *program.File) bool { return x.starts(file, found) }) {
		x.propagate(pkg, found)
		found.below = true
	}
	return found
}

// starts reports whether a file has a seed or mentions a lead of another package.
func (x *index) starts(file *program.File, found *leads) bool {
	likely := x.mayHold(file)
	for name := range found.methods {
		likely = likely || file.Contains(name)
	}
	for _, path := range file.Imports {
		if theirs := x.packages[file.Pkg.Imports[path]]; theirs != nil {
			for decl := range theirs.passed {
				likely = likely || ast.IsExported(decl.Name) && file.Contains(decl.Name)
			}
		}
	}
	starts := false
	if likely {
		x.scan(file, file.Syntax(), found, func() { starts = true }, func(*program.Decl) {}, func(string) {})
	}
	return starts
}

// scan calls lead for each seed or known lead under node, local for each
// mention of another declaration of the package, and method for each other selected name.
func (x *index) scan(file *program.File, node ast.Node, found *leads, lead func(), local func(*program.Decl), method func(string)) {
	var visit func(ast.Node) bool
	visit = func(node ast.Node) bool {
		if node == nil {
			return false
		}
		if x.isSeed(file, node) {
			lead()
		}
		switch node := node.(type) {
		case *ast.FuncDecl:
			if ast.Inspect(node.Type, visit); node.Body != nil {
				ast.Inspect(node.Body, visit)
			}
			return false
		case *ast.Ident:
			decl := file.Pkg.Lookup(node.Name)
			if decl == nil && x.importsLead(file, file.DotImports(), node.Name) || found.passed[decl] {
				lead()
			} else if decl != nil {
				local(decl)
			}
		case *ast.SelectorExpr:
			if id, ok := node.X.(*ast.Ident); ok {
				if path, ok := file.Imported(id.Name); ok && x.importsLead(file, []string{path}, node.Sel.Name) {
					lead()
				}
			}
			if found.methods[node.Sel.Name] && !isQualified(file, node) {
				lead()
			} else if !isQualified(file, node) {
				method(node.Sel.Name)
			}
			ast.Inspect(node.X, visit)
			return false
		}
		return true
	}
	ast.Inspect(node, visit)
}

// isQualified reports whether a selector starts with an import's name that is never declared anew.
func isQualified(file *program.File, selector *ast.SelectorExpr) bool {
	id, ok := selector.X.(*ast.Ident)
	if !ok {
		return false
	}
	_, imported := file.Imported(id.Name)
	return imported && !file.Shadows(id.Name)
}

func (x *index) importsLead(file *program.File, paths []string, name string) bool {
	for _, path := range paths {
		if theirs := x.packages[file.Pkg.Imports[path]]; theirs != nil && len(theirs.passed) > 0 && theirs.passed[file.Pkg.Imports[path].Lookup(name)] {
			return true
		}
	}
	return false
}

// propagate finds all the leads of a package that has some.
func (x *index) propagate(pkg *program.Package, found *leads) {
	var all, queue []*program.Decl
	users := map[*program.Decl][]*program.Decl{}
	callers := map[string][]*program.Decl{}
	for _, file := range pkg.Files {
		for _, decl := range file.Decls() {
			if decl.Kind == token.TYPE {
				continue
			}
			all = append(all, decl)
			x.scan(file, body(decl), found, func() { queue = append(queue, decl) },
				func(used *program.Decl) { users[used] = append(users[used], decl) },
				func(name string) { callers[name] = append(callers[name], decl) })
		}
	}
	leading, mentioned := map[*program.Decl]bool{}, map[*program.Decl]bool{}
	for ; len(queue) > 0; queue = queue[1:] {
		decl := queue[0]
		if leading[decl] {
			continue
		}
		if leading[decl] = true; !x.passesOn(decl) {
			continue
		}
		found.passed[decl] = true
		next := users[decl]
		if decl.IsMethod() {
			found.methods[decl.ShortName()] = true
			next = callers[decl.ShortName()]
		}
		mentioned[decl] = slices.ContainsFunc(next, func(user *program.Decl) bool { return user != decl })
		queue = append(queue, next...)
	}
	for _, wanted := range []bool{false, true} {
		for _, decl := range all {
			if leading[decl] && mentioned[decl] == wanted {
				found.decls = append(found.decls, decl)
			}
		}
	}
}

func body(decl *program.Decl) ast.Node {
	if decl.Spec != nil {
		return decl.Spec
	}
	return decl.Node
}

// symbolAt returns the library symbol that a name or qualified name refers to, if any.
func symbolAt(tables *knowledge.Tables, file *program.File, node ast.Node) knowledge.Symbol {
	switch node := node.(type) {
	case *ast.SelectorExpr:
		if id, ok := node.X.(*ast.Ident); ok {
			if path, ok := file.Imported(id.Name); ok {
				return tables.Resolve(path, node.Sel.Name)
			}
		}
	case *ast.Ident:
		if len(file.DotImports()) > 0 {
			_, symbol := flow.Resolve(tables, file, node)
			return symbol
		}
	}
	return knowledge.Symbol{}
}
