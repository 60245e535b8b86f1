package analyzers_test

import (
	"go/build"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/analysistest"

	"github.com/lelint/lelint/analyzers"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func analyzerOf(t *testing.T, rule string) *analysis.Analyzer {
	t.Helper()
	all, err := analyzers.New(analyzers.Config{Enable: []string{rule}})
	if err != nil || len(all) != 1 {
		t.Fatalf("got %v, %v", all, err)
	}
	return all[0]
}

func TestValuesCrossPackagesInAModule(t *testing.T) {
	analysistest.Run(t, filepath.Join(analysistest.TestData(), "module"), analyzerOf(t, "lockname"), "./...")
}

func TestValuesCrossPackagesInAGOPATH(t *testing.T) {
	analysistest.Run(t, filepath.Join(analysistest.TestData(), "gopath"), analyzerOf(t, "lockname"), "shop/...")
}

func TestAFindingInACgoFileIsAtTheUsersLine(t *testing.T) {
	if _, err := exec.LookPath("gcc"); err != nil || !build.Default.CgoEnabled {
		t.Skip("needs cgo")
	}
	analysistest.Run(t, filepath.Join(analysistest.TestData(), "gopath"), analyzerOf(t, "lockname"), "usesc")
}

// The analyzer is the example in docs/integrations.md.
func TestOthersCanJudgeTheModel(t *testing.T) {
	ownNamespace := &analysis.Analyzer{
		Name:     "ownnamespace",
		Doc:      "report locks in the namespace kube-system",
		Requires: []*analysis.Analyzer{analyzers.ModelAnalyzer},
		Run: func(pass *analysis.Pass) (any, error) {
			for _, site := range pass.ResultOf[analyzers.ModelAnalyzer].(*analyzers.Model).Sites {
				for _, origin := range site.Settings[analyzers.Namespace].Origins {
					if pos := analyzers.Pos(pass, origin.Pos); pos.IsValid() && origin.Value.Text() == "kube-system" {
						pass.Reportf(pos, "the lock belongs in the operator's own namespace")
					}
				}
			}
			return nil, nil
		},
	}
	all, err := analyzers.New(analyzers.Config{})
	must(t, err)
	must(t, analysis.Validate(append(all, ownNamespace)))
	analysistest.Run(t, filepath.Join(analysistest.TestData(), "gopath"), ownNamespace, "thirdparty")
}

func TestNewRefusesAnUnknownRule(t *testing.T) {
	if _, err := analyzers.New(analyzers.Config{Disable: []string{"lockid"}}); err == nil {
		t.Error("got no error")
	}
}

func TestTheManifestReaderIsNotLinked(t *testing.T) {
	imports, err := exec.CommandContext(t.Context(), "go", "list", "-deps", ".", "../plugin").Output()
	must(t, err)
	for _, heavy := range []string{
		"internal/manifest", "internal/helm", "internal/recipe", "helm.sh/", "sigs.k8s.io/kustomize", "k8s.io/client-go", "moby/buildkit", "mvdan.cc/sh",
	} {
		if strings.Contains(string(imports), heavy) {
			t.Errorf("every golangci-lint with the plugin would have to build %s", heavy)
		}
	}
}
