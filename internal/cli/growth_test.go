package cli

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
)

// A growth is a kind of program that can be written at any size.
type growth struct {
	name         string
	small, large int
	// program returns the source, and how many sites it has. Each has the invalid lock name "Bad".
	program func(size int) (source string, sites int)
}

func growths() []growth {
	return []growth{
		{"subcommands", 40, 400, subcommands},
		{"ifs", 20, 200, sequentialIfs},
		{"loops", 4, 40, nestedLoops(`range os.Args`)},
		{"unrolled-loops", 4, 40, nestedLoops(`range []string{"a", "b", "c"}`)},
		{"options", 20, 200, conditionalOptions},
	}
}

const growthHeader = `package main

import (
	"os"
	"time"

	"github.com/spf13/cobra"
	ctrl "sigs.k8s.io/controller-runtime"
)

var (
	_ *cobra.Command
	_ time.Duration
)

`

const serveOptions = `mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), opts)
if err != nil || mgr.Start(ctrl.SetupSignalHandler()) != nil {
	os.Exit(1)
}
`

// subcommands gives each command its own flags and its own site.
func subcommands(size int) (string, int) {
	var commands, additions strings.Builder
	for i := range size {
		fmt.Fprintf(&additions, "root.AddCommand(command%d())\n", i)
		fmt.Fprintf(&commands, `func command%d() *cobra.Command {
var opts ctrl.Options
cmd := &cobra.Command{Use: "serve%[1]d", Run: func(*cobra.Command, []string) {
%s}}
cmd.Flags().BoolVar(&opts.LeaderElection, "leader-elect", true, "")
cmd.Flags().StringVar(&opts.LeaderElectionID, "leader-election-id", "Bad", "")
return cmd
}
`, i, serveOptions)
	}
	main := "func main() {\nroot := &cobra.Command{Use: \"shop\"}\n" + additions.String() + "cobra.CheckErr(root.Execute())\n}\n"
	return growthHeader + main + commands.String(), size
}

// oneSite returns a program that runs some statements on its options before it serves them.
func oneSite(statements string) (string, int) {
	const options = "opts := ctrl.Options{LeaderElection: true, LeaderElectionID: \"Bad\"}\n"
	return growthHeader + "func main() {\n" + options + statements + serveOptions + "}\n", 1
}

// optionChange returns the i-th of a series of statements that change opts, some from its earlier values.
func optionChange(i int) string {
	switch i % 4 {
	case 0:
		return fmt.Sprintf("opts.LeaderElectionNamespace = \"shop%d\"", i)
	case 1:
		return fmt.Sprintf("lease := %d * time.Second; opts.LeaseDuration = &lease", 20+i)
	case 2:
		return "opts.LeaderElectionNamespace += \"x\""
	}
	return "opts.LeaderElectionReleaseOnCancel = !opts.LeaderElectionReleaseOnCancel"
}

func sequentialIfs(size int) (string, int) {
	var ifs strings.Builder
	for i := range size {
		fmt.Fprintf(&ifs, "if os.Getenv(\"FEATURE_%d\") != \"\" { %s }\n", i, optionChange(i))
	}
	return oneSite(ifs.String())
}

func nestedLoops(clause string) func(int) (string, int) {
	return func(depth int) (string, int) {
		var loops strings.Builder
		for i := range depth {
			fmt.Fprintf(&loops, "for %s {\n%s\n", clause, optionChange(i))
		}
		return oneSite(loops.String() + strings.Repeat("}\n", depth))
	}
}

func conditionalOptions(size int) (string, int) {
	var appends strings.Builder
	for i := range size {
		fmt.Fprintf(&appends, "if os.Getenv(\"FEATURE_%d\") != \"\" { options = append(options, func(opts *ctrl.Options) { %s }) }\n", i, optionChange(i))
	}
	return oneSite("var options []func(*ctrl.Options)\n" + appends.String() + "for _, apply := range options { apply(&opts) }\n")
}

// write makes a repository of the program at one size.
func (g growth) write(t testing.TB, size int) (dir string, sites int) {
	source, sites := g.program(size)
	return files{"main.go": source}.write(t), sites
}

func BenchmarkGrowth(b *testing.B) {
	for _, g := range growths() {
		for _, size := range []int{g.small, g.large} {
			b.Run(fmt.Sprintf("%s/%d", g.name, size), func(b *testing.B) {
				dir, _ := g.write(b, size)
				b.ReportAllocs()
				for b.Loop() {
					if r := lelint(dir, "-manifests", "none"); r.status != exitFindings {
						b.Fatalf("exit status %d\n%s", r.status, r.stderr)
					}
				}
			})
		}
	}
}

func TestLargeProgramsAreFullyChecked(t *testing.T) {
	for _, g := range growths() {
		t.Run(g.name, func(t *testing.T) {
			dir, sites := g.write(t, g.large)
			r := lelint(dir, "-enable", "lockname", "-format", "json")
			if strings.Contains(r.stderr, "not fully checked") || strings.Contains(r.stderr, "too long to follow") {
				t.Errorf("a limit was reached:\n%s", r.stderr)
			}
			if !strings.Contains(r.stderr, fmt.Sprintf("checked %d site", sites)) {
				t.Errorf("want %d sites:\n%s", sites, r.stderr)
			}
			var report struct{ Findings []struct{ Message string } }
			must(t, json.Unmarshal([]byte(r.stdout), &report))
			if got := len(report.Findings); got != sites {
				t.Errorf("the lock name is reported at %d of %d sites", got, sites)
			}
		})
	}
}

// Allocations stand in for time, because they do not depend on the machine or its load.
func TestSubcommandsCostInProportion(t *testing.T) {
	const small, large, highestRatio = 40, 400, 12
	allocations := func(size int) float64 {
		dir, _ := growth{program: subcommands}.write(t, size)
		return testing.AllocsPerRun(1, func() { lelint(dir, "-manifests", "none").expect(t, exitFindings, "(lockname)", "") })
	}
	if ratio := allocations(large) / allocations(small); ratio > highestRatio {
		t.Errorf("%d subcommands allocate %.1f times as often as %d, want at most %d", large, ratio, small, highestRatio)
	}
}
