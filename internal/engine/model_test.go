package engine_test

import (
	"bytes"
	"encoding/gob"
	"encoding/json"
	"path/filepath"
	"reflect"
	"strings"
	"sync"
	"testing"
	"testing/fstest"

	"github.com/lelint/lelint/internal/election"
	"github.com/lelint/lelint/internal/engine"
	"github.com/lelint/lelint/internal/engine/enginetest"
	"github.com/lelint/lelint/internal/source"
	"github.com/lelint/lelint/internal/source/sourcetest"
)

// operator has something for each part of the model.
func operator() string {
	return enginetest.Main(`
		type LeaderElectionConfig struct{ LeaseDuration time.Duration }
		func configure(c *LeaderElectionConfig, replicas int) { if replicas > 1 { c.LeaseDuration = time.Minute } }`, `
		elect := flag.Bool("leader-elect", false, "")
		lease := flag.Duration("leader-elect-lease-duration", 0, "")
		flag.Parse()
		log.Print(*lease)
		mgr, _ := ctrl.NewManager(nil, ctrl.Options{LeaderElection: *elect, LeaderElectionID: cmp.Or(os.Getenv("OPERATOR_NAME"), "shop") + "-lock"})
		mgr.Add(manager.RunnableFunc(func(ctx context.Context) error { return mgr.GetClient().Create(ctx, nil) }))
		mgr.Start(ctrl.SetupSignalHandler())`)
}

func encoded(t *testing.T, model *election.Model) string {
	t.Helper()
	text, err := json.Marshal(model)
	if err != nil {
		t.Error(err)
	}
	return string(text)
}

func TestTheModelIsPlainData(t *testing.T) {
	model := enginetest.Model(t, operator())
	if len(model.Sites) != 1 || len(model.Strays) != 1 || len(model.OperatorNameReads) != 1 || len(model.ReplicaBranches) != 1 || len(model.Main.Writes) != 1 {
		t.Fatalf("a part is missing from %+v", model)
	}
	var fromJSON, fromGob election.Model
	if err := json.Unmarshal([]byte(encoded(t, model)), &fromJSON); err != nil || !reflect.DeepEqual(model, &fromJSON) {
		t.Errorf("JSON changes the model: %v", err)
	}
	var buffer bytes.Buffer
	if err := gob.NewEncoder(&buffer).Encode(model); err != nil {
		t.Fatal(err)
	}
	if err := gob.NewDecoder(&buffer).Decode(&fromGob); err != nil {
		t.Fatal(err)
	}
	for _, decoded := range []election.Model{fromJSON, fromGob} {
		for words, want := range map[string]string{"": "shop-lock", "OPERATOR_NAME=a": "a-lock"} {
			if got := enginetest.Setting(decoded.Sites[0], election.ID, enginetest.Started(decoded.Sites[0], words)); !got.Match(want) {
				t.Errorf("a decoded model gives %s, want %s", got, want)
			}
		}
	}
}

func TestEveryBuildGivesTheSameModel(t *testing.T) {
	want, pkg := encoded(t, enginetest.Model(t, operator())), sourcetest.Package(t, operator(), ".")
	var group sync.WaitGroup
	for _, exhaustive := range []bool{false, true} {
		builder := engine.NewBuilder(exhaustive)
		for range 4 {
			group.Go(func() {
				if got := encoded(t, builder.Build(pkg)); got != want {
					t.Errorf("with exhaustive %t, got\n%s\nwant\n%s", exhaustive, got, want)
				}
			})
		}
	}
	group.Wait()
}

const (
	setup = `
-- setup/setup.go --
package setup
import ctrl "sigs.k8s.io/controller-runtime"
func New(id string) { ctrl.NewManager(nil, ctrl.Options{LeaderElectionID: id}) }
`
	command = `
-- main.go --
package main
import "example.com/shop/setup"
func main() { setup.New("a") }
`
)

func TestAKeyLastsAsLongAsItsFileIsUnchanged(t *testing.T) {
	want := enginetest.Site(t, setup+command).Key
	const name = "setup/setup.go"
	moved := source.Load(source.Options{Dir: filepath.FromSlash("/elsewhere"), Patterns: []string{"./setup"}, FS: fstest.MapFS{
		"elsewhere/go.mod":  {Data: []byte("module " + sourcetest.Module)},
		"elsewhere/" + name: {Data: []byte(strings.TrimPrefix(setup, "\n-- "+name+" --\n"))},
	}})
	for change, model := range map[string]*election.Model{
		"with another file first": enginetest.Model(t, "-- setup/a.go --\npackage setup\nvar A int"+setup+command),
		"with the caller moved":   enginetest.Model(t, setup+strings.Replace(command, "func main", "\n\nfunc main", 1)),
		"from its own package":    engine.NewBuilder(false).Build(sourcetest.Package(t, setup+command, "setup")),
		"from another checkout":   engine.NewBuilder(false).Build(moved.Packages[0]),
	} {
		if len(model.Sites) != 1 || model.Sites[0].Key != want {
			t.Errorf("%s: got %+v, want the key %s", change, model.Sites, want)
		}
	}
}

func TestEachWayToACallIsASiteWithItsKey(t *testing.T) {
	sites := enginetest.Model(t, setup+`
-- main.go --
package main
import ( "example.com/shop/setup"; ctrl "sigs.k8s.io/controller-runtime" )
func main() { setup.New("a"); second() }
func second() { setup.New("b") }
func uncalled(id string) { ctrl.NewManager(nil, ctrl.Options{LeaderElectionID: id}) }
`).Sites
	byID := map[string]*election.Site{}
	for _, site := range sites {
		byID[enginetest.Setting(site, election.ID, enginetest.Started(site, "")).String()] = site
	}
	a, b, uncalled := byID["a"], byID["b"], byID["?"]
	if len(sites) != 3 || len(byID) != 3 || a == nil || b == nil || uncalled == nil {
		t.Fatalf("got %d sites: %v", len(sites), byID)
	}
	if a.Key != b.Key || !a.SharesOptions || !a.Entry.IsMain || a.Calls[0].String() != "main.go:3" || b.Calls[0].String() != "main.go:4" {
		t.Errorf("one call gives\n%+v and\n%+v", a, b)
	}
	if uncalled.Key == a.Key || uncalled.SharesOptions || uncalled.Entry.Name != "uncalled" {
		t.Errorf("another call gives %+v", uncalled)
	}
}

func TestALongHelperIsFollowedOrReported(t *testing.T) {
	helpers := "func f() string { return \"a\" }\n"
	name := "f"
	for range 30 {
		helpers += "func " + name + "f() string { " + strings.Repeat("_ = len(os.Args); ", 100) + "return " + name + "() }\n"
		name += "f"
	}
	model := enginetest.Model(t, enginetest.Main(helpers, "ctrl.NewManager(nil, ctrl.Options{LeaderElectionID: "+name+"()})"))
	got := enginetest.Setting(model.Sites[0], election.ID, enginetest.Started(model.Sites[0], ""))
	if followed, reported := got.Match("a"), got.Match("?") && len(model.Unchecked) > 0; !followed && !reported {
		t.Errorf("got %s, with %+v unchecked", got, model.Unchecked)
	}
}
