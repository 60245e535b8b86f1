package mend

import (
	"bytes"
	"fmt"
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"time"

	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/program"
	"github.com/lelint/lelint/internal/reach"
)

// This file has what is particular to the flags for timings, which the options take as pointers.

func durationSource(d time.Duration) string {
	switch {
	case d%time.Second == 0:
		return fmt.Sprintf("%d*time.Second", d/time.Second)
	case d%time.Millisecond == 0:
		return fmt.Sprintf("%d*time.Millisecond", d/time.Millisecond)
	}
	return fmt.Sprintf("time.Duration(%d)", int64(d))
}

// takeOverTiming plans to put the flag's variable in place of a constant that the options point to. It knows these forms:
//
//	ptr.To(constant)
//	&variable, which is declared with a constant and used nowhere else
//	func() *time.Duration { d := constant; return &d }()
func (flag *newFlag) takeOverTiming(options *options, anchor *anchor, pointer ast.Expr) bool {
	var value ast.Expr
	decl := options.decl
	switch pointer := pointer.(type) {
	case *ast.CallExpr:
		if literal, ok := pointer.Fun.(*ast.FuncLit); ok {
			value = pointedAt(literal)
			flag.replaces = pointer
		} else if len(pointer.Args) == 1 {
			value = pointer.Args[0]
			flag.replaces, flag.byAddress = value, false
		}
	case *ast.UnaryExpr:
		decl, flag.obsoletes = onlyForOptions(options, pointer)
		_, value = declared(flag.obsoletes)
		flag.replaces = pointer
	}
	if value == nil || decl.Info().Types[value].Value == nil {
		return false
	}
	// A helper of the program's own may scale its argument.
	written, isExact := constantDuration(decl.Info().Types[value])
	flag.duration, _ = options.site.Settings[flag.key].Origins[0].Value.Duration()
	if flag.today = durationSource(flag.duration); isPortable(value, decl, anchor.decl) && isDuration(decl.Info().TypeOf(value)) {
		flag.today = sourceOf(decl.File, value)
	}
	return isExact && written == flag.duration
}

// pointedAt returns the value in func() *T { d := value; return &d }, or nil if the function may do more.
func pointedAt(literal *ast.FuncLit) ast.Expr {
	body := literal.Body.List
	if literal.Type.Params.NumFields() > 0 || len(body) != 2 {
		return nil
	}
	name, value := declared(body[0])
	end, isReturn := body[1].(*ast.ReturnStmt)
	if name == nil || !isReturn || len(end.Results) != 1 || types.ExprString(end.Results[0]) != "&"+name.Name {
		return nil
	}
	return value
}

func constantDuration(typed types.TypeAndValue) (time.Duration, bool) {
	number, isExact := constant.Int64Val(constant.ToInt(typed.Value))
	return time.Duration(number), isExact
}

func isDuration(typ types.Type) bool { return typ.String() == "time.Duration" }

// onlyForOptions returns the declaration of x for &x, if that is in the file of the options and nothing else mentions x.
func onlyForOptions(options *options, address *ast.UnaryExpr) (*program.Decl, ast.Node) {
	pkg := options.decl.File.Pkg
	variable := reach.VariableOf(options.decl, address.X)
	if address.Op != token.AND || variable == nil || variable.IsField() {
		return nil, nil
	}
	if home := pkg.Program.DeclOf(variable); home != nil {
		isPrivate := home.File == options.decl.File && !variable.Exported() && !othersHave(pkg, variable.Name())
		if !isPrivate || len(reach.NewIndex(false).Uses(pkg, variable)) != 1 {
			return nil, nil
		}
		return home, home.Syntax()
	}
	info, uses := options.decl.Info(), 0
	var declaration ast.Node
	for node := range ast.Preorder(options.decl.Syntax()) {
		if id, ok := node.(*ast.Ident); ok && info.Uses[id] == variable {
			uses++
		} else if name, _ := declared(node); name != nil && info.Defs[name] == variable {
			declaration = node
		}
	}
	if uses != 1 {
		return nil, nil
	}
	return options.decl, declaration
}

// declared takes "x := value" or "x = value" of a var declaration apart. Both results are nil for any other node.
func declared(node ast.Node) (*ast.Ident, ast.Expr) {
	switch node := node.(type) {
	case *ast.AssignStmt:
		if name, ok := node.Lhs[0].(*ast.Ident); ok && node.Tok == token.DEFINE && len(node.Lhs) == 1 {
			return name, node.Rhs[0]
		}
	case *ast.ValueSpec:
		if len(node.Names) == 1 && len(node.Values) == 1 {
			return node.Names[0], node.Values[0]
		}
	}
	return nil, nil
}

// removeLine removes a declaration that has its line to itself.
// It returns false if more is there, a comment is above it, or an empty group would be left.
func (f *Fix) removeLine(node ast.Node) bool {
	text, start, end := f.File.Text, f.offset(node.Pos()), f.offset(node.End())
	lineStart := bytes.LastIndexByte(text[:start], '\n') + 1
	above := bytes.TrimSpace(text[bytes.LastIndexByte(text[:max(lineStart-1, 0)], '\n')+1 : lineStart])
	before := string(bytes.TrimSpace(text[lineStart:start]))
	rest, below, endsLine := bytes.Cut(text[end:], []byte("\n"))

	hasLineToItself := endsLine && (before == "" || before == "var") && len(bytes.TrimSpace(rest)) == 0
	isWholeGroup := bytes.HasSuffix(above, []byte("(")) && bytes.HasPrefix(bytes.TrimSpace(below), []byte(")"))
	if !hasLineToItself || isWholeGroup || bytes.HasPrefix(above, []byte("//")) {
		return false
	}
	f.Edits = append(f.Edits, Edit{Start: lineStart, End: end + len(rest) + 1})
	return true
}

// importTime makes "time" mean the standard package in a declaration, or returns false.
func importTime(fix *Fix, decl *program.Decl) bool {
	if imported := fix.File.Imported("time"); imported != nil {
		return imported.Path == "time" && !declaresLocally(decl, "time")
	}
	if declaresLocally(decl, "time") || fix.File.Pkg.Lookup("time") != nil || fix.File.ImportsAny(func(path string) bool { return path == "time" }) {
		return false
	}
	var last *ast.ImportSpec
	for _, node := range fix.File.Syntax().Decls {
		block, ok := node.(*ast.GenDecl)
		if !ok || block.Tok != token.IMPORT || !block.Lparen.IsValid() {
			continue
		}
		// The new line goes where gofmt would sort it, among the standard packages if there are any.
		for _, spec := range block.Specs {
			path, _ := reach.StringLiteral(spec.(*ast.ImportSpec).Path)
			if knowledge.IsStandard(path) && path < "time" {
				last = spec.(*ast.ImportSpec)
			}
		}
		if last == nil {
			return fix.addLinesAfter(block.Lparen+1, []string{`"time"`, ""})
		}
		return fix.addLinesAfter(last.End(), []string{`"time"`})
	}
	return false
}
