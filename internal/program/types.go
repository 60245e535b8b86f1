package program

import (
	"go/ast"
	"go/token"
	"go/types"
)

// Info returns the types of the nodes under d.Syntax(), function bodies
// included. The names that d itself declares have no entry in it.
func (d *Decl) Info() *types.Info {
	d.infoOnce.Do(func() {
		parsed, pkg := d.parsed(), d.File.Pkg
		d.info = newInfo()
		pkg.Program.typesMu.Lock()
		defer pkg.Program.typesMu.Unlock()
		refs := &references{pkg: pkg, scope: d.File.imported(), bodies: true}
		refs.collect(parsed.Decls[0])
		pkg.Program.declare(refs.decls)
		pkg.check(pkg.types, []*ast.File{refs.fileWith(parsed, blank(parsed.Decls[0]))}, d.info, nil)
	})
	return d.info
}

// Object returns what a package-level name means, or nil.
func (p *Package) Object(name string) types.Object {
	p.Program.typesMu.Lock()
	defer p.Program.typesMu.Unlock()
	if decl := p.Lookup(name); decl != nil {
		p.Program.declare([]*Decl{decl})
	}
	return p.types.Scope().Lookup(name)
}

// DeclOf returns the declaration of own source that declares a package-level
// object or a concrete method. For any other object it returns nil.
func (p *Program) DeclOf(object types.Object) *Decl {
	if object == nil || object.Pkg() == nil {
		return nil
	}
	_, isFunc := object.(*types.Func)
	if !isFunc && object.Parent() != object.Pkg().Scope() {
		return nil
	}
	decl := p.DeclAt(object.Pos())
	if decl == nil || decl.File.Pkg.library || isFunc && (decl.Kind != token.FUNC || decl.Names[0] != object.Name()) {
		return nil
	}
	return decl
}

func newInfo() *types.Info {
	return &types.Info{
		Types:      map[ast.Expr]types.TypeAndValue{},
		Defs:       map[*ast.Ident]types.Object{},
		Uses:       map[*ast.Ident]types.Object{},
		Implicits:  map[ast.Node]types.Object{},
		Selections: map[*ast.SelectorExpr]*types.Selection{},
		Instances:  map[*ast.Ident]types.Instance{},
	}
}

// blank returns a copy of a declaration with _ for its names. go/types checks
// such a declaration in full, and adds nothing to the package.
func blank(node ast.Decl) ast.Decl {
	unnamed := func(id *ast.Ident) *ast.Ident { return &ast.Ident{NamePos: id.NamePos, Name: "_"} }
	if fn, ok := node.(*ast.FuncDecl); ok {
		copied := *fn
		copied.Name = unnamed(fn.Name)
		return &copied
	}
	block := *node.(*ast.GenDecl)
	specs := block.Specs
	block.Specs = nil
	for _, spec := range specs {
		switch spec := spec.(type) {
		case *ast.TypeSpec:
			copied := parenthesized(spec)
			copied.Name = unnamed(spec.Name)
			block.Specs = append(block.Specs, copied)
		case *ast.ValueSpec:
			copied := *spec
			copied.Names = nil
			for _, name := range spec.Names {
				copied.Names = append(copied.Names, unnamed(name))
			}
			block.Specs = append(block.Specs, &copied)
		}
	}
	return &block
}

// parenthesized returns a copy of "type A B" as "type A (B)". Looking for cycles,
// go/types follows a bare name, and panics if an earlier batch declared it.
func parenthesized(spec *ast.TypeSpec) *ast.TypeSpec {
	copied := *spec
	if id, ok := spec.Type.(*ast.Ident); ok {
		copied.Type = &ast.ParenExpr{Lparen: id.Pos(), X: id, Rparen: id.End() - 1}
	}
	return &copied
}

// declare adds declarations to the scopes of their packages, with all that their types depend on.
func (p *Program) declare(decls []*Decl) {
	for _, decl := range decls {
		if !decl.declared {
			decl.File.Pkg.declare(decls)
		}
	}
}

// declare declares those of wanted that are the package's. Declarations of one
// package may refer to each other in any order, so they are checked as a batch,
// after those of other packages.
func (p *Package) declare(wanted []*Decl) {
	var batch, foreign []*Decl
	var files []*ast.File
	add := func(decls []*Decl) {
		for _, decl := range decls {
			if !decl.declared && decl.File.Pkg == p {
				decl.declared = true
				batch = append(batch, decl)
			}
		}
	}
	add(wanted)
	for i := 0; i < len(batch); i++ {
		parsed, head := batch[i].head()
		refs := &references{pkg: p, scope: batch[i].File.imported()}
		refs.collect(head)
		files = append(files, refs.fileWith(parsed, head))
		add(refs.decls)
		for _, decl := range refs.decls {
			if !decl.declared {
				foreign = append(foreign, decl)
			}
		}
		// go/types panics if it adds a method, through an alias, to a type of an earlier batch.
		if batch[i].Kind == token.TYPE && !batch[i].Syntax().(*ast.TypeSpec).Assign.IsValid() {
			add(p.Methods(batch[i].Names[0]))
		}
	}
	p.Program.declare(foreign)
	p.check(p.types, files, nil, nil)
}

// head returns as much of the declaration as its type depends on.
func (d *Decl) head() (*ast.File, ast.Decl) {
	if d.Kind == token.FUNC {
		parsed := d.parseUpTo(d.headEnd)
		return parsed, parsed.Decls[0]
	}
	if spec, ok := d.Syntax().(*ast.TypeSpec); ok {
		return d.parsed(), &ast.GenDecl{Tok: token.TYPE, Specs: []ast.Spec{parenthesized(spec)}}
	}
	if spec, ok := d.Syntax().(*ast.ValueSpec); ok && spec.Type != nil {
		return d.parsed(), &ast.GenDecl{Tok: token.VAR, Specs: []ast.Spec{&ast.ValueSpec{Names: spec.Names, Type: spec.Type}}}
	}
	return d.parsed(), d.parsed().Decls[0]
}

// check type-checks files as part of target. Without info it skips function bodies.
func (p *Package) check(target *types.Package, files []*ast.File, info *types.Info, report func(error)) {
	if report == nil {
		report = func(error) {} // without a handler, go/types stops at the first error
	}
	config := &types.Config{Importer: importer{p}, IgnoreFuncBodies: info == nil, Error: report}
	_ = types.NewChecker(config, p.Program.fset, target, info).Files(files) // report has seen each error
}
