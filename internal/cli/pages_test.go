package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/lelint/lelint/internal/rules"
)

func pagesOfManual() map[string]string {
	index := "# Rules\n\nAll are on by default. Each page is made from the text beside its rule's code, by `make docs`.\n\n| Rule | Severity | Reports |\n|---|---|---|\n"
	pages := map[string]string{}
	for _, rule := range allRules() {
		index += fmt.Sprintf("| [%s](%[1]s.md) | %s | %s |\n", rule.Name, rule.Severity, rule.Summary())
		pages[rule.Name+".md"] = rule.Page()
	}
	pages["README.md"] = index
	return pages
}

func TestEveryRuleIsNamedOnce(t *testing.T) {
	var names []string
	for _, rule := range allRules() {
		names = append(names, rule.Name)
	}
	if !slices.Equal(names, rules.Names()) {
		t.Errorf("the rules are %v, but rules.Names has %v", names, rules.Names())
	}
}

func TestPagesAreCurrent(t *testing.T) {
	dir := filepath.Join("..", "..", "docs", "rules")
	pages := pagesOfManual()
	for name, want := range pages {
		path := filepath.Join(dir, name)
		if os.Getenv("UPDATE_GOLDEN") != "" {
			if err := os.WriteFile(path, []byte(want), 0o644); err != nil {
				t.Fatal(err)
			}
		}
		if got, err := os.ReadFile(path); err != nil || strings.ReplaceAll(string(got), "\r\n", "\n") != want {
			t.Errorf("%s is out of date (%v); run make docs", path, err)
		}
	}
	entries, err := os.ReadDir(dir)
	if err != nil || len(entries) != len(pages) {
		t.Errorf("%s has %d pages, want %d (%v)", dir, len(entries), len(pages), err)
	}
}

func TestPagesHaveEverySection(t *testing.T) {
	for _, rule := range allRules() {
		for _, section := range []string{"Why", "Bad", "Good", "When to ignore"} {
			if !strings.Contains(rule.Doc(), "\n## "+section+"\n") {
				t.Errorf("%s has no section %q", rule.Name, section)
			}
		}
	}
}
