// Package compat has only tests. They keep what was released at commit 1838eae
// working: the command line, the reports, the configuration and the Go API.
//
// Scripts, CI jobs and other people's drivers rely on these, so the tests use
// only what those can reach, and list the released names themselves instead of
// asking lelint. A new flag, field or rule breaks none of them. If one fails,
// mend the change, not the test.
package compat
