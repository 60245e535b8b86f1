// Package effects looks for own code that can outlive a manager and may write
// to the cluster. Where there is any, releasing the lease at shutdown could give
// the cluster two writers, so the release fix is withheld.
//
// The interpreter runs only what leads to an election. This search is static
// instead, and covers every declaration that a command imports.
//
// A start is a go statement, or a place where own code passes into the hands of
// a library that may run it later (see knowledge.Custody). That can be a call,
// or a conversion to one of the library's types:
//
//	time.AfterFunc(d, r.collect)
//	server.Handler = &api{}
//	func routes() http.Handler { return &api{} }
//
// From each start that func main or package initialisation can reach, the search
// follows calls until it meets a write to the cluster, a library of unknown
// effect, or a callee that it cannot work out. All three count as writing.
//
// Most libraries have no outline, so go/types leaves much untyped. The search
// therefore works on values: a value is an own function, an own type, something
// that came from a library, or unknown. An untyped expression is traced to the
// library that it came from. A function or interface is traced through
// variables, parameters and results; in a field or a container, a function is
// unknown and an interface stands for all its implementations.
//
// [Index.Chore] uses the same values for the opposite question: whether one goroutine surely goes on writing.
//
// Only facts about a single declaration or package are shared between searches,
// so an answer never depends on which command was asked about first.
package effects
