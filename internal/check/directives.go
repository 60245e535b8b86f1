package check

import (
	"go/ast"
	"go/token"
	"iter"
	"strings"

	"github.com/lelint/lelint/internal/directive"
	"github.com/lelint/lelint/internal/place"
	"github.com/lelint/lelint/internal/program"
	"github.com/lelint/lelint/internal/rules"
)

// A comment is a directive in a Go file.
type comment struct {
	*directive.Directive
	pos place.Position
}

func readDirectives(pkg *program.Package) map[*program.File][]comment {
	found := map[*program.File][]comment{}
	for _, file := range pkg.Files {
		if !file.Contains(directive.Prefix) {
			continue
		}
		for line := range lineComments(file) {
			if d := directive.Parse(line.text); d != nil {
				d.Line, d.Trailing, d.Through = line.pos.Line, line.trailing, lastLineBelow(file, line)
				found[file] = append(found[file], comment{d, line.pos})
			}
		}
	}
	return found
}

// A lineComment is a comment that starts with //.
type lineComment struct {
	text string // without the slashes
	pos  place.Position
	// trailing is set if it follows code on its line.
	trailing bool
	group    *ast.CommentGroup
}

func lineComments(file *program.File) iter.Seq[lineComment] {
	return func(yield func(lineComment) bool) {
		for _, group := range file.Syntax().Comments {
			for _, c := range group.List {
				text, ok := strings.CutPrefix(c.Text, "//")
				if !ok {
					continue
				}
				pos := file.Pkg.Program.Position(c.Pos())
				before := string(file.Text[pos.Offset-pos.Column+1 : pos.Offset])
				if !yield(lineComment{text, pos, strings.Trim(before, " \t\uFEFF") != "", group}) {
					return
				}
			}
		}
	}
}

func (c *Checker) suppresses(finding rules.Finding) bool {
	var directives []*directive.Directive
	for _, found := range c.comments[c.FileOf(finding)] {
		directives = append(directives, found.Directive)
	}
	return directive.Suppresses(directives, finding.Rule, finding.Pos.Line)
}

// directiveFindings returns a finding for each directive that has a message.
func (c *Checker) directiveFindings(message func(comment) string) (findings []rules.Finding) {
	severity := c.settings.Severity(rules.Directive, rules.Warning)
	for _, file := range c.Package.Files {
		for _, found := range c.comments[file] {
			if text := message(found); text != "" && c.isEditable(file) {
				findings = append(findings, rules.Finding{Rule: rules.Directive, Severity: severity, Message: text, Place: place.Place{Pos: found.pos}})
			}
		}
	}
	return findings
}

// UnusedDirectives returns a finding for each directive that has suppressed nothing. Call it after Run.
func (c *Checker) UnusedDirectives() []rules.Finding {
	return c.directiveFindings(func(found comment) string { return found.Unused(c.settings.Runs) })
}

// HasNolint reports whether a //nolint:lelint comment covers a finding, as it
// would under golangci-lint: on its line, or above a piece of code that holds it.
func (c *Checker) HasNolint(finding rules.Finding) bool {
	file := c.FileOf(finding)
	if _, searched := c.mayHaveNolint[file]; !searched {
		c.mayHaveNolint[file] = file.Contains("nolint:")
	}
	if !c.mayHaveNolint[file] {
		return false
	}
	for line := range lineComments(file) {
		if !directive.NamesLelint(line.text) {
			continue
		}
		isAbove := !line.trailing && line.pos.Line < finding.Pos.Line && finding.Pos.Line <= lastLineBelow(file, line)
		if line.pos.Line == finding.Pos.Line || isAbove {
			return true
		}
	}
	return false
}

// lastLineBelow returns the last line of the code that starts straight below a comment and its neighbours, or 0.
func lastLineBelow(file *program.File, comment lineComment) (last int) {
	lineOf := func(pos token.Pos) int { return file.Pkg.Program.Position(pos).Line }
	first := lineOf(comment.group.End()) + 1
	ast.Inspect(file.Syntax(), func(node ast.Node) bool {
		if node == nil || lineOf(node.End()) < first {
			return false
		}
		if lineOf(node.Pos()) == first {
			last = max(last, lineOf(node.End()))
		}
		return lineOf(node.Pos()) <= first
	})
	return last
}
