package engine_test

import (
	"reflect"
	"testing"

	"github.com/lelint/lelint/internal/election"
	"github.com/lelint/lelint/internal/engine"
	"github.com/lelint/lelint/internal/source/sourcetest"
)

const layers = setup + `func Idle() {}
-- names/names.go --
package names
const Variable, Other = "OPERATOR_NAME", "other"
-- wrapper/wrapper.go --
package wrapper
import "example.com/shop/setup"
func Wrap() { setup.New("a") }
-- reader/reader.go --
package reader
import ( "os"; "example.com/shop/names" )
func read() string { return os.Getenv(names.Variable) }
-- bystander/bystander.go --
package bystander
import "example.com/shop/setup"
func Wait() { setup.Idle() }
-- plugin/plugin.go --
package plugin
import "example.com/shop/wrapper"
func init() { wrapper.Wrap() }
-- main.go --
package main
import _ "example.com/shop/plugin"
func main() {}
-- tool/main.go --
package main
import "os"
func main() { os.Exit(0) }
`

func TestASummaryTellsWhichImportersMayMatter(t *testing.T) {
	builder := engine.NewBuilder(false)
	for _, pkg := range sourcetest.Load(t, layers).Packages {
		var below []engine.Summary
		for _, imported := range pkg.Imports {
			below = append(below, builder.Summarize(imported))
		}
		matters, empty := engine.MayMatter(pkg.Files, below), reflect.DeepEqual(builder.Build(pkg), &election.Model{Package: pkg.Path})
		idle := pkg.Folder == "bystander" || pkg.Folder == "tool"
		// Package names has the string, and so may matter, but does not read the variable.
		if matters == idle || empty != (idle || pkg.Folder == "names") {
			t.Errorf("%s: MayMatter is %t, and that its model is empty %t", pkg.Folder, matters, empty)
		}
	}
}

func TestSummarize(t *testing.T) {
	for folder, want := range map[string]engine.Summary{
		"setup":     {Names: []string{"New"}, HasSites: true},
		"wrapper":   {Names: []string{"Wrap"}, HasSites: true},
		"bystander": {HasSites: true},
		"tool":      {},
	} {
		if got := engine.NewBuilder(false).Summarize(sourcetest.Package(t, layers, folder)); !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v, want %+v", folder, got, want)
		}
	}
}

func TestMerge(t *testing.T) {
	got := engine.Merge([]engine.Summary{{Names: []string{"B", "C"}, HasSites: true}, {Names: []string{"A", "B"}}})
	if want := (engine.Summary{Names: []string{"A", "B", "C"}, HasSites: true}); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}
