package effects

import (
	"bytes"
	"go/ast"
	"sync"

	"github.com/lelint/lelint/internal/election"
	"github.com/lelint/lelint/internal/program"
)

// An Index remembers what the declarations of one program do. It is safe for concurrent use.
type Index struct {
	answers  memo[*program.Package, *election.Outliving]
	spawners memo[*program.Package, []*program.Decl]
	bindings memo[*program.Decl, *bindings]
	chores   memo[choreStart, *election.Chore]
}

// New returns an empty index.
func New() *Index { return &Index{} }

// Outliving returns code of a command that can outlive its manager and may
// write to the cluster, or nil if there is none. The caller must not change it.
func (x *Index) Outliving(main *program.Package) *election.Outliving {
	return x.answers.get(main, func(main *program.Package) *election.Outliving { return newSearch(x, main).run() })
}

// Reaches reports whether a command may run a declaration. That of a command which is too large to search may.
func (x *Index) Reaches(main *program.Package, decl *program.Decl) bool {
	s := newSearch(x, main)
	return !s.listDecls() || s.isReachable(decl)
}

// A memo computes the value for each key once.
type memo[K comparable, V any] struct {
	mu     sync.Mutex
	values map[K]func() V
}

func (m *memo[K, V]) get(key K, compute func(K) V) V {
	m.mu.Lock()
	value := m.values[key]
	if value == nil {
		if m.values == nil {
			m.values = map[K]func() V{}
		}
		value = sync.OnceValue(func() V { return compute(key) })
		m.values[key] = value
	}
	m.mu.Unlock()
	return value()
}

// spawnersOf returns the declarations of a package that have a go statement.
func spawnersOf(pkg *program.Package) []*program.Decl {
	var spawners []*program.Decl
	for _, file := range pkg.Files {
		for _, decl := range declsWithWord(file, "go") {
			for node := range ast.Preorder(decl.Syntax()) {
				if _, ok := node.(*ast.GoStmt); ok {
					spawners = append(spawners, decl)
					break
				}
			}
		}
	}
	return spawners
}

// declsWithWord returns the declarations whose text has word, other than as a
// part of a longer name. The word may be in a comment or a string.
func declsWithWord(file *program.File, word string) []*program.Decl {
	var decls []*program.Decl
	text, wanted := file.Text, []byte(word)
	for end := 0; ; {
		i := bytes.Index(text[end:], wanted)
		if i < 0 {
			return decls
		}
		start := end + i
		end = start + len(word)
		if start > 0 && isNameByte(text[start-1]) || end < len(text) && isNameByte(text[end]) {
			continue
		}
		if decl := file.DeclAt(start); decl != nil && (len(decls) == 0 || decls[len(decls)-1] != decl) {
			decls = append(decls, decl)
		}
	}
}

func isNameByte(b byte) bool {
	return b == '_' || 'a' <= b && b <= 'z' || 'A' <= b && b <= 'Z' || '0' <= b && b <= '9'
}
