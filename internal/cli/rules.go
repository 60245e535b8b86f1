package cli

import (
	"flag"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/lelint/lelint/analyzers"
	"github.com/lelint/lelint/internal/deploy"
	"github.com/lelint/lelint/internal/report"
	"github.com/lelint/lelint/internal/rules"
)

// allRules returns the rules on Go source and on manifests, in the order in which they are shown.
func allRules() []rules.Rule {
	all, names := slices.Concat(analyzers.Rules(), deploy.Rules()), rules.Names()
	slices.SortFunc(all, func(a, b rules.Rule) int { return slices.Index(names, a.Name) - slices.Index(names, b.Name) })
	return all
}

func (p *Process) rules(args []string) error {
	var text strings.Builder
	for _, rule := range allRules() {
		if len(args) == 0 {
			head := fmt.Sprintf("%-19s %-8s ", rule.Name, rule.Severity)
			writeLines(&text, report.Wrap(strings.ReplaceAll(rule.Summary(), "`", ""), p.Columns, head, strings.Repeat(" ", len(head))))
		} else if len(args) == 1 && args[0] == rule.Name {
			writePage(&text, rule.Page(), p.Columns)
		}
	}
	if text.Len() == 0 {
		if strings.TrimLeft(args[0], "-") == "h" || strings.TrimLeft(args[0], "-") == "help" {
			return flag.ErrHelp
		}
		return fmt.Errorf("unknown rule %q; the valid ones are %s", strings.Join(args, " "), strings.Join(rules.Names(), ", "))
	}
	_, err := io.WriteString(p.Stdout, text.String())
	return err
}

// writePage wraps the prose of a page in Markdown, and leaves its code and tables as they are.
func writePage(text *strings.Builder, page string, columns int) {
	inCode := false
	for line := range strings.Lines(page) {
		inCode = inCode != strings.HasPrefix(line, "```")
		switch item, isItem := strings.CutPrefix(strings.TrimSuffix(line, "\n"), "- "); {
		case inCode || strings.HasPrefix(line, "|"):
			text.WriteString(line)
		case isItem:
			writeLines(text, report.Wrap(item, columns, "- ", "  "))
		default:
			writeLines(text, report.Wrap(item, columns, "", ""))
		}
	}
}

func writeLines(text *strings.Builder, lines []string) {
	for _, line := range lines {
		text.WriteString(line + "\n")
	}
}
