package engine

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/lelint/lelint/internal/election"
	"github.com/lelint/lelint/internal/interp"
	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/program"
	"github.com/lelint/lelint/internal/reach"
)

// siteSeeds are the mentions of a library's entry point.
func siteSeeds(tables *knowledge.Tables) reach.Seeds {
	spellings := map[string][]string{} // by import path
	for symbol := range tables.Entries {
		spellings[symbol.Pkg] = append(spellings[symbol.Pkg], symbol.Short())
	}
	for alias, symbol := range tables.Aliases {
		if _, ok := tables.Entries[symbol]; ok {
			spellings[alias.Pkg] = append(spellings[alias.Pkg], alias.Name)
		}
	}
	return reach.Seeds{
		Texts: func(file *program.File) (texts []string) {
			for _, imported := range file.Imports {
				texts = append(texts, spellings[imported.Path]...)
			}
			return texts
		},
		Is: func(decl *program.Decl, node ast.Node) bool {
			for _, symbol := range symbolsAt(tables, decl.File, node) {
				if _, isEntry := tables.Entries[symbol]; isEntry {
					return true
				}
			}
			return false
		},
		PassesOn: func(*program.Decl) bool { return true },
	}
}

// symbolsAt returns the library symbols that a name or qualified name may mean.
func symbolsAt(tables *knowledge.Tables, file *program.File, node ast.Node) (symbols []knowledge.Symbol) {
	switch node := node.(type) {
	case *ast.SelectorExpr:
		if id, ok := node.X.(*ast.Ident); ok && file.Imported(id.Name) != nil {
			symbols = append(symbols, tables.Resolve(file.Imported(id.Name).Path, node.Sel.Name))
		}
	case *ast.Ident:
		for _, imported := range file.Imports {
			if imported.Name == "." {
				symbols = append(symbols, tables.Resolve(imported.Path, node.Name))
			}
		}
	}
	return symbols
}

// rotatorSeeds are the calls that give a manager a certificate rotator.
func rotatorSeeds(tables *knowledge.Tables) reach.Seeds {
	return reach.Seeds{
		Texts: func(file *program.File) []string {
			if !file.ImportsAny(func(path string) bool { return path == knowledge.CertRotator }) {
				return nil
			}
			return []string{knowledge.AddRotator().Name}
		},
		Is: func(decl *program.Decl, node ast.Node) bool {
			return slices.Contains(symbolsAt(tables, decl.File, node), knowledge.AddRotator())
		},
		PassesOn: func(*program.Decl) bool { return false },
	}
}

// flagSeeds are the strings that may name an election flag.
func flagSeeds() reach.Seeds {
	const longestName = 64
	return reach.Seeds{
		Texts: func(file *program.File) []string {
			if !file.ImportsAny(knowledge.DefinesFlags) {
				return nil
			}
			return []string{"eader", "lection", "ease", "enew", "EADER", "LECTION", "EASE", "ENEW"}
		},
		Is: func(_ *program.Decl, node ast.Node) bool {
			text, ok := reach.StringLiteral(node)
			if !ok || len(text) > longestName {
				return false
			}
			_, named := election.FlagSetting(text)
			return named
		},
		PassesOn: func(decl *program.Decl) bool { return decl.Kind == token.CONST },
	}
}

// operatorNameSeeds are the strings and library names that may stand for OPERATOR_NAME. It may be put together behind a prefix.
func operatorNameSeeds(tables *knowledge.Tables) reach.Seeds {
	return reach.Seeds{
		Texts: func(file *program.File) []string {
			texts := []string{`_NAME`, `"NAME"`, "`NAME`", "operator_name", "GetOperatorName", "OperatorNameEnvVar"}
			if importsViper(file) {
				texts = append(texts, "operator", "OPERATOR")
			}
			return texts
		},
		Is: func(decl *program.Decl, node ast.Node) bool {
			if text, ok := reach.StringLiteral(node); ok {
				// viper puts the variable together from a prefix and a key, and "name" is too common to start from.
				return mayNameOperator(text) || slices.Contains([]string{"operator", "OPERATOR", "operator-name", "operator.name"}, text) && importsViper(decl.File)
			}
			for _, symbol := range symbolsAt(tables, decl.File, node) {
				if tables.Roles[symbol] == knowledge.OperatorName || tables.Constants[symbol].Text == knowledge.OperatorNameVariable {
					return true
				}
			}
			return false
		},
		// What calls nothing cannot read the variable, but may hand its name on.
		// What is given code may read it with that, and only the caller knows.
		PassesOn: func(decl *program.Decl) bool {
			return decl.Kind == token.CONST || !has[*ast.CallExpr](decl) || takesCode(decl)
		},
	}
}

// mayNameOperator reports whether a string is OPERATOR_NAME, the end of it, its start in os.Environ, or a template with it.
func mayNameOperator(text string) bool {
	const name = knowledge.OperatorNameVariable
	return strings.Contains(text, "$"+name) || strings.Contains(text, "${"+name+"}") ||
		slices.Contains([]string{name, name + "=", "operator_name", "NAME", "_NAME", "%s_NAME"}, text)
}

func importsViper(file *program.File) bool {
	return file.ImportsAny(func(path string) bool { return path == knowledge.Viper })
}

// typesOf returns the types in a function's list of parameters or results, which may be nil.
func typesOf(decl *program.Decl, fields *ast.FieldList) (all []types.Type) {
	if fields == nil {
		return nil
	}
	for _, field := range fields.List {
		all = append(all, cmp.Or[types.Type](decl.Info().TypeOf(field.Type), types.Typ[types.Invalid]))
	}
	return all
}

// takesCode reports whether a function has a parameter that is a function, or an interface of own source.
func takesCode(decl *program.Decl) bool {
	if decl.Func() == nil {
		return false
	}
	for _, typ := range typesOf(decl, decl.Func().Type.Params) {
		switch typ.Underlying().(type) {
		case *types.Signature:
			return true
		case *types.Interface:
			if named := interp.Named(typ); named != nil && decl.File.Pkg.Program.DeclOf(named.Obj()) != nil {
				return true
			}
		}
	}
	return false
}

// setterSeeds are the fields, types, arguments and options that are named for election.
func setterSeeds() reach.Seeds {
	texts := func(file *program.File) []string {
		parts := []string{
			"eaderElect", "Election", "easeDuration", "enewDeadline",
			"leader-elect", "election-", "lease-duration", "renew-deadline",
			"LEADER_ELECT", "ELECTION_", "LEASE_DURATION", "RENEW_DEADLINE",
		}
		if file.ImportsAny(func(path string) bool { return path == knowledge.ControllerRuntime || path == knowledge.Manager }) {
			return append(parts, "RetryPeriod") // elsewhere, many things have one
		}
		return parts
	}
	return reach.Seeds{
		Texts: texts,
		Is: func(decl *program.Decl, node ast.Node) bool {
			names := namesSetBy(node)
			if text, ok := reach.StringLiteral(node); ok && isArgumentOrVariable(text) {
				if key, named := argumentSetting(text); named && key != election.Enabled {
					names = []string{text}
				}
			}
			// A seed without one of the texts would be found only where a comment happens to have one.
			for _, name := range names {
				for _, part := range texts(decl.File) {
					if strings.Contains(name, part) {
						return true
					}
				}
			}
			return false
		},
		PassesOn: func(decl *program.Decl) bool {
			return decl.Kind == token.CONST || decl.Kind == token.FUNC && !branches(decl)
		},
	}
}

// namesSetBy returns the names of the fields, types and options through which a node may set something.
func namesSetBy(node ast.Node) (names []string) {
	switch node := node.(type) {
	case *ast.KeyValueExpr:
		return []string{lastName(node.Key)}
	case *ast.CompositeLit:
		return []string{lastName(node.Type)}
	case *ast.Field:
		return []string{lastName(node.Type)}
	case *ast.ValueSpec:
		return []string{lastName(node.Type)}
	case *ast.CallExpr:
		if name := lastName(node.Fun); strings.HasPrefix(name, "With") {
			return []string{name}
		}
	case *ast.AssignStmt:
		for _, target := range node.Lhs {
			if _, isField := target.(*ast.SelectorExpr); isField {
				names = append(names, types.ExprString(target))
			}
		}
	}
	return names
}

// lastName returns the name that an expression ends in, such as B in *a.B or a.B().
func lastName(expr ast.Expr) string {
	switch expr := expr.(type) {
	case *ast.Ident:
		return expr.Name
	case *ast.SelectorExpr:
		return expr.Sel.Name
	case *ast.StarExpr:
		return lastName(expr.X)
	case *ast.ParenExpr:
		return lastName(expr.X)
	case *ast.CallExpr:
		return lastName(expr.Fun)
	}
	return ""
}

// has reports whether a declaration has a node of type T.
func has[T ast.Node](decl *program.Decl) bool {
	for node := range ast.Preorder(decl.Syntax()) {
		if _, ok := node.(T); ok {
			return true
		}
	}
	return false
}

func branches(decl *program.Decl) bool { return has[*ast.IfStmt](decl) || has[*ast.SwitchStmt](decl) }

func callsOrBuilds(decl *program.Decl) bool {
	return has[*ast.CallExpr](decl) || has[*ast.CompositeLit](decl)
}
