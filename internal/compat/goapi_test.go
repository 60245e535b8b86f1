package compat_test

import (
	"testing"
	"time"

	"github.com/golangci/plugin-module-register/register"
	"go.yaml.in/yaml/v3"
	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/checker"
	"golang.org/x/tools/go/packages"

	"github.com/lelint/lelint/analyzers"
	_ "github.com/lelint/lelint/plugin" // exports nothing; importing it registers the linter
)

// hasType compiles only if its argument points to exactly a T.
func hasType[T any](*T) {}

func TestExportedNamesKeepTheirTypes(*testing.T) {
	construct := analyzers.New
	hasType[func(analyzers.Config) ([]*analysis.Analyzer, error)](&construct)

	var cfg analyzers.Config
	hasType[[]string](&cfg.Enable)
	hasType[[]string](&cfg.Disable)
	hasType[map[string]string](&cfg.Severity)
	hasType[string](&cfg.FailOn)
	hasType[[]string](&cfg.Exclude)
	hasType[[]string](&cfg.MissingFlag.Require)
	hasType[bool](&cfg.OperatorNameEnv.OnlyLockName)
	hasType[time.Duration](&cfg.Durations.MinOutage)
}

func TestAnalyzersAreNamedForTheRules(t *testing.T) {
	for rule := range releasedSourceRules() {
		all, err := analyzers.New(analyzers.Config{Enable: []string{rule}})
		must(t, err)
		must(t, analysis.Validate(all))
		if len(all) != 1 || all[0].Name != rule {
			t.Errorf("with %s enabled, got %v", rule, all)
		}
	}
}

func TestSettingsOfTheAnalyzersAndThePlugin(t *testing.T) {
	loaded, err := packages.Load(&packages.Config{Mode: packages.LoadAllSyntax | packages.NeedModule, Dir: unpack(t, "shop").dir}, "./...")
	must(t, err)
	if packages.PrintErrors(loaded) > 0 {
		t.Fatal("the project does not compile")
	}
	for _, c := range settingsCases() {
		t.Run("analyzers/"+c.name, func(t *testing.T) {
			var cfg analyzers.Config
			c.configure(&cfg)
			all, err := analyzers.New(cfg)
			must(t, err)
			c.checkDiagnostics(t, diagnostics(t, all, loaded))
		})
		t.Run("plugin/"+c.name, func(t *testing.T) {
			linter, err := newPlugin(t, c.yaml)
			must(t, err)
			all, err := linter.BuildAnalyzers()
			must(t, err)
			c.checkDiagnostics(t, diagnostics(t, all, loaded))
		})
	}
}

func TestUnknownSettingsAreRefused(t *testing.T) {
	if _, err := analyzers.New(analyzers.Config{Disable: []string{"nothing"}}); err == nil {
		t.Error("analyzers.New accepts an unknown rule")
	}
	if _, err := newPlugin(t, "nothing: true"); err == nil {
		t.Error("the plugin accepts an unknown key")
	}
}

func TestThePluginAsksForTypes(t *testing.T) {
	linter, err := newPlugin(t, "")
	must(t, err)
	if mode := linter.GetLoadMode(); mode != register.LoadModeTypesInfo {
		t.Errorf("the load mode is %s", mode)
	}
}

// newPlugin hands over the settings as golangci-lint does: decoded, without a type.
func newPlugin(t *testing.T, text string) (register.LinterPlugin, error) {
	t.Helper()
	var settings any
	must(t, yaml.Unmarshal([]byte(text), &settings))
	construct, err := register.GetPlugin("lelint")
	must(t, err)
	return construct(settings)
}

func diagnostics(t *testing.T, all []*analysis.Analyzer, loaded []*packages.Package) []string {
	t.Helper()
	graph, err := checker.Analyze(all, loaded, nil)
	must(t, err)
	var found []string
	for _, action := range graph.Roots {
		must(t, action.Err)
		for _, diagnostic := range action.Diagnostics {
			found = append(found, findingLabel(action.Package.Fset.Position(diagnostic.Pos).Filename, action.Analyzer.Name))
		}
	}
	return found
}
