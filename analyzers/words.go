package analyzers

import (
	"fmt"
	"strings"

	"github.com/lelint/lelint/internal/election"
	"github.com/lelint/lelint/internal/symbolic"
)

// source says where a value comes from if that is not the code, as in " (the default of --x)".
func source(origins []symbolic.Origin, inputs symbolic.Inputs) string {
	for _, origin := range origins {
		given := false
		if origin.Flag != nil {
			_, given = inputs.Args[origin.Flag.ID]
		}
		_, set := inputs.Env[origin.Name]
		switch {
		case origin.Kind == symbolic.FromFlag && (given || origin.Derived):
			return fmt.Sprintf(" (from --%s)", origin.Name)
		case origin.Kind == symbolic.FromEnv && set:
			return fmt.Sprintf(" (from %s)", origin.Name)
		}
	}
	switch {
	case len(origins) == 0:
	case origins[0].Kind == symbolic.FromFlag:
		return fmt.Sprintf(" (the default of --%s)", origins[0].Name)
	case origins[0].Defaulted:
		return fmt.Sprintf(" (the default of %s)", origins[0].Name)
	case origins[0].Kind == symbolic.Unset && origins[0].Value.IsZero():
		return " (never set)"
	case origins[0].Kind == symbolic.Unset:
		return " (the library's default)"
	}
	return ""
}

func actionAt(action *election.Action) string {
	return fmt.Sprintf("%s at %s", action.Name, action.Pos)
}

// shortVersion turns v0.7.0 into v0.7.
func shortVersion(version string) string { return strings.TrimSuffix(version, ".0") }

// quote quotes text of the user's, and shortens it if it is long.
func quote(text string) string {
	const longest = 80
	if runes := []rune(text); len(runes) > longest {
		text = string(runes[:longest]) + "…"
	}
	return fmt.Sprintf("%q", text)
}
