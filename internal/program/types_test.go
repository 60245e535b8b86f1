package program_test

import (
	"go/ast"
	"go/types"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/lelint/lelint/internal/program"
	"github.com/lelint/lelint/internal/source/sourcetest"
)

// typed assigns expressions to _, each with a comment that gives its type, and its value if it is a constant.
const typed = `
-- main.go --
package main

import (
	"time"

	"example.com/shop/folder"
	. "example.com/shop/dot"
	"example.org/go-unread/v2"
	renamed "example.org/other"
)

func own() {
	_ = second                  // int 2
	_ = later                   // []main.Node
	_ = Node{}.next.Size()      // int
	_ = Outer{}.Size            // func() int
	_ = first(later)            // main.Node
}

func imported() {
	_ = config.New().Lease      // time.Duration
	_ = config.Default * 2      // time.Duration 30000000000
	_ = Dotted                  // string dot
	_ = time.Now().Unix()       // int64
}

func opaque(c unread.Client, all []*renamed.Item) {
	_ = c                       // unread.Client
	_ = all                     // []*other.Item
	_ = c.Ping()                // none
	_ = len("shop")             // int 4
}

func broken() {
	var n int = "text"
	_ = missing                 // none
	_ = n + 1                   // int
}

func shadowed(time, second string) {
	_ = time + second           // string
}
-- more.go --
package main
const ( zero = iota * 2; second )
var later = build()
func build() []Node { return nil }
func first[T any](all []T) T { return all[0] }
type Node struct{ next *Node }
func (n *Node) Size() int { return n.next.Size() + 1 }
type Outer struct{ *Node }
-- folder/config.go --
package config
import "time"
const Default = 15 * time.Second
type Options struct{ Lease time.Duration }
func New() *Options { return nil }
-- dot/dot.go --
package dot
const Dotted = "dot"
`

func checkTypes(t *testing.T, decl *program.Decl) {
	info, lines := decl.Info(), strings.Split(string(decl.File.Text), "\n")
	for node := range ast.Preorder(decl.Syntax()) {
		assign, ok := node.(*ast.AssignStmt)
		if !ok {
			continue
		}
		got, found := "none", info.Types[assign.Rhs[0]]
		if found.Type != nil && found.Type != types.Typ[types.Invalid] {
			got = types.TypeString(found.Type, (*types.Package).Name)
		}
		if found.Value != nil {
			got += " " + strings.Trim(found.Value.String(), `"`)
		}
		line := lines[decl.File.Pkg.Program.Position(assign.Pos()).Line-1]
		if _, want, _ := strings.Cut(line, "// "); got != want {
			t.Errorf("%s is %s, want %s", types.ExprString(assign.Rhs[0]), got, want)
		}
	}
}

func allDecls(root *program.Package) []*program.Decl {
	var decls []*program.Decl
	for _, pkg := range root.Closure() {
		for _, file := range pkg.Files {
			decls = append(decls, file.Decls...)
		}
	}
	return decls
}

func TestTypesDoNotDependOnTheOrderOfAsking(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for i := 0; i < 20 && !t.Failed(); i++ {
		decls := allDecls(sourcetest.Package(t, typed, "."))
		for _, j := range r.Perm(len(decls)) {
			checkTypes(t, decls[j])
		}
	}
}

func TestTypesCanBeAskedForConcurrently(t *testing.T) {
	decls := allDecls(sourcetest.Package(t, typed, "."))
	var group sync.WaitGroup
	for _, decl := range slices.Concat(decls, decls) {
		group.Go(func() { checkTypes(t, decl) })
	}
	group.Wait()
}

func TestDeclOfFindsOnlyOwnTopLevelDeclarations(t *testing.T) {
	pkg := sourcetest.Package(t, `package main
import "os"
type T struct{ field int }
func (T) method() {}
type I interface{ abstract() }
var variable T
func main() {
	var local I
	local.abstract()
	variable.method()
	os.Exit(variable.field + len(""))
	main()
}`, ".")
	want := map[string]string{"I": "I", "variable": "variable", "method": "T.method", "main": "main"}
	for id, object := range pkg.Lookup("main").Info().Uses {
		got := ""
		if decl := pkg.Program.DeclOf(object); decl != nil {
			got = decl.Name()
		}
		if got != want[id.Name] {
			t.Errorf("%s is declared by %q, want %q", id.Name, got, want[id.Name])
		}
		if id.Name == "Exit" && pkg.Program.Position(object.Pos()).IsValid() {
			t.Error("a place in an outline is somewhere")
		}
	}
}

func TestTheNamesOfImports(t *testing.T) {
	for _, c := range []struct{ imports, name, want string }{
		{`"gopkg.in/yaml.v3"`, "yaml", "gopkg.in/yaml.v3"},
		{`"example.org/go-redis/v9"`, "redis", "example.org/go-redis/v9"},
		{`"k8s.io/api/apps/v1"`, "v1", "k8s.io/api/apps/v1"},
		{`"sigs.k8s.io/controller-runtime"`, "controllerruntime", "sigs.k8s.io/controller-runtime"},
		{`log "example.org/a"; "example.org/go-log"`, "log", "example.org/a"},
		{`"example.org/go-log"; log "example.org/a"`, "log", "example.org/a"},
	} {
		file := sourcetest.Package(t, "package a\nimport ("+c.imports+")", ".").Files[0]
		if got := file.Imported(c.name); got == nil || got.Path != c.want || !got.IsLibrary() {
			t.Errorf("with %s, %s is %+v", c.imports, c.name, got)
		}
	}
}

func TestCyclesEndWithTheRestTyped(t *testing.T) {
	for _, cycle := range []string{"type A struct{ a A }", "type A = B; type B = A", "var A = B; var B = A", "const A = B; const B = A", "type A interface{ A }"} {
		pkg := sourcetest.Package(t, "package a\n"+cycle+"\nfunc f() {\nprintln(A)\n_ = 1 < 2 // bool true\n}", ".")
		for _, decl := range allDecls(pkg) {
			checkTypes(t, decl)
		}
	}
}

func TestTypeErrorsOfAnEdit(t *testing.T) {
	const text = "package a\nimport \"os\"\nvar id = os.Getenv(name)\n"
	pkg := sourcetest.Package(t, "-- a.go --\n"+text+"-- b.go --\npackage a\nconst name = \"ID\"\nvar _ = id\n", ".")
	for edited, want := range map[string]string{
		text + "var more = id":                           "",
		text + "var n int = id":                          "cannot use id",
		text + "var name string":                         "name redeclared",
		text + "func f() { unused := 1 }":                "declared and not used",
		text + "func f( {":                               "expected",
		"package a":                                      "undefined: id",
		"package a\nimport \"time\"\nvar id = time.Hour": "",
	} {
		got := strings.Join(pkg.TypeErrors(map[*program.File][]byte{pkg.Files[0]: []byte(edited)}), "; ")
		if !strings.Contains(got, want) || want == "" && got != "" {
			t.Errorf("got %q, want %q, for\n%s", got, want, edited)
		}
	}
	if got := pkg.TypeErrors(nil); len(got) > 0 || pkg.Object("more") != nil {
		t.Errorf("an edit has stayed in the package: %v", got)
	}
}
