package enginetest

import (
	"os"
	"path"
	"regexp"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/lelint/lelint/internal/election"
	"github.com/lelint/lelint/internal/engine"
	"github.com/lelint/lelint/internal/source/sourcetest"
)

// A Program is a command in an archive that holds a library's model against the library.
// It passes one string to probe.Use, and its main.go starts with a comment that says which:
//
//	// Uses a.
//	// Uses a, which is not known.
//
// [CheckPrograms] asks lelint for that string, and e2e/libraries runs the program.
type Program struct {
	Folder, Uses string
	Known        bool
}

// ReadPrograms returns the commands of an archive, and its files together with a package probe, whose function Use has this source.
func ReadPrograms(tb testing.TB, file, use string) ([]Program, *txtar.Archive) {
	tb.Helper()
	text, err := os.ReadFile(file)
	if err != nil {
		tb.Fatal(err)
	}
	archive, header := txtar.Parse(text), regexp.MustCompile(`^// Uses (\S+)(, which is not known)?\.\n`)
	var programs []Program
	for _, f := range archive.Files {
		if path.Base(f.Name) != "main.go" {
			continue
		}
		match := header.FindSubmatch(f.Data)
		if match == nil {
			tb.Fatalf("%s does not say what it uses", f.Name)
		}
		programs = append(programs, Program{Folder: path.Dir(f.Name), Uses: string(match[1]), Known: match[2] == nil})
	}
	archive.Files = append(archive.Files, txtar.File{Name: "probe/probe.go", Data: []byte("package probe\n" + use)})
	return programs, archive
}

// CheckPrograms tests, in a subtest for each command of an archive, that the engine knows what it uses, or else does not rule that out.
func CheckPrograms(t *testing.T, file string) {
	t.Helper()
	programs, archive := ReadPrograms(t, file, `import ctrl "sigs.k8s.io/controller-runtime"
		func Use(id string) { ctrl.NewManager(nil, ctrl.Options{LeaderElection: true, LeaderElectionID: id}) }`)
	for _, program := range programs {
		t.Run(program.Folder, func(t *testing.T) {
			got := Values{}
			for _, site := range engine.NewBuilder(false).Build(sourcetest.Package(t, string(txtar.Format(archive)), program.Folder)).Sites {
				for value := range Setting(site, election.ID, Started(site, "")) {
					got[value] = true
				}
			}
			want := program.Uses
			if !program.Known {
				want = "maybe " + want
			}
			if !got.Match(want) {
				t.Errorf("got %s, want %s", got, want)
			}
		})
	}
}
