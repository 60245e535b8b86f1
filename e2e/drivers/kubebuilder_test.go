package drivers

import (
	"os"
	"regexp"
	"testing"

	"github.com/lelint/lelint/e2e/internal/harness"
)

const kubebuilder = "sigs.k8s.io/kubebuilder/v4@v4.16.0"

func TestKubebuilderScaffold(t *testing.T) {
	t.Parallel()
	original := newFolder(t).in("memcached")
	check(t, os.Mkdir(original.dir, 0o755))
	original.run(exitClean, "go run "+kubebuilder+" init --domain example.com --repo example.com/memcached")
	newScaffold := func(t *testing.T) folder {
		scaffold := newFolder(t).in("memcached")
		check(t, os.CopyFS(scaffold.dir, os.DirFS(original.dir)))
		return scaffold
	}
	want := original.lelint()
	wantRules(t, want, "releaseoncancel", "missingflag")
	original.run(exitFindings, "lelint").says("1 container")

	t.Run("one command makes it clean", func(t *testing.T) {
		scaffold := newScaffold(t)
		scaffold.run(exitClean, "lelint -fix")
		scaffold.run(exitClean, "lelint").says("1 site", "no findings")
		if diff := scaffold.value("lelint -diff; gofmt -d cmd"); diff != "" {
			t.Errorf("there is more to change:\n%s", diff)
		}
		scaffold.run(exitClean, "go run ./cmd -h").says("-leader-election-id", "-leader-election-namespace")
	})

	t.Run("with an API and a webhook", func(t *testing.T) {
		const kind = " --group cache --version v1 --kind Memcached"
		scaffold := newScaffold(t)
		// Without --make=false, kubebuilder would build controller-gen, for methods that are no concern of lelint's.
		scaffold.run(exitClean, "go run "+kubebuilder+" create api"+kind+" --resource --controller --make=false")
		scaffold.run(exitClean, "go run "+kubebuilder+" create webhook"+kind+" --defaulting --programmatic-validation --make=false")
		scaffold.run(exitClean, "grep -q SetupMemcachedWebhookWithManager cmd/main.go")
		wantRules(t, scaffold.lelint(), "releaseoncancel", "missingflag")
		scaffold.run(exitClean, "lelint -fix")
		scaffold.run(exitClean, "lelint").says("1 site", "1 container", "no findings")
	})

	const manager, role = "config/manager/manager.yaml", "config/rbac/leader_election_role.yaml"
	leaseRule := regexp.MustCompile(`- apiGroups:\n  - coordination.k8s.io\n(  .*\n)+`).FindString(original.read(role))
	for name, edit := range map[string]struct{ file, from, to, rule string }{
		"no lease rule":   {role, leaseRule, "", "leaserbac"},
		"no flag":         {manager, "          - --leader-elect\n", "", "electionoff"},
		"misspelled flag": {manager, "--leader-elect\n", "--leader-election\n", "undefinedarg"},
	} {
		t.Run(name, func(t *testing.T) {
			scaffold := newScaffold(t)
			scaffold.replace(edit.file, edit.from, edit.to)
			added := without(scaffold.lelint(), want)
			wantRules(t, added, edit.rule)
			if added[0].file != edit.file {
				t.Errorf("want the finding in %s, got %s", edit.file, added[0])
			}
		})
	}

	// The scaffold keeps golangci-lint's default of one finding a line.
	t.Run("make lint", func(t *testing.T) {
		const makeFailed = 2
		scaffold := newScaffold(t).withGolangciMirror()
		scaffold.addCheckout("../lelint")
		scaffold.write("../lelint.patch", snippet(t, "kubebuilder-patch"))
		scaffold.run(exitClean, "git apply ../lelint.patch")
		// The Makefile would compile a golangci-lint just to run "custom". Any one will do for that.
		scaffold = scaffold.withEnv("GOLANGCI_LINT_VERSION=any", "BOOTSTRAP="+harness.GolangciLint(t))
		scaffold.run(exitClean, `mkdir -p bin; ln -s "$BOOTSTRAP" bin/golangci-lint-any; ln -s "$PWD/bin/golangci-lint-any" bin/golangci-lint`)

		r := scaffold.run(makeFailed, snippet(t, "kubebuilder-lint"))
		wantSame(t, scaffold.checked(r, exitFindings, scaffold.parse(r.stdout)), want)
		// The fixes must satisfy the scaffold's other linters too.
		scaffold.run(exitClean, "bin/golangci-lint run --fix; bin/golangci-lint run").says("0 issues")
	})
}
