package libraries

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/lelint/lelint/internal/engine/enginetest"
)

// TestPrograms builds the programs that the models are tested on with the real libraries, and checks that they use what they claim to.
func TestPrograms(t *testing.T) {
	for _, archive := range []string{"fx/testdata/current.txtar", "fx/testdata/old.txtar", "scheme/testdata/programs.txtar"} {
		t.Run(archive, func(t *testing.T) {
			programs, files := enginetest.ReadPrograms(t, filepath.Join("../../internal/models", archive), `import "fmt"; func Use(s string) { fmt.Println(s) }`)
			dir := t.TempDir()
			fsys, err := txtar.FS(files)
			if err == nil {
				err = os.CopyFS(dir, fsys)
			}
			if err != nil {
				t.Fatal(err)
			}
			output(t, dir, "go", "build", "-mod=mod", "-o", "bin/", "./...")
			for _, program := range programs {
				if got := output(t, dir, filepath.Join(dir, "bin", program.Folder)); got != program.Uses+"\n" {
					t.Errorf("%s uses %q, not %s", program.Folder, got, program.Uses)
				}
			}
		})
	}
}

func output(t *testing.T, dir, name string, args ...string) string {
	t.Helper()
	var stderr strings.Builder
	cmd := exec.Command(name, args...)
	cmd.Dir, cmd.Stderr = dir, &stderr
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s", cmd, err, &stderr)
	}
	return string(out)
}
