package drivers

import (
	"os"
	"strings"
	"testing"
)

// The findings depend on the versions of three libraries, one of which only another imports.
func TestLibraryVersionsReachEveryDriver(t *testing.T) {
	t.Parallel()
	workspace := newFolder(t)
	check(t, os.CopyFS(workspace.dir, os.DirFS("testdata/versions")))
	driver := workspace.in("driver")
	driver.write(".golangci.yml", snippet(t, "golangci-config")+snippet(t, "golangci-limits"))

	want := driver.lelint()
	for _, part := range []string{"upgrade csi-lib-utils from v0.21.0", `"endpoints" (the library's default) was removed in client-go v0.24 and this module uses v0.32.0`} {
		if !strings.Contains(lines(want), part) {
			t.Fatalf("no finding has %q:\n%s", part, lines(want))
		}
	}
	wantSame(t, driver.lelint("-load", "full"), want)
	wantSame(t, driver.vet("./..."), want)
	wantSame(t, driver.golangci(""), want)
}
