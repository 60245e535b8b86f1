package check

import (
	"go/ast"
	"strings"

	"github.com/lelint/lelint/internal/config"
	"github.com/lelint/lelint/internal/directive"
	"github.com/lelint/lelint/internal/legacy/program"
	"github.com/lelint/lelint/internal/rules"
)

// A comment is a directive in a Go file.
type comment struct {
	*directive.Directive
	at program.Location
}

func readDirectives(pkg *program.Package) map[*program.File][]comment {
	found := map[*program.File][]comment{}
	for _, file := range pkg.Files {
		if !file.Contains(directive.Marker) {
			continue
		}
		eachLineComment(file, func(text string, at program.Location, trailing bool, _ *ast.CommentGroup) {
			if d := directive.Parse(text); d != nil {
				d.Line, d.Trailing = at.Line, trailing
				found[file] = append(found[file], comment{d, at})
			}
		})
	}
	return found
}

func eachLineComment(file *program.File, visit func(text string, at program.Location, trailing bool, group *ast.CommentGroup)) {
	for _, group := range file.Syntax().Comments {
		for _, c := range group.List {
			if text, ok := strings.CutPrefix(c.Text, "//"); ok {
				at := file.Pkg.Program.Locate(c.Pos())
				before := file.Text()[at.Offset-at.Column+1 : at.Offset]
				visit(text, at, strings.Trim(string(before), " \t\uFEFF") != "", group)
			}
		}
	}
}

func (r *Result) suppresses(f Finding) bool {
	var directives []*directive.Directive
	for _, c := range r.comments[f.At.File] {
		directives = append(directives, c.Directive)
	}
	return directive.Suppresses(directives, f.Rule, f.At.Line)
}

func (r *Result) directiveFindings(severity rules.Severity, message func(comment) string) (findings []Finding) {
	for _, file := range r.Model.Package.Files {
		for _, c := range r.comments[file] {
			if text := message(c); text != "" && !file.Generated() {
				findings = append(findings, Finding{Rule: rules.Directive, Severity: severity, Message: text, At: c.at})
			}
		}
	}
	return findings
}

// UnusedDirectives returns a finding for each directive that suppressed nothing.
func (r *Result) UnusedDirectives(settings *config.Settings) []Finding {
	return r.directiveFindings(settings.Severity(rules.Directive, rules.Warning), func(c comment) string { return c.Unused(settings.Runs) })
}

// HasNolint reports whether a //nolint:lelint comment covers the finding, as it
// would under golangci-lint: on its line, or above a piece of code that holds it.
func (f Finding) HasNolint() (covered bool) {
	file := f.At.File
	if !file.Contains("nolint:") {
		return false
	}
	prog := file.Pkg.Program
	eachLineComment(file, func(text string, at program.Location, trailing bool, group *ast.CommentGroup) {
		if !directive.NamesLelint(text) {
			return
		}
		covered = covered || at.Line == f.At.Line
		below := prog.Locate(group.End()).Line + 1
		for node := range ast.Preorder(file.Syntax()) {
			if covered || trailing {
				return
			}
			covered = prog.Locate(node.Pos()).Line == below && below <= f.At.Line && f.At.Line <= prog.Locate(node.End()).Line
		}
	})
	return covered
}
