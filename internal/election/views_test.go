package election

import (
	"slices"
	"testing"

	"github.com/lelint/lelint/internal/place"
	"github.com/lelint/lelint/internal/symbolic"
)

func TestFullestViews(t *testing.T) {
	view := func(pkg string, callers ...*Site) *Site {
		site := &Site{Key: "call", Entry: &Entry{Pos: place.Position{Package: pkg, Line: 1}, IsMain: pkg == "main"}}
		for _, caller := range append(callers, site) {
			site.Callers = append(site.Callers, caller.Entry.Pos)
		}
		return site
	}
	library := view("library")
	app, tool, main := view("app", library), view("tool", library), view("main", library)
	for name, test := range map[string]struct{ views, want []*Site }{
		"importers": {[]*Site{library, app, tool}, []*Site{app, tool}},
		"a command": {[]*Site{library, app, main}, []*Site{main}},
	} {
		if got := FullestViews([]*Model{{Sites: test.views}}); len(got) != 1 || !slices.Equal(got[0], test.want) {
			t.Errorf("%s: got %v, want %v", name, got, test.want)
		}
	}
}

func TestImporterDecides(t *testing.T) {
	parameter := symbolic.Term{Kind: symbolic.FromCaller, Name: "parameter"}
	for name, test := range map[string]struct {
		entry   string
		enabled symbolic.Term
		want    bool
	}{
		"a parameter":               {"NewManager", parameter, true},
		"of a method":               {"app.Start", parameter, true},
		"of an unexported function": {"App.start", parameter, false},
		"a field":                   {"NewManager", symbolic.Term{Kind: symbolic.FromCaller}, false},
		"a constant":                {"NewManager", symbolic.Term{Kind: symbolic.FromConst, Value: symbolic.Bool(true)}, false},
	} {
		site := &Site{Entry: &Entry{Name: test.entry, Graph: &symbolic.Graph{}}}
		site.Settings[Enabled].Value = site.Entry.Graph.Add(test.enabled)
		if got := new(Model).ImporterDecides(site); got != test.want {
			t.Errorf("%s: got %t", name, got)
		}
	}
}
