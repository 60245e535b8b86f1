package report

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"unicode/utf16"
)

// WriteJSON writes document as indented JSON that is safe in a terminal and in
// a GitHub Actions log. What Printable would escape gets a JSON escape instead,
// so strings decode to what they were.
func WriteJSON(w io.Writer, document any) error {
	var plain strings.Builder
	encoder := json.NewEncoder(&plain)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(document); err != nil {
		return err
	}

	// Apart from its line breaks, JSON has such characters only inside strings.
	text := plain.String()
	var safe strings.Builder
	for i, r := range text {
		if r == '\n' || isVisible(r) && !opensLegacyCommand(text, i) {
			safe.WriteRune(r)
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			fmt.Fprintf(&safe, `\u%04x`, unit)
		}
	}
	_, err := io.WriteString(w, safe.String())
	return err
}
