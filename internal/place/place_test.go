package place

import "testing"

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
