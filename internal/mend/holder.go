package mend

import (
	"go/ast"
	"go/token"
	"go/types"

	"github.com/lelint/lelint/internal/election"
	"github.com/lelint/lelint/internal/program"
)

// A holder is the struct that carries the anchor's value to the options:
//
//	fs.BoolVar(&o.elect, "leader-elect", false, "")
//	ctrl.Options{LeaderElection: opts.elect}
type holder struct {
	// variable is the field, and field its declaration.
	variable *types.Var
	field    *ast.Field
	// bound and read are the struct as the anchor and the options write it: o and opts.
	bound, read ast.Expr
}

// findHolder returns the anchor's struct if a new field of it is sure to take the same way to the options, and else nil.
func findHolder(fix *Fix, options *options, anchor *anchor) *holder {
	bound, variable := selectedField(anchor.decl, anchor.target())
	read := options.readerOf(variable)
	if read == nil || isCopiedInto(fix.File.Pkg, variable) {
		return nil
	}
	pkg := fix.File.Pkg
	home := pkg.Program.DeclAt(variable.Pos())
	if home == nil || home.File != fix.File {
		return nil
	}
	// An importer could build the struct, and so leave the new field empty.
	if !pkg.IsMain() && token.IsExported(home.Name()) && options.decl != anchor.decl {
		return nil
	}
	for node := range ast.Preorder(home.Syntax()) {
		if field, ok := node.(*ast.Field); ok && len(field.Names) > 0 && holds(fix.File, field, fix.offset(variable.Pos())) {
			_, alone := fix.lineEnd(field.End())
			if _, isOuter := field.Type.(*ast.StructType); alone && !isOuter {
				return &holder{variable, field, bound, read}
			}
		}
	}
	return nil
}

// readerOf returns the struct from which the options take a setting that is just this field, or nil.
func (o *options) readerOf(field *types.Var) ast.Expr {
	for key := range election.NumKeys {
		origins := o.site.Settings[key].Origins
		// With another origin, there may be a struct that the flags were never bound to.
		if field == nil || len(origins) != 1 || origins[0].Flag == nil || o.element(key) == nil {
			continue
		}
		if owner, read := selectedField(o.decl, o.element(key).Value); read == field {
			return owner
		}
	}
	return nil
}

// selectedField takes x.f, &x.f or !x.f apart, if f is a field and x can be written again.
func selectedField(decl *program.Decl, expr ast.Expr) (ast.Expr, *types.Var) {
	if unary, ok := expr.(*ast.UnaryExpr); ok {
		expr = unary.X
	}
	selector, _ := expr.(*ast.SelectorExpr)
	selection := decl.Info().Selections[selector]
	if selection == nil || selection.Kind() != types.FieldVal || !isRepeatable(decl.Info(), selector.X) {
		return nil, nil
	}
	return selector.X, selection.Obj().(*types.Var)
}

// isCopiedInto reports whether the package stores anything but a constant in a
// field. Such a copy, made field by field, would leave the new ones behind.
func isCopiedInto(pkg *program.Package, field *types.Var) bool {
	for _, file := range pkg.Files {
		for _, decl := range file.DeclsWith(field.Name()) {
			for node := range ast.Preorder(decl.Syntax()) {
				if copiesInto(decl.Info(), node, field) {
					return true
				}
			}
		}
	}
	return false
}

func copiesInto(info *types.Info, node ast.Node, field *types.Var) bool {
	switch node := node.(type) {
	case *ast.KeyValueExpr:
		key, _ := node.Key.(*ast.Ident)
		return info.Uses[key] == field && info.Types[node.Value].Value == nil
	case *ast.AssignStmt:
		for i, target := range node.Lhs {
			selector, ok := ast.Unparen(target).(*ast.SelectorExpr)
			if ok && info.Uses[selector.Sel] == field && (i >= len(node.Rhs) || info.Types[node.Rhs[i]].Value == nil) {
				return true
			}
		}
	}
	return false
}

// declare is the function declare for variables that are fields of the holder.
func (h *holder) declare(fix *Fix, options *options, anchor *anchor, flags []newFlag) (readers []string, ok bool) {
	var fields, definitions []string
	for _, flag := range flags {
		name := flag.variable + options.suffix(true)
		if h.variable.Exported() {
			name = capitalized(name)
		}
		name = freeName(name, func(name string) bool { return isMemberInUse(fix.File.Pkg, name) })
		fields = append(fields, name+" "+flag.goType)
		definitions = append(definitions, anchor.define(flag, sourceOf(fix.File, h.bound)+"."+name, flag.today))
		readers = append(readers, sourceOf(fix.File, h.read)+"."+name)
	}
	return readers, fix.addLinesAfter(h.field.End(), fields) && fix.addLinesAfter(anchor.stmt.End(), definitions)
}
