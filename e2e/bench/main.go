// Command bench measures lelint against its speed bars, as ratios from one run.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// A bench holds what the measurements share.
type bench struct {
	root, scratch, lelint string
	runs                  int
	missed                bool
}

func main() {
	log.SetFlags(0)
	tree := flag.String("tree", "", "a large repository to compare with gofmt on")
	runs := flag.Int("runs", 5, "runs to take the median of")
	only := flag.String("only", "tree,growth,vet,cold", "the measurements to take")
	flag.Parse()
	missed, err := run(*tree, *runs, strings.Split(*only, ","))
	if err != nil {
		log.Fatal(err)
	}
	if missed {
		log.Fatal("a bar was missed")
	}
}

func run(tree string, runs int, only []string) (missed bool, err error) {
	b := &bench{runs: runs}
	if b.root, err = filepath.Abs(filepath.Join("..", "..")); err != nil {
		return false, err
	}
	if b.scratch, err = os.MkdirTemp("", "lelint-bench"); err != nil {
		return false, err
	}
	defer func() { _ = os.RemoveAll(b.scratch) }()
	if b.lelint, err = b.build(b.root, "./cmd/lelint"); err != nil {
		return false, err
	}
	for _, measurement := range []struct {
		name string
		take func() error
	}{
		{"tree", func() error { return b.againstGofmt(tree) }}, {"growth", b.growth}, {"vet", b.underVet}, {"cold", b.againstColdVet},
	} {
		if slices.Contains(only, measurement.name) {
			if err := measurement.take(); err != nil {
				return false, fmt.Errorf("%s: %w", measurement.name, err)
			}
		}
	}
	return b.missed, nil
}

func (b *bench) build(dir, pkg string) (string, error) {
	binary := filepath.Join(b.scratch, filepath.Base(pkg))
	cmd := exec.Command("go", "build", "-o", binary, pkg)
	cmd.Dir, cmd.Stderr = dir, os.Stderr
	return binary, cmd.Run()
}

// judge prints a figure beside the most that it may be.
func (b *bench) judge(what string, figure, bar float64, unit, detail string) {
	verdict := "ok"
	if figure > bar {
		verdict, b.missed = "MISSED", true
	}
	fmt.Printf("%-44s %9.4g %-2s (bar %g) %-6s %s\n", what, figure, unit, bar, verdict, detail)
}
