// Package symbolic holds values that depend on how a program is started, and evaluates them.
//
// The interpreter does not know the flags and the environment that a program
// will get, nor which way its conditions will fall. So what it finds for a setting is an expression:
//
//	id := *name                 // the flag --name, with its default
//	if os.Getenv("HA") != "" {  // an open condition
//		id += "-ha"         // a choice between two values
//	}
//
// A [Graph] stores such expressions as a table of [Term]s that refer to each
// other by index. It is plain data, and never changes once the model is built.
//
// [Explore] evaluates a term for given [Inputs], once in each [World]: one way
// for all the open conditions that the term meets to fall. [Graph.Origins] lists
// the places that a value can come from. Both are bounded, and say "unknown"
// rather than guess.
//
// A [Scalar] is a known value. [Operator.Apply] computes on scalars exactly as
// compiled Go would, or refuses.
package symbolic
