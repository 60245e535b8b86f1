// Package interp runs own Go source on symbolic values. It implements the
// language and knows no library: each call into one goes to a [Host].
//
// Its one rule is that a known value is true. Whatever is not modelled exactly
// becomes an [Unknown].
//
// # Branches
//
// Both arms of an open condition run, one after the other. Every store goes on
// an undo trail, so the machine can rewind to the branch, and the states are
// merged where the paths meet (a junction). A variable that differs becomes a
// [Choice]. The path condition is kept as facts, which settle later tests:
//
//	cfg, err := load() // cfg is Choice(failed, nil, &c)
//	if err != nil {
//		return
//	}
//	use(cfg) // "not failed" is a fact here, so cfg is &c
//
// Paths never multiply, so the work grows with the code and not with its paths.
//
// # Loops
//
// A loop over known elements is unrolled. Any other runs until its state is
// stable: whatever a round changes is widened to an unknown, and the round is run again.
//
// # Code that is not read
//
// A value escapes when it is handed to a library, to a function that is skipped,
// or into a container that is not followed. All memory that it can reach is
// then exposed: reads of it are unknown from there on, whatever is stored later.
// Functions that it can reach are run as callbacks.
//
// # Threads
//
// A goroutine or callback runs to its end at the point where it starts. What it
// writes is exposed afterwards. If it read something that is stored to later, it
// may have seen the wrong value; it is then treated as unread, or, if it
// matters, the machine notes that in its [Lessons] and the caller runs it again.
//
// # Bounds
//
// Functions that the Host calls leads are followed to the end. Others are skipped
// unless it shows an [Interest] in them, and then get a budget. An unknown remembers the skipped
// functions behind it, so that a later run can be told to follow them.
package interp
