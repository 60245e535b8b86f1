package check

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/lelint/lelint/internal/config"
	"github.com/lelint/lelint/internal/election"
	"github.com/lelint/lelint/internal/fix"
	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/program"
	"github.com/lelint/lelint/internal/report"
)

// FuzzPackage checks that any file that parses gives findings of one line, and fixes that parse.
func FuzzPackage(f *testing.F) {
	err := filepath.WalkDir(filepath.Join("..", "..", "testdata", "src"), func(path string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(path) != ".go" {
			return err
		}
		text, err := os.ReadFile(path)
		f.Add(text)
		return err
	})
	if err != nil {
		f.Fatal(err)
	}
	f.Fuzz(checkText)
}

func checkText(t *testing.T, text []byte) {
	syntax, err := parser.ParseFile(token.NewFileSet(), "main.go", text, parser.SkipObjectResolution)
	if err != nil {
		return
	}
	file := &program.File{Outline: program.OutlineOf(syntax), Path: "main.go", Text: func() []byte { return text }}
	pkg := program.New().NewPackage("example.com/op", ".", []*program.File{file})
	pkg.Versions = map[string]string{knowledge.ControllerRuntime: "v0.25.3"}
	settings, err := config.Config{MissingFlag: config.MissingFlag{Require: []string{"enable", "id", "namespace", "durations"}}}.Validate()
	if err != nil {
		t.Fatal(err)
	}
	var fixes [][]report.Edit
	for _, finding := range Package(election.NewBuilder(false), pkg, settings, nil).Findings {
		if finding.At.File != file || strings.Contains(finding.Message, "\n") {
			t.Errorf("got %+v", finding)
		}
		if finding.Fix != nil {
			var edits []report.Edit
			for _, edit := range finding.Fix.Edits {
				edits = append(edits, report.Edit(edit))
			}
			fixes = append(fixes, edits)
		}
	}
	if _, _, err := fix.Apply(text, fixes); err != nil {
		t.Error(err)
	}
}
