package oracle

import (
	"flag"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
)

var (
	lelintBinary = flag.String("lelint", "", "test this `binary` instead of the code in this tree")
	programCount = flag.Int("programs", 100, "how many programs to generate")
	firstSeed    = flag.Uint64("seed", 1, "the seed of the first generated program; the others count up from it")
	only         = flag.String("only", "", "check only the written programs with this `text` in their names")
	keepDir      = flag.String("keep", "", "save the failing programs in this `directory`")
)

const (
	// minExactPercent is the floor for the share of exact settings, among those that
	// generated code changes. It leaves room for the noise of a hundred programs.
	minExactPercent = 45
	// minSample is the number of programs below which that share is too noisy to judge.
	minSample = 50
	// maxListings limits how many failing programs are printed in full.
	maxListings = 3
)

func TestWritten(t *testing.T) {
	programs, err := writtenPrograms()
	if err != nil {
		t.Fatal(err)
	}
	checkAndReport(t, slices.DeleteFunc(programs, func(p program) bool { return !strings.Contains(p.name, *only) }))
}

func TestGenerated(t *testing.T) {
	grammar, err := readGrammar()
	if err != nil {
		t.Fatal(err)
	}
	programs := make([]program, *programCount)
	for i := range programs {
		if programs[i], err = generate(grammar, *firstSeed+uint64(i)); err != nil {
			t.Fatalf("%s: %v", programs[i].name, err)
		}
	}
	var exact, measured int
	for _, v := range checkAndReport(t, programs) {
		exact += v.exact
		measured += v.measured
	}
	percent := 100 * exact / max(measured, 1)
	t.Logf("%d of %d settings are exact: %d%%", exact, measured, percent)
	if len(programs) >= minSample && percent < minExactPercent {
		t.Errorf("at least %d%% of the settings must be exact", minExactPercent)
	}
}

func TestSeedGivesSameProgram(t *testing.T) {
	grammar, err := readGrammar()
	if err != nil {
		t.Fatal(err)
	}
	for seed := range uint64(20) {
		first, _ := generate(grammar, seed)
		second, _ := generate(grammar, seed)
		if !reflect.DeepEqual(first, second) {
			t.Errorf("seed %d gives\n%s\nand then\n%s", seed, first.source(), second.source())
		}
	}
}

func checkAndReport(t *testing.T, programs []program) []verdict {
	t.Helper()
	if len(programs) == 0 {
		t.Fatal("no programs to check")
	}
	verdicts, err := check(programs, explain, t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	var wrong, inexact int
	for i, v := range verdicts {
		switch {
		case len(v.wrong) > 0:
			wrong++
		case len(v.inexact) > 0:
			inexact++
		default:
			continue
		}
		p := programs[i]
		report := strings.Join(slices.Concat(v.wrong, v.inexact), "\n")
		if *keepDir != "" {
			if err := p.write(filepath.Join(*keepDir, p.name)); err != nil {
				t.Fatal(err)
			}
		} else if wrong+inexact <= maxListings {
			report += "\n" + p.source()
		}
		t.Errorf("%s:\n%s", p.name, report)
	}
	t.Logf("of %d programs, lelint is wrong on %d, and right but not exact enough on %d", len(programs), wrong, inexact)
	return verdicts
}
