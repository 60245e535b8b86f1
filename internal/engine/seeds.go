package engine

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/lelint/lelint/internal/election"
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
		Texts: func(*program.File) []string {
			return []string{`_NAME`, `"NAME"`, "`NAME`", "operator_name", "GetOperatorName", "OperatorNameEnvVar"}
		},
		Is: func(decl *program.Decl, node ast.Node) bool {
			if text, ok := reach.StringLiteral(node); ok {
				return strings.Contains(text, "$"+knowledge.OperatorNameVariable) || strings.Contains(text, "${"+knowledge.OperatorNameVariable+"}") ||
					slices.Contains([]string{knowledge.OperatorNameVariable, "operator_name", "NAME", "_NAME", "%s_NAME"}, text)
			}
			for _, symbol := range symbolsAt(tables, decl.File, node) {
				if tables.Roles[symbol] == knowledge.OperatorName || tables.Constants[symbol].Text == knowledge.OperatorNameVariable {
					return true
				}
			}
			return false
		},
		// What calls nothing cannot read the variable, but may hand its name on.
		PassesOn: func(decl *program.Decl) bool { return decl.Kind == token.CONST || !has[*ast.CallExpr](decl) },
	}
}

// setterSeeds are the fields, types, arguments and options that are named for election.
func setterSeeds() reach.Seeds {
	texts := func(file *program.File) []string {
		parts := []string{"eaderElect", "Election", "easeDuration", "enewDeadline", "leader-elect", "lease-duration", "renew-deadline", "LEADER_ELECT", "LEASE_DURATION", "RENEW_DEADLINE"}
		if file.ImportsAny(func(path string) bool { return path == knowledge.ControllerRuntime || path == knowledge.Manager }) {
			return append(parts, "RetryPeriod") // elsewhere, many things have one
		}
		return parts
	}
	return reach.Seeds{
		Texts: texts,
		Is: func(decl *program.Decl, node ast.Node) bool {
			if text, ok := reach.StringLiteral(node); ok {
				key, named := argumentSetting(text)
				return named && key != election.Enabled && (strings.HasPrefix(text, "-") || text == strings.ToUpper(text))
			}
			for _, name := range namesSetBy(node) {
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
