package libraries

import (
	"regexp"
	"testing"

	"github.com/lelint/lelint/internal/knowledge"
)

func TestSynchronousFunctionsStartNoGoroutine(t *testing.T) {
	s, goStatement := newShelf(t), regexp.MustCompile(`(?m)^\s*go `)
	for path, names := range knowledge.SynchronousFunctions() {
		for _, name := range names {
			if decl := s.find(knowledge.Symbol{Pkg: path, Name: name}); decl == nil {
				t.Errorf("%s has no %s", path, name)
			} else if goStatement.MatchString(decl.source) {
				t.Errorf("%s.%s has a go statement", path, name)
			}
		}
	}
}
