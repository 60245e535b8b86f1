package property

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path"
	"path/filepath"
	"testing"

	"github.com/lelint/lelint/e2e/internal/harness"
)

const goMod = `module example.com/generated

go 1.26.0

require sigs.k8s.io/controller-runtime v0.25.3
`

const mainFormat = `package main

import (
	"log"
	"time"

	ctrl "sigs.k8s.io/controller-runtime"
)

func main() {
	log.Print("starting at ", time.Now())
	%s
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{
		LeaderElection: true,
		%s
	})
	if err != nil {
		log.Fatal(err)
	}
	if err := mgr.Start(ctrl.SetupSignalHandler()); err != nil {
		log.Fatal(err)
	}
}
`

// sample is one manager site, with the real library's verdict on it.
type sample struct {
	declarations string // statements before the manager is made
	fields       string // entries of the Options literal
	fault        string // why the library refuses it, or empty if it works
}

// newRandom has a fixed seed, so that every run judges the same samples.
func newRandom() *rand.Rand {
	return rand.New(rand.NewPCG(15, 10))
}

func pick[T any](random *rand.Rand, choices ...T) T {
	return choices[random.IntN(len(choices))]
}

// checkAgreement requires that rule reports exactly the samples that have a fault.
func checkAgreement(t *testing.T, rule string, samples []sample) {
	t.Helper()
	requireBothVerdicts(t, samples)

	messages := map[string]string{}
	for _, finding := range harness.Findings(t, writeModule(t, samples), "-manifests", "none", "./...") {
		if finding.Rule != rule {
			continue
		}
		if finding.Site == nil {
			t.Fatalf("finding without a site: %+v", finding)
		}
		messages[finding.Site.File] = finding.Message
	}
	for index, s := range samples {
		switch message, reported := messages[sampleFile(index)]; {
		case reported && s.fault == "":
			t.Errorf("false alarm: %s\n%s\n%s", message, s.declarations, s.fields)
		case !reported && s.fault != "":
			t.Errorf("missed: %s\n%s\n%s", s.fault, s.declarations, s.fields)
		}
	}
}

// requireBothVerdicts keeps a lopsided generator from making the property hollow.
func requireBothVerdicts(t *testing.T, samples []sample) {
	t.Helper()
	faulty := 0
	for _, s := range samples {
		if s.fault != "" {
			faulty++
		}
	}
	t.Logf("%d of %d samples are faulty", faulty, len(samples))
	if min(faulty, len(samples)-faulty) < len(samples)/5 {
		t.Fatal("each verdict must cover a fifth of the samples")
	}
}

// writeModule gives each sample a main package of its own, and returns the module's directory.
func writeModule(t *testing.T, samples []sample) string {
	t.Helper()
	dir := t.TempDir()
	writeFile(t, filepath.Join(dir, "go.mod"), goMod)
	for index, s := range samples {
		writeFile(t, filepath.Join(dir, sampleFile(index)), fmt.Sprintf(mainFormat, s.declarations, s.fields))
	}
	return dir
}

func sampleFile(index int) string {
	return path.Join(fmt.Sprintf("site%03d", index), "main.go")
}

func writeFile(t *testing.T, file, text string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(file), 0o750); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}
