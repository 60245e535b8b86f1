package drivers

import (
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/lelint/lelint/e2e/internal/harness"
)

// snippet returns the code block of the docs whose fence has name=name.
func snippet(t *testing.T, name string) string {
	t.Helper()
	text, ok := snippets(t)[name]
	if !ok {
		t.Fatalf("the docs have no snippet named %q", name)
	}
	return text
}

func snippets(t *testing.T) map[string]string {
	t.Helper()
	docs := folder{t: t, dir: filepath.Join(harness.Root(t), "docs")}
	block := regexp.MustCompile("(?ms)^ *```([^\n]*)\n(.*?)^ *```$")
	found := map[string]string{}
	for _, page := range []string{"integrations.md", "configuration.md", "helm.md"} {
		for _, match := range block.FindAllStringSubmatch(docs.read(page), -1) {
			_, name, named := strings.Cut(match[1], " name=")
			if _, taken := found[name]; taken || !named {
				t.Fatalf("%s: this snippet needs a name of its own:\n%s", page, match[0])
			}
			found[name] = match[2]
		}
	}
	return found
}

// The tests' source is searched, so that this holds under any -run filter.
func TestEverySnippetIsUsed(t *testing.T) {
	files, err := filepath.Glob("*_test.go")
	check(t, err)
	var source strings.Builder
	for _, file := range files {
		source.WriteString(folder{t: t, dir: "."}.read(file))
	}
	all := snippets(t)
	if len(all) == 0 {
		t.Fatal("the docs have no snippets")
	}
	for name := range all {
		if !strings.Contains(source.String(), `snippet(t, "`+name+`")`) {
			t.Errorf("no test uses the snippet %q", name)
		}
	}
}
