// Package oracle tests lelint's promise that what it states is true, by
// comparing it with what programs really do.
//
// Each small program is compiled against a stub controller-runtime, whose
// NewManager prints its options, and is run under several argument lists and
// environments. lelint explain reads the same source. Every site that a run
// reached must be listed, and every value seen there must be covered by one of
// the setting's origins (origin.go has the rules).
//
// An unknown origin covers any value, so two more checks keep "unknown" from
// passing for an answer: a written program can demand that a setting be exact,
// which means free of unknown origins, and a minimum share of the generated
// programs' settings must be exact.
//
// # Running it
//
//	go test ./internal/oracle                                  # written, and a few generated
//	go test ./internal/oracle -run Written -only defer         # those with defer in the name
//	go test ./internal/oracle -run Generated -programs 5000 -v # seeds 1 to 5000
//	go test ./internal/oracle -run Generated -programs 1 -seed 77
//
// -keep DIR saves each failing program as a module that go run and lelint
// accept. -lelint FILE tests a binary instead of the code in this tree. Give
// both as absolute paths.
//
// # Adding to it
//
// The written programs are in testdata/written, and written.go describes their
// format. The generator (generate.go) nests the templates in
// testdata/constructs, and construct.go describes theirs. A seed names the
// same program only for as long as the templates stay the same, so turn a
// failure worth keeping into a written program.
//
// # Speed
//
// Linking and starting a binary for each program would take most of the time.
// So a batch of programs is compiled, unchanged, into one binary (compile.go),
// and they take turns in one process, each with its own arguments, environment
// and flag.CommandLine (testdata/turns). A program must therefore leave other
// state of the standard library alone, and must not exit before main.
package oracle
