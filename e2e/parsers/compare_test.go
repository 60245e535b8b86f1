package parsers

import (
	"flag"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const (
	defaultPrograms = 40
	// batchSize bounds the programs in one binary and in one run of lelint.
	batchSize = 250
)

var (
	programCount = flag.Int("programs", defaultPrograms, "how many programs to generate for each library")
	inputCount   = flag.Int("inputs", 12, "how many inputs to give each program")
	firstSeed    = flag.Uint64("seed", 1, "the seed of the first program")
	shownCount   = flag.Int("show", 3, "how many programs to print in full; the other disagreements get a line each")
	showOpen     = flag.Bool("open", false, "with -v, list the inputs on which lelint is not definite")
	keepDir      = flag.String("keep", "", "save the programs, their manifests and the binary in this `folder`")
)

// compare holds lelint to a library.
func compare(t *testing.T, lib library) {
	var specimens []*specimen
	for i := range uint64(*programCount) {
		s, err := lib.specimen(*firstSeed+i, *inputCount)
		if err != nil {
			t.Fatal(err)
		}
		specimens = append(specimens, s)
	}
	var sum tally
	var reports []string
	for batch := range slices.Chunk(specimens, batchSize) {
		for i, trials := range try(t, batch) {
			report := ""
			for _, tr := range trials {
				if wrong := tr.disagreements(); len(wrong) > 0 {
					sum.wrong++
					report += tr.describe(batch[i].name, strings.Join(wrong, "; "), len(reports) < *shownCount)
				}
			}
			if report != "" && len(reports) < *shownCount {
				report += numbered(batch[i].source)
			}
			if report != "" {
				reports = append(reports, report)
			}
			for _, tr := range sum.add(trials) {
				if *showOpen {
					t.Log(tr.describe(batch[i].name, "left open", true))
				}
			}
		}
	}
	if len(reports) > 0 {
		t.Errorf("lelint disagrees with the library:\n%s", strings.Join(reports, ""))
	}
	t.Log(&sum)
	// The shares of a few programs say little.
	if *programCount >= defaultPrograms {
		for _, shortfall := range sum.shortfalls(lib.floors) {
			t.Error(shortfall)
		}
	}
}

// try gives each input to its program and to lelint, and returns the trials of each program.
func try(t *testing.T, specimens []*specimen) [][]*trial {
	dir := t.TempDir()
	if *keepDir != "" {
		var err error
		if dir, err = filepath.Abs(filepath.Join(*keepDir, t.Name(), specimens[0].name)); err != nil {
			t.Fatal(err)
		}
	}
	writeModule(t, dir, specimens)
	binary := build(t, dir, specimens)
	claims := ask(t, dir)
	trials := make([][]*trial, len(specimens))
	for i, s := range specimens {
		rerun := func(in input) outcome { return run(t, binary, s.name, in) }
		for j, in := range s.inputs {
			trials[i] = append(trials[i], &trial{input: in, claim: claims[s.manifest(j)], rerun: rerun})
		}
	}
	inParallel(slices.Concat(trials...), func(tr *trial) { tr.real = tr.rerun(tr.input) })
	return trials
}

func (tr *trial) describe(name, what string, inFull bool) string {
	text := fmt.Sprintf("%s: %s: %s\n", name, what, tr.input)
	if inFull {
		text += fmt.Sprintf("  the program %s\n  lelint says:\n%s", tr.real, tr.claim)
	}
	return text
}
