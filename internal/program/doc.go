// Package program holds the user's own Go source, and works out its types when they are needed.
//
// Operators are large, and an election touches little of them. So the unit of
// work is the top-level declaration. [ParseFile] parses a file once, to find
// syntax errors and where each declaration lies, and drops the tree. A [Decl]
// is parsed again from its own bytes when someone asks for its syntax, and
// type-checked when someone asks for its types. Before that, whatever it
// mentions is declared in its types.Package, without function bodies.
//
// An import that is not own source is a library, and is never read from disk,
// so no result depends on what has been downloaded. A library has the
// declarations of its outline, if package outline has one. Any other name of it
// that is used as a type becomes an opaque named type, whose underlying type is
// invalid; go/types then stays silent about it and still checks the code around it:
//
//	var c client.Client  // c has an opaque type, known by package and name
//	err := c.Ping()      // no type is recorded for the call, or for err
//	n := len("shop")     // unaffected
//
// Type errors are tolerated, so users of a types.Info must expect gaps in it.
//
// Everything here is safe for concurrent use once the packages are linked.
package program
