package manifest

import "io"

type access struct{}

// Discover reads the manifests that the repository at root ships.
func Discover(string, Options) *Result { return &Result{} }

// Read reads the named files and directories; "-" is stdin.
func Read([]string, io.Reader) *Result { return &Result{} }

// Line returns the source text of a line, or "" if there is none.
func (r *Result) Line(string, int) string { return "" }

// Denies reports whether the request is sure to be refused.
func (b *Bundle) Denies(*Workload, Request) (Denial, bool) { return Denial{}, false }
