// Package source finds the user's packages in a file system and reads them,
// without the go command, a module cache or a network.
//
// It does the part of the go command's work that decides what own source is.
// Patterns select directories. go.mod and go.work say which modules are own
// source (the main ones, and those that a directory replaces) and which versions
// of the libraries they are built with. Build constraints select files. [Load]
// then reads the selected packages and, round by round, the own packages that
// they import. Any other import is a library, and is never looked for.
//
// Nothing stops a load: what cannot be read becomes a [Problem], and its package
// is marked incomplete. Every file is read and parsed once, in parallel, and only
// its text and the list of its declarations are kept. On most repositories that
// is the larger part of lelint's time and memory.
//
// Paths are absolute and in the system's own form. They are turned into the
// names of an fs.FS only when a file is opened; see [Options].
package source
