package knowledge

import "strings"

// The modules of github.com/urfave/cli. The tables call them all Urfave.
const (
	Urfave1 = "github.com/urfave/cli"
	Urfave2 = Urfave1 + "/v2"
	Urfave3 = Urfave1 + "/v3"
	// UrfaveAltsrc wraps the flags of versions 1 and 2, so that a file can fill them.
	UrfaveAltsrc = Urfave2 + "/altsrc"
)

// UrfaveModule returns the one of the three that a package belongs to.
func UrfaveModule(path string) string {
	for _, module := range []string{Urfave2, Urfave3} {
		if path == module || strings.HasPrefix(path, module+"/") {
			return module
		}
	}
	return Urfave1
}

// The releases of urfave/cli from which some behaviour is known to hold. It may have come in a little earlier.
const (
	// UrfaveReorders moves a subcommand's flags in front of its operands as the last releases of version 1 do.
	UrfaveReorders = "v1.22.14"
	// Urfave2EmptyIsFalse takes an empty variable for false. v2.11 ignores it.
	Urfave2EmptyIsFalse = "v2.23.4"

	// Urfave3HasParser no longer hands the arguments to package flag.
	Urfave3HasParser = "v3.3.2"
	// Urfave3InverseHasDefault heeds the Value of a BoolWithInverseFlag.
	Urfave3InverseHasDefault = "v3.3.8"
	// Urfave3KeepsFlagsLocal refuses a Local flag after a subcommand.
	Urfave3KeepsFlagsLocal = "v3.6.2"
	// Urfave3TakesEmptyText takes --name= for an empty value, and an empty word for an operand.
	Urfave3TakesEmptyText = "v3.8.0"
	// Urfave3DefaultTakesOperands hands them to the default subcommand, which any command may have.
	Urfave3DefaultTakesOperands = "v3.8.0"
	// Urfave3DefaultTakesFlags hands it unknown flags too. No release before Urfave3DefaultMayTakeFlags does.
	Urfave3DefaultTakesFlags   = "v3.10.1"
	Urfave3DefaultMayTakeFlags = "v3.8.1"
	// Urfave3ChecksRows refuses a letter that needs a value in the middle of a row, and reads on after "-".
	Urfave3ChecksRows = "v3.14.0"
	// Urfave3SkipsEmptySources goes on to the next source if a number's variable is empty.
	Urfave3SkipsEmptySources = "v3.14.0"
	// Urfave3ChecksSwitches parses whatever follows the "=" of a switch, and takes only the first operand for a subcommand.
	Urfave3ChecksSwitches = "v3.16.0"
)
