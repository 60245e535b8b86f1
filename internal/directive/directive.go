// Package directive reads the comments that suppress findings, in Go and in YAML.
//
// A malformed directive suppresses nothing and carries a Problem to report, so a slip never
// hides a finding. A well-formed one remembers its use, for -unused-directives.
package directive

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/lelint/lelint/internal/rules"
)

// Marker starts a directive, after the comment sign. A comment that starts with Prefix is meant to be one.
const (
	Prefix = "lelint:"
	Marker = Prefix + "ignore"
)

// A Directive is a lelint:ignore comment.
type Directive struct {
	Rules []string
	// Problem says what is wrong with it. It then suppresses nothing.
	Problem      string
	Line, Column int
	// Trailing is set if it follows code on its line, which is then the only one that it covers.
	Trailing bool
	// Through is the last line of the code below it, if it covers more than the next line.
	Through int

	used []string
}

// Parse reads the text of a comment without its // or #. It returns nil if that is no directive.
func Parse(comment string) *Directive {
	words := strings.Fields(comment)
	const form = "write " + Marker + " rule[,rule] reason"
	switch {
	case len(words) == 0 || !strings.HasPrefix(words[0], Prefix):
		return nil
	case words[0] == Prefix && (len(words) == 1 || words[1] != "ignore"):
		return nil // a remark about lelint
	case words[0] != Marker:
		return &Directive{Problem: fmt.Sprintf("%q is no directive, so it suppresses nothing; %s", words[0], form)}
	}
	if words = words[1:]; len(words) == 0 {
		return &Directive{Problem: Marker + " names no rule, so it suppresses nothing; " + form}
	}
	// The list may have spaces around its commas.
	list := words[0]
	for words = words[1:]; len(words) > 0 && (strings.HasSuffix(list, ",") || strings.HasPrefix(words[0], ",")); words = words[1:] {
		list += words[0]
	}
	d := &Directive{Rules: strings.Split(list, ",")}
	for _, rule := range d.Rules {
		if !slices.Contains(rules.Names(), rule) {
			d.Problem = fmt.Sprintf("%s names the unknown rule %q, so it suppresses nothing; the rules are %s", Marker, rule, strings.Join(rules.Names(), ", "))
			return d
		}
	}
	if len(words) == 0 || words[0] == "//" {
		d.Problem = Marker + " gives no reason, so it suppresses nothing; " + form
	}
	return d
}

// Suppresses reports whether any of the directives of a file covers a finding, and notes its use.
func Suppresses(directives []*Directive, rule string, line int) (suppressed bool) {
	for _, d := range directives {
		if d.Problem == "" && slices.Contains(d.Rules, rule) && d.covers(line) {
			d.used, suppressed = append(d.used, rule), true
		}
	}
	return suppressed
}

func (d *Directive) covers(line int) bool {
	return line == d.Line || !d.Trailing && d.Line < line && line <= max(d.Line+1, d.Through)
}

// Unused returns a message if the directive names a rule that ran and had nothing to report there.
func (d *Directive) Unused(ran func(rule string) bool) string {
	idle := slices.DeleteFunc(slices.Clone(d.Rules), func(rule string) bool { return slices.Contains(d.used, rule) || !ran(rule) })
	if d.Problem != "" || len(idle) == 0 {
		return ""
	}
	return fmt.Sprintf("%s suppresses no finding of %s, and would hide a later one; remove it", Marker, rules.List(idle))
}

// NamesLelint reports whether a comment, without its //, is golangci-lint's nolint for lelint.
func NamesLelint(comment string) bool {
	list, ok := strings.CutPrefix(strings.TrimSpace(comment), "nolint:")
	list, _, _ = strings.Cut(list, "//")
	return ok && slices.Contains(strings.Fields(strings.ReplaceAll(list, ",", " ")), "lelint")
}

// InYAML returns the directives in the lines of a YAML file.
func InYAML(lines []string) (directives []*Directive) {
	// Text before the # must have its quotes closed, or the # is in a string.
	comment := regexp.MustCompile(`^((?:[^"'#]|"[^"]*"|'[^']*'|\S#)*?)#\s*` + Prefix)
	for i, line := range lines {
		if !strings.Contains(line, Prefix) {
			continue
		}
		if match := comment.FindStringSubmatch(line); match != nil {
			if d := Parse(line[len(match[1])+1:]); d != nil {
				d.Line, d.Column, d.Trailing = i+1, len(match[1])+1, strings.TrimSpace(match[1]) != ""
				directives = append(directives, d)
			}
		}
	}
	return directives
}
