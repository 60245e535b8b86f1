// Package mend writes lelint's two fixes: [Release] turns release on, and
// [Flags] adds flags for settings that are compiled in.
//
// A wrong fix is worse than none, so each is a list of reasons to refuse,
// followed by a few edits. The reasons come from the election model, which
// says what the program does, and from the syntax and types of the one file that
// is edited. Edits are byte ranges of the file as it is stored, and are not
// indented: whoever applies them formats the lines that they touch.
//
// [Verified] is the last check. It applies a package's fixes together and
// type-checks the result. Outlines are partial, so it cannot be the only one: a
// generated call is made only on a type that is known to have the method.
package mend
