package program

import "testing"

func TestTypesMayNameThoseOfAnEarlierBatch(t *testing.T) {
	file, err := ParseFile("a.go", []byte(`package a

type Base struct{ n int }
type Defined Base
type Alias = Base
type Loop Back
type Back Loop

func (Alias) Method() {}
`))
	if err != nil {
		t.Fatal(err)
	}
	pkg := New().NewPackage("example.com/a", ".", []*File{file})
	base := pkg.Object("Base").Type().Underlying()
	for _, name := range []string{"Defined", "Alias"} {
		if got := pkg.Object(name).Type().Underlying(); got != base {
			t.Errorf("%s is a %v, want %v", name, got, base)
		}
	}
	for _, decl := range file.Decls {
		decl.Info() // must not panic
	}
}
