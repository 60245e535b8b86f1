package live

import (
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"sync"
	"testing"
)

// programs builds the main packages under specimens on demand.
type programs struct {
	dir string
	// building allows one build at a time: a build uses every core,
	// and the programs already running have Leases to renew.
	building sync.Mutex
}

func newPrograms(tb testing.TB) *programs {
	tb.Helper()
	return &programs{dir: tb.TempDir()}
}

// binary returns the executable for "<group>/<name>". One go build makes the whole group;
// it cannot make all groups, because it names each executable after its last directory.
func (p *programs) binary(tb testing.TB, program string) string {
	tb.Helper()
	p.building.Lock()
	defer p.building.Unlock()

	binary := filepath.Join(p.dir, program)
	if _, err := os.Stat(binary); err == nil {
		return binary
	}
	cmd := exec.CommandContext(tb.Context(), "go", "build", "-ldflags=-s -w",
		"-o", filepath.Dir(binary)+"/", "./specimens/"+path.Dir(program)+"/...")
	if output, err := cmd.CombinedOutput(); err != nil {
		tb.Fatalf("build %s: %v\n%s", program, err, output)
	}
	return binary
}
