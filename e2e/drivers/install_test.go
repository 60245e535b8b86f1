package drivers

import (
	"bytes"
	"strings"
	"testing"

	"golang.org/x/mod/module"
	"golang.org/x/mod/zip"
)

const modulePath, release = "github.com/lelint/lelint", "v0.1.0"

// newInstaller returns a folder in which go install puts lelint first on PATH.
// It builds as the action does, so that the two share compiled packages.
func newInstaller(t *testing.T) folder {
	t.Helper()
	bin := t.TempDir()
	return newOperator(t).withPath(bin).withEnv("GOBIN="+bin, "CGO_ENABLED=0", "GOFLAGS=-trimpath -modcacherw")
}

func wantInstalled(operator folder) {
	operator.t.Helper()
	if got, want := operator.value("lelint version"), "lelint "+release; got != want {
		operator.t.Errorf("version %q, want %q", got, want)
	}
	operator.replace(manifestFile, "=40s", "=40")
	operator.run(exitFindings, "lelint").says("(releaseoncancel)", "(missingflag)", "(operatornameenv)", "(undefinedarg)")
	operator.run(exitClean, "lelint explain").says("leader-elect-lease-duration")
}

func TestInstall(t *testing.T) {
	t.Parallel()
	t.Run("from a git URL", func(t *testing.T) {
		operator := newInstaller(t)
		operator.addCheckout("../origin").run(exitClean, "git tag "+release)
		operator.in("..").run(exitClean, `git clone -q "file://$PWD/origin" lelint`)
		operator.in("../lelint").run(exitClean, snippet(t, "install")).says(release)
		operator.in("..").run(exitClean, "rm -rf origin lelint")
		wantInstalled(operator)
	})

	t.Run("from a module archive", func(t *testing.T) {
		operator := newInstaller(t)
		checkout, proxy := operator.addCheckout("../lelint"), operator.in("../proxy")
		var archive bytes.Buffer
		check(t, zip.CreateFromDir(&archive, module.Version{Path: modulePath, Version: release}, checkout.dir))
		versions := proxy.in(modulePath + "/@v")
		versions.write("list", release+"\n")
		versions.write(release+".info", `{"Version": "`+release+`"}`)
		versions.write(release+".mod", checkout.read("go.mod"))
		versions.write(release+".zip", archive.String())

		// A module cache of its own keeps this made-up release out of the real one, which serves the dependencies.
		proxies := []string{"file://" + proxy.dir, "file://" + operator.value("go env GOMODCACHE") + "/cache/download", operator.value("go env GOPROXY")}
		operator.withEnv("GOPROXY="+strings.Join(proxies, ","), "GONOSUMDB="+modulePath, "GOMODCACHE="+operator.path("../modules")).
			in("..").run(exitClean, "go install "+modulePath+"/cmd/lelint@"+release+"; rm -rf lelint modules")
		wantInstalled(operator)
	})
}

func TestBuildsForOtherSystems(t *testing.T) {
	t.Parallel()
	for system, processor := range map[string]string{"darwin": "arm64", "windows": "amd64"} {
		t.Run(system, func(t *testing.T) {
			root := inCheckout(t, ".").withEnv("GOOS="+system, "GOARCH="+processor, "CGO_ENABLED=0", "OUT="+t.TempDir())
			root.run(exitClean, `go build -o "$OUT/lelint" ./cmd/lelint; go build ./...; go version -m "$OUT/lelint"`).says("GOOS=" + system)
		})
	}
}
