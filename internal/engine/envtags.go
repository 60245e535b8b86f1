package engine

import (
	"go/ast"
	"go/token"
	"reflect"
	"slices"

	"github.com/lelint/lelint/internal/election"
	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/models"
	"github.com/lelint/lelint/internal/place"
	"github.com/lelint/lelint/internal/program"
	"github.com/lelint/lelint/internal/reach"
)

// This file finds the struct tags that stand for OPERATOR_NAME. A tag alone does
// not say: the call that fills its struct may add a prefix, or name a field that has none.

// fillerSeeds are the functions that fill a struct from the environment.
func fillerSeeds(tables *knowledge.Tables) reach.Seeds {
	spellings := map[string][]string{} // by import path
	for symbol, role := range tables.Roles {
		if role == knowledge.FillsFromEnv {
			spellings[symbol.Pkg] = append(spellings[symbol.Pkg], symbol.Name)
		}
	}
	isFiller := func(decl *program.Decl, node ast.Node) bool {
		return slices.ContainsFunc(symbolsAt(tables, decl.File, node), func(symbol knowledge.Symbol) bool {
			return tables.Roles[symbol] == knowledge.FillsFromEnv
		})
	}
	return reach.Seeds{
		Texts: func(file *program.File) (texts []string) {
			for _, imported := range file.Imports {
				texts = append(texts, spellings[imported.Path]...)
			}
			return texts
		},
		Is: isFiller,
		// A wrapper may be given the struct, its type or the prefix.
		PassesOn: func(decl *program.Decl) bool {
			fn := decl.Func()
			if fn == nil || fn.Type.Params.NumFields()+fn.Type.TypeParams.NumFields() == 0 {
				return false
			}
			for node := range ast.Preorder(fn) {
				if isFiller(decl, node) {
					return true
				}
			}
			return false
		},
	}
}

// tagOf returns the position of the tag of the field that is declared at pos, or pos if it has none.
func (r *run) tagOf(pos token.Pos) token.Pos {
	tag := pos
	if decl := r.prog.DeclAt(pos); decl != nil {
		for node := range ast.Preorder(decl.Syntax()) {
			if field, ok := node.(*ast.Field); ok && field.Tag != nil && declares(field, pos) {
				tag = field.Tag.Pos()
			}
		}
	}
	return tag
}

func declares(field *ast.Field, pos token.Pos) bool {
	return slices.ContainsFunc(field.Names, func(name *ast.Ident) bool { return name.Pos() == pos })
}

// unreadTags returns the tags that name the variable, that no run has read, and that can be taken at their word.
func (b *Builder) unreadTags(pkg *program.Package, runs []*run) []election.OperatorNameRead {
	var reads []election.OperatorNameRead
	for _, file := range pkg.Files {
		for _, decl := range file.DeclsWith(knowledge.OperatorNameVariable) {
			for node := range ast.Preorder(decl.Syntax()) {
				field, ok := node.(*ast.Field)
				if !ok || field.Tag == nil {
					continue
				}
				tag, _ := reach.StringLiteral(field.Tag)
				if !slices.Contains(models.EnvNames(tag), knowledge.OperatorNameVariable) || isFilled(field, runs) {
					continue
				}
				if isAlsoTriedWithoutPrefix(reflect.StructTag(tag)) || b.mayGoToOtherLibrary(decl) {
					reads = append(reads, election.OperatorNameRead{Place: place.Place{Pos: pkg.Program.Position(field.Tag.Pos())}})
				}
			}
		}
	}
	return reads
}

func isAlsoTriedWithoutPrefix(tag reflect.StructTag) bool {
	return tag.Get("envconfig") == knowledge.OperatorNameVariable && tag.Get("ignored") == ""
}

func isFilled(field *ast.Field, runs []*run) bool {
	for _, r := range runs {
		for _, read := range r.env.Reads {
			if read.Tagged && declares(field, read.Pos) {
				return true
			}
		}
	}
	return false
}

// mayGoToOtherLibrary reports whether the code of a package uses the struct in a declaration, and has no
// model's library to fill it. Otherwise the struct is nested or an importer's, and may get a prefix there.
func (b *Builder) mayGoToOtherLibrary(decl *program.Decl) bool {
	pkg := decl.File.Pkg
	if b.fillers.Below(pkg) {
		return false
	}
	if decl.Kind != token.TYPE {
		return true
	}
	for _, mention := range b.index.Mentions(pkg, reach.Name{Decl: decl, Name: decl.Name()}) {
		if mention.In.Kind != token.TYPE && mention.In.Receiver != decl.Name() {
			return true
		}
	}
	return false
}
