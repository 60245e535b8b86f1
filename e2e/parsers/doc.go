// Package parsers holds lelint to the real libraries for command lines and
// the environment.
//
// A seeded generator writes small operators, and argument lists and
// environments for each. Every such input is given to the compiled program,
// whose stub controller-runtime prints its options, and to the lelint command
// as a Deployment. lelint may say unknown, but what it does say must be true:
//
//   - a setting as deployed has the value that the manager got;
//   - the arguments are accepted or refused as it says, and a container that
//     is said to exit at start-up does not start;
//   - its advice, once followed, turns election on or mends the argument.
//
// Each library has floors on the share of definite answers, so that unknown
// cannot pass for agreement.
//
// # Running it
//
//	go test                                        # every library
//	go test -run TestCobra -programs 1000 -v       # seeds 1 to 1000, with the counts
//	go test -run TestCobra -programs 1 -seed 77 -keep /tmp/77
//
// -keep saves the module that lelint read, and the binary. $LELINT names a
// command to test instead of the checkout's. A seed names the same program
// only while the generator stays the same, so turn a failure into a unit test
// of the model.
//
// # Adding a library
//
// Import it in required.go, and write one file with a test that hands a
// library to compare; flag_test.go is an example. Its generator draws options
// (option_test.go), writes the code that defines and parses them, ends it with
// startManager, and lists the names in a vocabulary (input_test.go). The
// generator needs to know nothing of the grammar: the real run is the judge.
//
// A run that does not reach the manager counts as refused. A program that gets
// past its parser and then does something else says so with the code in idle.
package parsers
