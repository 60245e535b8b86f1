package libraries

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"path"
	"regexp"
	"strconv"
	"testing"
)

// A sourcePackage is one release of a package, or its outline, as syntax.
type sourcePackage struct {
	path, name string
	text       string                  // all its files
	decls      map[string]*declaration // a method is under "Type.Method"
}

// A declaration is one top-level name of a package, or a method.
type declaration struct {
	pkg     *sourcePackage
	imports map[string]string // the paths that its file imports, by name
	kind    token.Token       // CONST, VAR, TYPE or FUNC
	source  string

	typ        ast.Expr // nil for a constant or variable whose type is implied
	value      ast.Expr
	iota       int
	isAlias    bool
	typeParams *ast.FieldList
	receiver   ast.Expr
}

func parsePackage(t *testing.T, importPath string, texts ...[]byte) *sourcePackage {
	t.Helper()
	pkg := &sourcePackage{path: importPath, decls: map[string]*declaration{}}
	for _, text := range texts {
		file, err := parser.ParseFile(token.NewFileSet(), importPath, text, parser.SkipObjectResolution)
		if err != nil {
			t.Fatal(err)
		}
		pkg.name = file.Name.Name
		pkg.text += string(text)
		pkg.addFile(file, text)
	}
	return pkg
}

func (p *sourcePackage) addFile(file *ast.File, text []byte) {
	imports := importsByName(file)
	add := func(name string, node ast.Node, d declaration) {
		d.pkg, d.imports, d.source = p, imports, string(text[node.Pos()-file.FileStart:node.End()-file.FileStart])
		p.decls[name] = &d
	}
	for _, decl := range file.Decls {
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			name, function := decl.Name.Name, declaration{kind: token.FUNC, typ: decl.Type, typeParams: decl.Type.TypeParams}
			if decl.Recv != nil {
				function.receiver = decl.Recv.List[0].Type
				name = typeName(function.receiver) + "." + name
			}
			add(name, decl, function)
		case *ast.GenDecl:
			var written *ast.ValueSpec // a constant without a value repeats the last one that has one
			for index, spec := range decl.Specs {
				switch spec := spec.(type) {
				case *ast.TypeSpec:
					add(spec.Name.Name, spec, declaration{kind: token.TYPE, typ: spec.Type, typeParams: spec.TypeParams, isAlias: spec.Assign.IsValid()})
				case *ast.ValueSpec:
					if decl.Tok == token.VAR || spec.Values != nil {
						written = spec
					}
					for i, name := range spec.Names {
						d := declaration{kind: decl.Tok, typ: written.Type, iota: index}
						if len(written.Values) == len(spec.Names) {
							d.value = written.Values[i]
						}
						add(name.Name, spec, d)
					}
				}
			}
		}
	}
}

// importsByName guesses a package's name from its path. A wrong guess makes a comparison fail, not pass.
func importsByName(file *ast.File) map[string]string {
	majorVersion := regexp.MustCompile(`^v[2-9]$`)
	imports := map[string]string{}
	for _, spec := range file.Imports {
		importPath, _ := strconv.Unquote(spec.Path.Value)
		name := path.Base(importPath)
		if spec.Name != nil {
			name = spec.Name.Name
		} else if majorVersion.MatchString(name) {
			name = path.Base(path.Dir(importPath))
		}
		imports[name] = importPath
	}
	return imports
}

// typeName returns T for T, *T, pkg.T and T[A].
func typeName(expr ast.Expr) string {
	if pointer, ok := expr.(*ast.StarExpr); ok {
		expr = pointer.X
	}
	expr, _ = splitInstance(expr)
	if qualified, ok := expr.(*ast.SelectorExpr); ok {
		return qualified.Sel.Name
	}
	return types.ExprString(expr)
}

// splitInstance takes T[A, B] apart. Any other expression has no arguments.
func splitInstance(expr ast.Expr) (generic ast.Expr, args []ast.Expr) {
	switch expr := expr.(type) {
	case *ast.IndexExpr:
		return expr.X, []ast.Expr{expr.Index}
	case *ast.IndexListExpr:
		return expr.X, expr.Indices
	}
	return expr, nil
}

// An entry is one field, interface method, parameter, result or type parameter.
type entry struct {
	name    string
	typ     ast.Expr
	unnamed bool // its name is that of its type, as for an embedded field
}

func entries(list *ast.FieldList) (all []entry) {
	if list == nil {
		return nil
	}
	for _, field := range list.List {
		if len(field.Names) == 0 {
			all = append(all, entry{typeName(field.Type), field.Type, true})
		}
		for _, name := range field.Names {
			all = append(all, entry{name.Name, field.Type, false})
		}
	}
	return all
}

// members returns the fields of a struct, or the methods and embedded types of an interface.
func (d *declaration) members() []entry {
	switch typ := d.typ.(type) {
	case *ast.StructType:
		return entries(typ.Fields)
	case *ast.InterfaceType:
		return entries(typ.Methods)
	}
	return nil
}

func (d *declaration) fieldNames() (names []string) {
	for _, field := range d.members() {
		names = append(names, field.name)
	}
	return names
}

// parameters returns the name and type of each parameter, as source.
func (d *declaration) parameters() (all []string) {
	for _, param := range entries(d.typ.(*ast.FuncType).Params) {
		all = append(all, param.name+" "+types.ExprString(param.typ))
	}
	return all
}
