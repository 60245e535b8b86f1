// Package drivers runs lelint through the real programs that people use it
// with, and runs every snippet of the pages on integrations and configuration.
//
// It needs git, make, a C compiler, pre-commit, actionlint and helm on PATH.
package drivers
