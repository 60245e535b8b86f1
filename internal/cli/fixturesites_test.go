package cli_test

import (
	"go/ast"
	"go/build"
	"go/parser"
	"go/token"
	"go/types"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// checkCounts holds what explain lists against an archive's sites and deployed lines.
func (f fixture) checkCounts(t *testing.T, sites []fixtureSite) {
	var places []fixtureLine
	workloads := map[string]bool{}
	for _, site := range sites {
		places = append(places, fixtureLine{site.File, site.Line})
		for _, deployment := range site.Deployments {
			workloads[deployment.Workload+" in "+deployment.File] = true
		}
	}
	if len(places) != *f.sites {
		t.Errorf("explain lists %d sites, want %d: %v", len(places), *f.sites, places)
	}
	if f.deployed != nil && len(workloads) != *f.deployed {
		t.Errorf("explain matches %d workloads, want %d: %q", len(workloads), *f.deployed, slices.Sorted(maps.Keys(workloads)))
	}
}

// checkEntryCallsAreListed finds the sites by itself, so that it cannot share a blind spot with the engine.
func (f fixture) checkEntryCallsAreListed(t *testing.T, sites []fixtureSite) {
	listed := map[fixtureLine]bool{}
	for _, site := range sites {
		listed[fixtureLine{site.File, site.Line}] = true
	}
	var calls []fixtureLine
	for _, name := range slices.Sorted(maps.Keys(f.files)) {
		if f.isBuilt(t, name) {
			calls = append(calls, entryCalls(t, name, f.files[name])...)
		}
	}
	if len(calls) == 0 && len(sites) > 0 {
		t.Error("entryPoints has none of this fixture's sites")
	}
	for _, call := range calls {
		if !listed[call] {
			t.Errorf("%s: explain does not list this site", call)
		}
	}
}

func (f fixture) isBuilt(t *testing.T, name string) bool {
	if path.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go") {
		return false
	}
	built, err := build.Default.MatchFile(filepath.Join(f.dir, path.Dir(name)), path.Base(name))
	if err != nil {
		t.Fatal(err)
	}
	return built
}

// entryPoints covers the libraries that the fixture module requires.
func entryPoints(importPath string) (packageName string, functions []string) {
	switch importPath {
	case "sigs.k8s.io/controller-runtime":
		return "controllerruntime", []string{"NewManager"}
	case "sigs.k8s.io/controller-runtime/pkg/manager":
		return "manager", []string{"New"}
	case "k8s.io/client-go/tools/leaderelection":
		return "leaderelection", []string{"RunOrDie", "NewLeaderElector"}
	case "github.com/operator-framework/operator-lib/leader":
		return "leader", []string{"Become"}
	}
	return "", nil
}

func entryCalls(t *testing.T, name, text string) []fixtureLine {
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, name, text, parser.SkipObjectResolution)
	if err != nil {
		t.Fatal(err)
	}
	spellings, variables := entrySpellings(file), variableUses(fset, file)
	var calls []fixtureLine
	for node := range ast.Preorder(file) {
		call, ok := node.(*ast.CallExpr)
		if !ok {
			continue
		}
		start, end := fset.Position(call.Fun.Pos()), fset.Position(call.Fun.End())
		if spellings[text[start.Offset:end.Offset]] && !variables[call.Pos()] {
			calls = append(calls, fixtureLine{name, start.Line})
		}
	}
	return calls
}

// entrySpellings returns the entry points as this file's imports name them.
func entrySpellings(file *ast.File) map[string]bool {
	spellings := map[string]bool{}
	for _, spec := range file.Imports {
		importPath, _ := strconv.Unquote(spec.Path.Value) // the parser has checked it
		qualifier, functions := entryPoints(importPath)
		if spec.Name != nil {
			qualifier = spec.Name.Name
		}
		for _, function := range functions {
			if qualifier == "." {
				spellings[function] = true
			} else {
				spellings[qualifier+"."+function] = true
			}
		}
	}
	return spellings
}

// variableUses returns where the file refers to a variable, which may shadow an import.
func variableUses(fset *token.FileSet, file *ast.File) map[token.Pos]bool {
	info := &types.Info{Uses: map[*ast.Ident]types.Object{}}
	tolerant := types.Config{Error: func(error) {}}
	_, _ = tolerant.Check(file.Name.Name, fset, []*ast.File{file}, info) // it fails without the imports
	uses := map[token.Pos]bool{}
	for ident, object := range info.Uses {
		if _, ok := object.(*types.Var); ok {
			uses[ident.Pos()] = true
		}
	}
	return uses
}
