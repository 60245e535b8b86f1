package fix

import (
	"fmt"
	"strings"

	"github.com/aymanbagabas/go-udiff"
)

// Diff returns a unified diff for "git apply" or "patch -p1", or "" if nothing
// changed. The name is relative, with forward slashes.
func Diff(name string, before, after []byte) string {
	return udiff.Unified(label("a/"+name), label("b/"+name), string(before), string(after))
}

// label writes a file name as git does: in C quotes if it has unusual bytes,
// and followed by a tab if it has spaces, where patch would otherwise end it.
func label(name string) string {
	var escaped strings.Builder
	for _, c := range []byte(name) {
		if c < ' ' || c > '~' || c == '"' || c == '\\' {
			fmt.Fprintf(&escaped, `\%03o`, c)
		} else {
			escaped.WriteByte(c)
		}
	}
	switch {
	case escaped.String() != name:
		return `"` + escaped.String() + `"`
	case strings.Contains(name, " "):
		return name + "\t"
	default:
		return name
	}
}
