package outline_test

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/mod/module"

	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/outline"
)

// An importer type-checks outlines on demand, and reports every error to the test.
type importer struct {
	t        *testing.T
	fset     *token.FileSet
	packages map[string]*types.Package // nil while a package is being checked
}

func newImporter(t *testing.T) *importer {
	return &importer{t, token.NewFileSet(), map[string]*types.Package{}}
}

func (im *importer) Import(importPath string) (*types.Package, error) {
	if pkg, seen := im.packages[importPath]; seen {
		if pkg == nil {
			return nil, fmt.Errorf("import cycle through %s", importPath)
		}
		return pkg, nil
	}
	text, ok := outline.Source(importPath)
	if !ok {
		pkg := types.NewPackage(importPath, path.Base(importPath))
		pkg.MarkComplete()
		im.packages[importPath] = pkg
		return pkg, nil
	}
	im.packages[importPath] = nil
	file := parse(im.t, im.fset, importPath, text)
	if err := im.declareOpaqueTypes(file); err != nil {
		return nil, err
	}
	config := types.Config{Importer: im, Error: func(err error) {
		// A generic function is the one kind that go/types wants a body for.
		if !strings.HasSuffix(err.Error(), "generic function is missing function body") {
			im.t.Error(err)
		}
	}}
	im.packages[importPath], _ = config.Check(importPath, im.fset, []*ast.File{file}, nil)
	return im.packages[importPath], nil
}

// declareOpaqueTypes makes up a type for each qualified name in the file that has no outline.
func (im *importer) declareOpaqueTypes(file *ast.File) error {
	imported := map[string]*types.Package{}
	for _, spec := range file.Imports {
		importPath, _ := strconv.Unquote(spec.Path.Value)
		pkg, err := im.Import(importPath)
		if err != nil {
			return err
		}
		if spec.Name != nil {
			imported[spec.Name.Name] = pkg
		} else {
			imported[pkg.Name()] = pkg
		}
	}
	for node := range ast.Preorder(file) {
		selector, ok := node.(*ast.SelectorExpr)
		if !ok {
			continue
		}
		if pkg := imported[types.ExprString(selector.X)]; pkg != nil && pkg.Scope().Lookup(selector.Sel.Name) == nil {
			name := types.NewTypeName(token.NoPos, pkg, selector.Sel.Name, nil)
			types.NewNamed(name, types.NewStruct(nil, nil), nil)
			pkg.Scope().Insert(name)
		}
	}
	return nil
}

func parse(t *testing.T, fset *token.FileSet, importPath string, text []byte) *ast.File {
	t.Helper()
	file, err := parser.ParseFile(fset, importPath, text, parser.SkipObjectResolution)
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func TestOutlinesTypeCheck(t *testing.T) {
	im := newImporter(t)
	for _, importPath := range outline.Paths() {
		if _, err := im.Import(importPath); err != nil {
			t.Error(err)
		}
	}
}

func TestOutlinesHoldOnlyDeclarations(t *testing.T) {
	for _, importPath := range outline.Paths() {
		text, ok := outline.Source(importPath)
		if !ok {
			t.Errorf("%s is listed, but has no outline", importPath)
			continue
		}
		if err := module.CheckFilePath(importPath); err != nil {
			t.Errorf("a module zip would refuse the file: %v", err)
		}
		for node := range ast.Preorder(parse(t, token.NewFileSet(), importPath, text)) {
			switch node := node.(type) {
			case *ast.BlockStmt:
				t.Errorf("%s has a function body", importPath)
			case *ast.GenDecl:
				for _, spec := range node.Specs {
					if node.Tok == token.VAR && spec.(*ast.ValueSpec).Values != nil {
						t.Errorf("%s initialises a variable", importPath)
					}
				}
			}
		}
	}
}

func TestOtherPathsHaveNoOutline(t *testing.T) {
	for _, importPath := range []string{"", ".", "k8s.io", "example.com/operator", "../packages/time", "time.txt"} {
		if _, ok := outline.Source(importPath); ok {
			t.Errorf("%q has an outline", importPath)
		}
	}
}

func TestKnownSymbolsAreOutlined(t *testing.T) {
	tables, im := knowledge.New(), newImporter(t)
	symbols := slices.Concat(keys(tables.Aliases), keys(tables.Constants), keys(tables.Roles),
		keys(tables.Binders), keys(tables.Defaulters), keys(tables.Entries), keys(tables.Companions), keys(tables.Locks))
	for symbol, fields := range fieldsRead() {
		for _, field := range fields {
			symbols = append(symbols, symbol.Member(field))
		}
	}
	for _, symbol := range symbols {
		pkg, err := im.Import(symbol.Pkg)
		if err != nil {
			t.Fatal(err)
		}
		name, member, isMember := strings.Cut(symbol.Name, ".")
		object := pkg.Scope().Lookup(name)
		if object != nil && isMember {
			object, _, _ = types.LookupFieldOrMethod(object.Type(), true, pkg, member)
		}
		// An opaque type has no position.
		if object == nil || !object.Pos().IsValid() {
			t.Errorf("the outline of %s lacks %s", symbol.Pkg, symbol.Name)
		}
	}
}

func keys[Row any](table map[knowledge.Symbol]Row) []knowledge.Symbol {
	return slices.Collect(maps.Keys(table))
}

// fieldsRead returns the fields of library structs that the models read.
func fieldsRead() map[knowledge.Symbol][]string {
	timings := func(others ...string) []string {
		return append(others, "LeaseDuration", "RenewDeadline", "RetryPeriod")
	}
	componentConfig := timings("LeaderElect", "ResourceLock", "ResourceName", "ResourceNamespace")
	return map[knowledge.Symbol][]string{
		{Pkg: knowledge.Manager, Name: "Options"}: timings("LeaderElection", "LeaderElectionID", "LeaderElectionNamespace", "LeaderElectionResourceLock",
			"LeaderElectionReleaseOnCancel", "LeaderElectionResourceLockInterface", "GracefulShutdownTimeout"),
		{Pkg: knowledge.LeaderElection, Name: "LeaderElectionConfig"}: timings("Lock", "Callbacks", "ReleaseOnCancel"),
		{Pkg: knowledge.LeaderElection, Name: "LeaderCallbacks"}:      {"OnStartedLeading", "OnStoppedLeading", "OnNewLeader"},
		{Pkg: knowledge.ResourceLock, Name: "LeaseLock"}:              {"LeaseMeta", "LockConfig"},
		{Pkg: knowledge.ResourceLock, Name: "ConfigMapLock"}:          {"ConfigMapMeta", "LockConfig"},
		{Pkg: knowledge.ResourceLock, Name: "EndpointsLock"}:          {"EndpointsMeta", "LockConfig"},
		{Pkg: knowledge.ResourceLock, Name: "ResourceLockConfig"}:     {"Identity"},
		{Pkg: knowledge.MetaV1, Name: "Duration"}:                     {"Duration"},
		{Pkg: knowledge.MetaV1, Name: "ObjectMeta"}:                   {"Name", "Namespace"},

		{Pkg: "k8s.io/component-base/config", Name: "LeaderElectionConfiguration"}:          componentConfig,
		{Pkg: "k8s.io/component-base/config/v1alpha1", Name: "LeaderElectionConfiguration"}: componentConfig,

		{Pkg: "github.com/openshift/api/config/v1", Name: "LeaderElection"}:    timings("Disable", "Name", "Namespace"),
		{Pkg: knowledge.ControllerCmd, Name: "ControllerCommandConfig"}:        timings("DisableLeaderElection"),
		{Pkg: "github.com/fluxcd/pkg/runtime/leaderelection", Name: "Options"}: timings("Enable", "ReleaseOnCancel"),
		{Pkg: knowledge.Urfave, Name: "App"}:                                   {"Name", "Before", "Action", "Commands"},
		{Pkg: knowledge.Urfave, Name: "Command"}:                               {"Name", "Before", "Action", "Subcommands"},
		{Pkg: knowledge.Cobra, Name: "Command"}:                                {"Use", "Run", "RunE", "PreRun", "PreRunE", "PersistentPreRun", "PersistentPreRunE"},
	}
}
