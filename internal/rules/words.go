package rules

import (
	"fmt"
	"strings"
	"time"

	"github.com/lelint/lelint/internal/legacy/flow"
)

// List joins words as in "a, b and c".
func List(words []string) string {
	if len(words) < 2 {
		return strings.Join(words, "")
	}
	return strings.Join(words[:len(words)-1], ", ") + " and " + words[len(words)-1]
}

// Span rounds a duration that was worked out, for a reader.
func Span(d time.Duration) string {
	if d >= time.Minute {
		return d.Round(time.Second).String()
	}
	return d.Round(100 * time.Millisecond).String()
}

// source says where a value comes from if that is not the code, as in " (the default of --x)".
func source(origins []flow.Origin, inputs flow.Inputs) string {
	for _, origin := range origins {
		_, given := inputs.Args[origin.Name]
		_, set := inputs.Env[origin.Name]
		switch {
		case origin.Kind == flow.FromFlag && (given || origin.Derived):
			return fmt.Sprintf(" (from --%s)", origin.Name)
		case origin.Kind == flow.FromEnv && set:
			return fmt.Sprintf(" (from %s)", origin.Name)
		}
	}
	switch {
	case len(origins) == 0:
	case origins[0].Kind == flow.FromFlag:
		return fmt.Sprintf(" (the default of --%s)", origins[0].Name)
	case origins[0].Kind == flow.Unset && origins[0].Value.IsZero():
		return " (never set)"
	case origins[0].Kind == flow.Unset:
		return " (the library's default)"
	}
	return ""
}

// quote quotes text of the user's, and shortens it if it is long.
func quote(text string) string {
	const longest = 80
	if runes := []rune(text); len(runes) > longest {
		text = string(runes[:longest]) + "…"
	}
	return fmt.Sprintf("%q", text)
}
