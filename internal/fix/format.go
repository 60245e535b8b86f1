package fix

import (
	"bytes"
	"fmt"
	"go/format"
	"go/parser"
	"go/token"
)

const byteOrderMark = "\ufeff"

// formatLike formats edited as gofmt does, then restores what gofmt would take
// from original: its byte order mark and its line endings.
func formatLike(original, edited []byte) ([]byte, error) {
	// format.Source would also accept a fragment with no package clause.
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, "", edited, parser.ParseComments|parser.SkipObjectResolution)
	if err != nil {
		return nil, fmt.Errorf("the fixed code does not parse: %w", err)
	}
	var out bytes.Buffer
	if bytes.HasPrefix(original, []byte(byteOrderMark)) {
		out.WriteString(byteOrderMark)
	}
	if err := format.Node(&out, fset, file); err != nil {
		return nil, fmt.Errorf("formatting the fixed code: %w", err)
	}
	if mostlyCRLF(original) {
		return bytes.ReplaceAll(out.Bytes(), []byte("\n"), []byte("\r\n")), nil
	}
	return out.Bytes(), nil
}

func mostlyCRLF(src []byte) bool {
	return 2*bytes.Count(src, []byte("\r\n")) > bytes.Count(src, []byte("\n"))
}
