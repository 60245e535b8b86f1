package cli

import (
	"encoding/csv"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// tunable is the scaffold with a flag for each timing.
func tunable() string {
	return edited(scaffold, `"os"`, `"os"; "time"`, `.com",`, `.com", LeaseDuration: lease, RenewDeadline: renew, RetryPeriod: retry,`, "flag.Parse()", `
	lease := flag.Duration("election-lease", 15*time.Second, "")
	renew := flag.Duration("election-renew", 10*time.Second, "")
	retry := flag.Duration("election-retry", 2*time.Second, "")
	flag.Parse()`)
}

// fleet returns a folder of three checkouts. All have the same image and workload, and two the same lock.
func fleet(t *testing.T) string {
	t.Helper()
	all := files{"stray.yaml": workload("replicas: 9", "--leader-elekt")}
	for name, checkout := range map[string]files{
		"apples": {"main.go": tunable(), "op.yaml": workload("replicas: 1", "--leader-elect, --election-lease=90s")},
		"pears":  {"main.go": scaffold},
		"=plums": {"main.go": edited(scaffold, "op.example.com", "1e5"), "op.yaml": workload("replicas: 1", "--leader-elect"), ".lelint.yml": "disable: [missingflag]"},
	} {
		checkout["go.mod"], checkout[".git/HEAD"] = goMod, ""
		for file, text := range checkout {
			all[name+"/"+file] = text
		}
	}
	dir := all.write(t)
	must(t, os.Remove(filepath.Join(dir, "go.mod")))
	return dir
}

func TestFleetTable(t *testing.T) {
	dir := fleet(t)
	named := lelint(dir, "explain", "-format", "table", "=plums", "apples", "pears/...")
	named.expect(t, 0, "* Another program has the same lock name.", "3 sites in 3 packages, and 2 containers in 2 manifests")
	cells := regexp.MustCompile(` +`).ReplaceAllString(named.stdout, " ")
	for _, row := range []string{
		"=plums . op 1e5 no 15s/10s/2s 8s 23.8s 23.8s code\n",
		"apples . op op.example.com * no 1m30s/10s/2s 8s 1m39s 1m39s --election-{lease,renew,retry}\n",
		"pears . - op.example.com * no 15s/10s/2s 8s 23.8s 23.8s code\n",
	} {
		if !strings.Contains(cells, row) {
			t.Errorf("no row %q in\n%s", row, named.stdout)
		}
	}
	if found := lelint(dir, "explain", "-format", "table"); found.stdout != named.stdout {
		t.Errorf("for the whole folder, got\n%s", found.stdout)
	}
}

func TestFleetCSV(t *testing.T) {
	records, err := csv.NewReader(strings.NewReader(lelint(fleet(t), "explain", "-format", "csv").stdout)).ReadAll()
	if must(t, err); len(records) != 4 {
		t.Fatalf("got %q", records)
	}
	for i, want := range []string{
		"'=plums,.,op,'=plums/op.yaml,yes,'1e5,ops,no,no,15,10,2,8,23.8,23.8,code,code,code,code",
		"apples,.,op,apples/op.yaml,yes,op.example.com,ops,yes,no,90,10,2,8,98.8,98.8,flag --election-lease,flag --election-renew,flag --election-retry,code",
	} {
		if got := strings.Join(records[i+1], ","); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

func TestEachCheckoutHasItsOwnManifestsAndSettings(t *testing.T) {
	r := lelint(fleet(t), "./apples/...", "./=plums/...")
	r.expect(t, 1, "apples/main.go", "2 containers in 2 manifests: 3 findings")
	if strings.Contains(r.stdout, "stray.yaml") {
		t.Errorf("got\n%s", r.stdout)
	}
}

func TestExplainNamesTheProgram(t *testing.T) {
	r := lelint(files{"cmd/op/main.go": scaffold}.write(t), "explain", "-format", "json")
	for _, field := range []string{`"module": "example.com/op"`, `"program": "example.com/op/cmd/op"`, `"crash": 23.8,`} {
		r.expect(t, 0, field, "")
	}
}

func TestFleetFindsEveryCheckout(t *testing.T) {
	all := files{"elsewhere/.keep": "", "src/a/op/.git/HEAD": "", "src/b/op/.git/HEAD": ""}
	for _, root := range []string{"src/a/op", "src/b/op", "src/unpacked"} {
		all[root+"/go.mod"], all[root+"/main.go"] = goMod, scaffold
	}
	dir := all.write(t)
	must(t, os.Remove(filepath.Join(dir, "go.mod")))
	r := lelint(filepath.Join(dir, "elsewhere"), "explain", "-format", "csv", "../src")
	for _, repository := range []string{"src/a/op", "src/b/op", "\nunpacked"} {
		r.expect(t, 0, repository+",.,,,yes,op.example.com,,yes,", "3 sites")
	}
}

func TestExcludeFlagCountsFromTheWorkingDirectory(t *testing.T) {
	lelint(fleet(t), "-exclude", "=plums", "./=plums/...").expect(t, 0, "", "no findings")
}

func TestSubmoduleBelongsToItsRepository(t *testing.T) {
	dir := files{
		".git/HEAD": "", ".gitmodules": "", "op.yaml": workload("replicas: 2", ""), "op/.git": "", "op/go.mod": goMod, "op/main.go": scaffold,
	}.write(t)
	for _, patterns := range [][]string{{"./op/..."}, {"./...", "./op/..."}} {
		lelint(dir, patterns...).expect(t, 1, "(electionoff)", "1 site in 1 package, and 1 container")
	}
}
