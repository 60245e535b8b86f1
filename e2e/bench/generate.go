package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// A shape is the size of a generated repository.
type shape struct {
	// packages counts those of ordinary code, which the commands share out.
	packages int
	// sites counts the commands, each with one manager.
	sites int
	// depth is the number of calls between one command and its manager.
	depth int
}

func (s shape) generate(dir string) error {
	files := map[string]string{"go.mod": "module example.com/generated\n\ngo 1.26.0\n\nrequire sigs.k8s.io/controller-runtime v0.25.3\n"}
	for i := range s.packages {
		var text strings.Builder
		fmt.Fprintf(&text, "package lib%d\n\nimport \"fmt\"\n\nfunc Setup() error { return work0(1) }\n", i)
		for j := range 40 {
			fmt.Fprintf(&text, "\nfunc work%d(n int) error {\n\tif n > %d {\n\t\treturn fmt.Errorf(\"too many: %%d\", n)\n\t}\n\treturn nil\n}\n", j, j+1)
		}
		files[fmt.Sprintf("pkg/lib%d/lib.go", i)] = text.String()
	}
	for i := range s.sites {
		files[fmt.Sprintf("cmd/operator%d/main.go", i)] = s.command(i)
	}
	for name, text := range files {
		path := filepath.Join(dir, filepath.FromSlash(name))
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			return err
		}
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			return err
		}
	}
	return nil
}

// command returns a main package. Only the first has the full depth, so that
// ten times each dimension is ten times the source.
func (s shape) command(n int) string {
	var imports, setups, chain strings.Builder
	for i := n; i < s.packages; i += s.sites {
		fmt.Fprintf(&imports, "\t\"example.com/generated/pkg/lib%d\"\n", i)
		fmt.Fprintf(&setups, "\tif err := lib%d.Setup(); err != nil {\n\t\tpanic(err)\n\t}\n", i)
	}
	depth := 1
	if n == 0 {
		depth = s.depth
	}
	for i := range depth {
		fmt.Fprintf(&chain, "\nfunc step%d(elect bool, id string) error { return step%d(elect, id) }\n", i, i+1)
	}
	return fmt.Sprintf(`package main

import (
	"flag"

%s	ctrl "sigs.k8s.io/controller-runtime"
)

func main() {
	elect := flag.Bool("leader-elect", false, "")
	flag.Parse()
%s	if err := step0(*elect, "Operator_%d"); err != nil {
		panic(err)
	}
}
%s
func step%d(elect bool, id string) error {
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{LeaderElection: elect, LeaderElectionID: id})
	if err != nil {
		return err
	}
	return mgr.Start(ctrl.SetupSignalHandler())
}
`, &imports, &setups, n, &chain, depth)
}

// verify checks that lelint follows every lock name through the calls, and so does the work that is timed.
func (s shape) verify(lelint, dir string) error {
	out, _ := in(dir, lelint, "-enable", "lockname", "-format", "github")(0).Output() // findings make the status 1
	if found := strings.Count(string(out), "Operator_"); found != s.sites {
		return fmt.Errorf("%d of %d invalid lock names were found in %s", found, s.sites, dir)
	}
	return nil
}
