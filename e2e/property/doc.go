// Package property holds lelint's verdicts on generated programs against the
// libraries' own validation. It needs no server and compiles none of the programs.
package property
