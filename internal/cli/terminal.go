package cli

import (
	"fmt"
	"io"
	"os"

	"golang.org/x/term"

	"github.com/lelint/lelint/internal/report"
)

// columnsOf returns the width of the terminal that a stream goes to, or 0 if it goes elsewhere.
func columnsOf(stream io.Writer) int {
	const usual = 80
	file, isFile := stream.(*os.File)
	if !isFile || !term.IsTerminal(int(file.Fd())) || os.Getenv("TERM") == "dumb" {
		return 0
	}
	if columns, _, err := term.GetSize(int(file.Fd())); err == nil && columns > 0 {
		return columns
	}
	return usual
}

// showProgress replaces the last line of the terminal at standard error.
func (p *Process) showProgress(text string) {
	line := report.Wrap(report.Printable(text), columnsOf(p.Stderr)-1, "", "")
	_, _ = fmt.Fprint(p.Stderr, "\r\x1b[K", line[0])
}
