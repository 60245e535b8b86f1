package cli

import (
	"flag"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/lelint/lelint/analyzers"
	"github.com/lelint/lelint/internal/deploy"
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
			fmt.Fprintf(&text, "%-19s %-8s %s\n", rule.Name, rule.Severity, strings.ReplaceAll(rule.Summary(), "`", ""))
		} else if len(args) == 1 && args[0] == rule.Name {
			text.WriteString(rule.Page())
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
