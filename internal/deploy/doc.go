// Package deploy joins the workloads in manifests to the Go programs that they
// run, and has the rules that judge the two together.
//
// Nothing states which main package a container runs, so [Join] weighs the
// evidence: the names of the command and the image, what Dockerfiles and
// Makefiles build, how near the manifest lies, and how many of the container's
// flags the program defines. A container that may be one of them, and cannot be
// matched, is listed as not judged.
//
// A [Deployment] is a match. Its arguments and environment become the inputs for
// which the settings of the program's sites are evaluated again. A value that
// is hidden in a placeholder, a Secret or the image stays unknown, and no rule
// reports on it.
//
// Each rule is one file with its page beside it, and one line in [Rules]. Some
// findings need the whole repository and yet belong in Go source, such as two
// commands with one lock or a lock that has changed. [Namesakes], [UnreadSwitches]
// and [LockChanges] return those, and package cli places them.
package deploy
