// Package helm renders a chart with Helm's own library, offline, and says where each part of the output comes from.
//
// Helm's engine returns only text. So before it gets a template, each action
// there is wrapped in two calls that note which values it reads and what it prints,
// and change neither (instrument.go, trace.go). Those notes give
//
//   - the line to edit for any place in the output: in a template, a named
//     template or a values file (origin.go);
//   - the values that feed or guard something to do with election, from which
//     [Chart.Releases] makes variants of the defaults (variants.go);
//   - a count of the work done, which stops a runaway template (limits.go).
//
// What cannot be known offline, or differs from run to run, is printed as
// [Unknown]: a named template of a missing dependency, a required value, what
// lookup finds, and anything random. A template that fails is left out, and the others still run.
//
// The package knows no more of Kubernetes than some words. Package manifest reads the output.
package helm

// Unknown stands in the output for text that is not known. It is plain YAML, and survives the function lower.
const Unknown = "__unknown__"

// Namespace is that of every release. It stands for whichever the user picks.
const Namespace = "release-namespace"

// ReleaseName is the one that helm template uses.
const ReleaseName = "release-name"

// A Position is a place in a file. Line and Column count from 1, and are 0 for a whole file.
type Position struct {
	// File is a path in the file system that the chart was loaded from.
	File         string
	Line, Column int
}

// A Failure is a part of a chart that was not rendered.
type Failure struct {
	Pos   Position
	Cause string
	// Source is the text of the template, and of the named ones that it uses.
	Source string
}
