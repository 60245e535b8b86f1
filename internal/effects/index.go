// Package effects looks for own code that can outlive a manager and may write to the cluster.
package effects

import (
	"github.com/lelint/lelint/internal/election"
	"github.com/lelint/lelint/internal/program"
)

// An Index remembers what the declarations of one program do. It is safe for concurrent use.
type Index struct{}

// New returns an empty index.
func New() *Index { return &Index{} }

// Outliving returns code of a command that can outlive its manager and may write to the cluster, or nil.
func (x *Index) Outliving(main *program.Package) *election.Outliving { return &election.Outliving{} }
