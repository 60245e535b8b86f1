package check_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/lelint/lelint/analyzers"
	"github.com/lelint/lelint/internal/check"
	"github.com/lelint/lelint/internal/config"
	"github.com/lelint/lelint/internal/engine"
	"github.com/lelint/lelint/internal/fix"
	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/program"
	"github.com/lelint/lelint/internal/report"
)

func fixtures(tb testing.TB) (texts [][]byte) {
	tb.Helper()
	err := filepath.WalkDir(filepath.Join("..", "..", "testdata", "src"), func(path string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(path) != ".go" {
			return err
		}
		text, err := os.ReadFile(path)
		texts = append(texts, text)
		return err
	})
	if err != nil {
		tb.Fatal(err)
	}
	return texts
}

// FuzzPackage checks that any file that parses gives findings of one line, and fixes that parse.
func FuzzPackage(f *testing.F) {
	for _, text := range fixtures(f) {
		f.Add(text)
	}
	f.Fuzz(checkText)
}

// FuzzScrambled checks the same of fixtures with expressions and statements
// swapped about. Changing bytes rarely gives code that parses but is ill typed.
func FuzzScrambled(f *testing.F) {
	for i, text := range fixtures(f) {
		f.Add(text, uint64(i))
	}
	f.Fuzz(func(t *testing.T, text []byte, seed uint64) {
		r := rand.New(rand.NewPCG(seed, 0))
		for range 1 + r.IntN(12) {
			text = scramble(r, text)
		}
		t.Logf("%s", text)
		checkText(t, text)
	})
}

// scramble writes one expression or statement over another, or removes it, if the result parses.
func scramble(r *rand.Rand, text []byte) []byte {
	syntax, err := parser.ParseFile(token.NewFileSet(), "", text, parser.SkipObjectResolution)
	if err != nil {
		return text
	}
	var nodes []ast.Node
	statements := r.IntN(3) == 0
	for node := range ast.Preorder(syntax) {
		_, isStmt := node.(ast.Stmt)
		_, isExpr := node.(ast.Expr)
		if statements && isStmt || !statements && isExpr {
			nodes = append(nodes, node)
		}
	}
	if len(nodes) == 0 {
		return text
	}
	target, source := nodes[r.IntN(len(nodes))], nodes[r.IntN(len(nodes))]
	replacement := text[source.Pos()-1 : source.End()-1]
	if r.IntN(4) == 0 {
		replacement = nil
	}
	changed := slices.Concat(text[:target.Pos()-1], replacement, text[target.End()-1:])
	if _, err := parser.ParseFile(token.NewFileSet(), "", changed, parser.SkipObjectResolution); err != nil {
		return text
	}
	return changed
}

func checkText(t *testing.T, text []byte) {
	file, err := program.ParseFile("main.go", text)
	if err != nil {
		return
	}
	pkg := program.New().NewPackage("example.com/op", ".", []*program.File{file})
	pkg.Versions = map[string]string{knowledge.ControllerRuntime: "v0.25.3"}
	settings, err := config.Config{MissingFlag: config.MissingFlag{Require: []string{"enable", "id", "namespace", "durations"}}}.Validate()
	if err != nil {
		t.Fatal(err)
	}
	var fixes [][]report.Edit
	for _, finding := range check.New(pkg, settings, nil).Run(analyzers.Rules(), engine.NewBuilder(false).Build(pkg)) {
		if finding.Pos.File != file.Path || strings.Contains(finding.Message, "\n") {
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
