package cli_test

import (
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"
	"golang.org/x/tools/txtar"

	"github.com/lelint/lelint/internal/cli"
	"github.com/lelint/lelint/internal/rules"
)

const (
	fixtureModule   = "../../testdata/src"
	fixtureArchives = "../../testdata/archives"
	goldenSuffix    = ".golden"
)

// A fixture is a tree of files and the arguments to check it with.
// testdata/README.md describes the format.
type fixture struct {
	name  string
	files fileTree
	dir   string // where the files are on disk
	args  []string
	stdin string // the file to give as standard input, if any
	// stderr has patterns that standard error must match.
	stderr []string
	// never has patterns that no finding may match.
	never []string
	// sites and deployed are how many sites and workloads explain must list, where an archive says.
	sites, deployed *int
}

func fixtures(t *testing.T) []fixture {
	return append(moduleFixtures(t), archiveFixtures(t)...)
}

// moduleFixtures makes a fixture of each top folder of the fixture module.
func moduleFixtures(t *testing.T) []fixture {
	const sharedFolder = "stub"
	dir, err := filepath.Abs(fixtureModule)
	if err != nil {
		t.Fatal(err)
	}
	folders := map[string]fileTree{}
	shared := fileTree{}
	for name, text := range readTree(t, dir) {
		folder, _, nested := strings.Cut(name, "/")
		if !nested || folder == sharedFolder {
			shared[name] = text
			continue
		}
		if folders[folder] == nil {
			folders[folder] = fileTree{}
		}
		folders[folder][name] = text
	}
	var all []fixture
	for _, folder := range slices.Sorted(maps.Keys(folders)) {
		maps.Copy(folders[folder], shared)
		args := append(folderFlags(t, folder), "./"+folder+"/...")
		all = append(all, fixture{name: folder, files: folders[folder], dir: dir, args: args})
	}
	return all
}

func folderFlags(t *testing.T, folder string) []string {
	switch {
	case folder == "fixes", folder == rules.Directive:
		return []string{"-disable", "sharedlock"} // the fixtures are no family of programs
	case folder == "origins":
		// No rule is judged there; this one has nothing to say without a directive.
		return []string{"-enable", rules.Directive}
	case !slices.Contains(rules.Names(), folder):
		t.Fatalf("fixture folder %s is not named for a rule", folder)
	}
	return []string{"-enable", folder}
}

func archiveFixtures(t *testing.T) []fixture {
	names, err := filepath.Glob(filepath.Join(fixtureArchives, "*.txtar"))
	if err != nil || len(names) == 0 {
		t.Fatalf("no archives in %s: %v", fixtureArchives, err)
	}
	var all []fixture
	for _, name := range names {
		archive, err := txtar.ParseFile(name)
		if err != nil {
			t.Fatal(err)
		}
		f := fixture{name: filepath.Base(name), files: fileTree{}}
		for _, file := range archive.Files {
			f.files[file.Name] = string(file.Data)
		}
		for line := range strings.Lines(string(archive.Comment)) {
			key, value, _ := strings.Cut(strings.TrimSpace(line), ": ")
			switch key {
			case "args":
				f.args = strings.Fields(value)
			case "stdin":
				f.stdin = value
			case "stderr":
				f.stderr = append(f.stderr, value)
			case "never":
				f.never = append(f.never, value)
			case "sites":
				f.sites = headerCount(t, name, value)
			case "deployed":
				f.deployed = headerCount(t, name, value)
			}
		}
		if missing := f.missingHeaderLine(); missing != "" {
			t.Fatalf("%s has no %s line", name, missing)
		}
		all = append(all, f.copiedTo(t, t.TempDir()))
	}
	return all
}

func headerCount(t *testing.T, archive, text string) *int {
	count, err := strconv.Atoi(text)
	if err != nil || count < 0 {
		t.Fatalf("%s: %q is not a count", archive, text)
	}
	return &count
}

// missingHeaderLine names a line that the archive must have and does not, or returns "".
func (f fixture) missingHeaderLine() string {
	switch {
	case f.args == nil:
		return "args"
	case f.sites == nil:
		return "sites"
	case f.deployed == nil && f.hasManifests() && len(f.comments("want")) == 0:
		return "deployed"
	}
	return ""
}

func (f fixture) hasManifests() bool {
	for name := range f.files {
		isData := slices.Contains([]string{".yaml", ".yml", ".json"}, path.Ext(name))
		if isData && path.Base(name) != ".lelint.yaml" {
			return true
		}
	}
	return f.stdin != ""
}

func (f fixture) copiedTo(t *testing.T, dir string) fixture {
	for name, text := range f.files {
		target := filepath.Join(dir, filepath.FromSlash(name))
		if err := os.MkdirAll(filepath.Dir(target), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(target, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	f.dir = dir
	return f
}

// mayBeFixed leaves out standard input, which -fix has no file for.
func (f fixture) mayBeFixed() bool { return f.stdin == "" }

type fixtureOutput struct {
	stdout, stderr string
	status         int
}

// run puts the given arguments before the fixture's own.
func (f fixture) run(t *testing.T, args ...string) fixtureOutput {
	t.Helper()
	var stdout, stderr strings.Builder
	args = slices.Concat(args, f.args)
	status := cli.Run(cli.Process{Args: args, Dir: f.dir, Stdin: strings.NewReader(f.files[f.stdin]), Stdout: &stdout, Stderr: &stderr})
	if status != 0 && status != 1 {
		t.Fatalf("lelint %v: exit status %d\n%s", args, status, &stderr)
	}
	return fixtureOutput{stdout.String(), stderr.String(), status}
}

// A fileTree holds the text of files by their slash-separated names.
type fileTree map[string]string

func readTree(t *testing.T, dir string) fileTree {
	files := fileTree{}
	root := os.DirFS(dir)
	err := fs.WalkDir(root, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := fs.ReadFile(root, name)
		files[name] = string(data)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

// fixed returns the tree with each golden file in the place of its source.
func (files fileTree) fixed() fileTree {
	after := maps.Clone(files)
	for name, text := range files {
		if source, ok := strings.CutSuffix(name, goldenSuffix); ok {
			after[source] = text
		}
	}
	return after
}

func (files fileTree) withCRLFAndBOM() fileTree {
	converted := maps.Clone(files)
	for name, text := range files {
		if ext := path.Ext(name); ext == ".go" || ext == ".yaml" {
			converted[name] = "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n")
		}
	}
	return converted
}

func difference(want, got string) string {
	return udiff.Unified("want", "got", want, got)
}
