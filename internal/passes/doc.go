// Package passes adapts lelint to go/analysis, for go vet, golangci-lint and any other driver.
//
// Four kinds of analyzer run on a package, each requiring those before it:
//
//	lelintsource   reads the package and, if need be, the own packages below it; exports [Sources]
//	lelintmodel    builds the election model; its result is public
//	lelintjudged   learns which mistakes the imports have reported; exports [Judged]
//	one per rule   judges the model, and reports
//
// The first two take no configuration, so that one pair serves every analyzer
// of a run. What has been judged depends on which rules are on, so it is a fact of its own.
//
// The engine follows calls into imported packages, and a driver hands it only
// the syntax of one. So a fact says where the own packages below lie on disk, and
// the importer reads them again. Most packages have nothing to do with leader
// election, which the summary in the fact lets them tell without reading anything.
//
// The driver's types are not used. They come from whichever libraries are
// downloaded, and a finding must be the same as that of the lelint command,
// which has only the outlines. So the analyzers also run on a package with type errors.
package passes
