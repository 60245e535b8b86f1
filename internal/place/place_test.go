package place

import (
	"cmp"
	"testing"
)

func TestNamesDoNotDependOnTheCheckout(t *testing.T) {
	here := Position{File: "/a/cmd/main.go", Package: "example.com/shop/cmd", Name: "cmd/main.go", Offset: 40, Line: 3, Column: 2}
	there := here
	there.File = "/b/cmd/main.go"
	if here.String() != "cmd/main.go:3" || here.Key() != there.Key() {
		t.Errorf("got %s with keys %q and %q", here, here.Key(), there.Key())
	}
	if (Position{}).IsValid() || !here.IsValid() {
		t.Error("only the zero Position is nowhere")
	}
}

func TestNowhereHasNoName(t *testing.T) {
	if got := (Position{}).String(); got != "?" {
		t.Errorf("got %q", got)
	}
}

func TestPlacesDifferInKeyAndAreOrdered(t *testing.T) {
	sorted := []Position{
		{File: "/a/a.go", Package: "a", Name: "a.go", Offset: 9, Line: 2, Column: 1},
		{File: "/a/a.go", Package: "a", Name: "a.go", Offset: 10, Line: 2, Column: 2},
		{File: "/a/a.go", Package: "a", Name: "a.go", Offset: 20, Line: 3, Column: 1},
		{File: "/a/b.go", Package: "a", Name: "b.go", Offset: 9, Line: 2, Column: 1},
		{File: "/b/a.go", Package: "b", Name: "a.go", Offset: 9, Line: 2, Column: 1},
	}
	for i, p := range sorted {
		for j, q := range sorted {
			if p.Compare(q) != cmp.Compare(i, j) || (p.Key() == q.Key()) != (i == j) {
				t.Errorf("%s and %s compare as %d", p.Key(), q.Key(), p.Compare(q))
			}
		}
	}
}
