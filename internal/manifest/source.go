package manifest

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/lelint/lelint/internal/confine"
)

// source is the text of one file, as UTF-8 with LF line ends.
type source struct {
	path  string
	text  []byte
	lines func() []string
}

// Line returns the text of a line in a file that a Position names, without the
// line end. It returns "" if there is no such line.
func (r *Result) Line(file string, line int) string {
	if src, ok := r.sources[file]; ok {
		return src.line(line)
	}
	return ""
}

// Lines returns all the lines of a file that a Position names.
func (r *Result) Lines(file string) []string {
	if src, ok := r.sources[file]; ok {
		return src.lines()
	}
	return nil
}

// FilesWith returns the files that were read and that contain text, sorted.
func (r *Result) FilesWith(text string) []string {
	var files []string
	for path, src := range r.sources {
		if bytes.Contains(src.text, []byte(text)) {
			files = append(files, path)
		}
	}
	slices.Sort(files)
	return files
}

func (s *source) line(number int) string {
	if lines := s.lines(); number >= 1 && number <= len(lines) {
		return lines[number-1]
	}
	return ""
}

// readSource returns the start of a file that is too large along with the problem.
// The text may be that of raw, an empty buffer.
func readSource(path string, in io.Reader, raw *bytes.Buffer) (*source, *Problem) {
	if _, err := raw.ReadFrom(io.LimitReader(in, maxFileBytes+1)); err != nil {
		return nil, fileProblem(path, err)
	}
	text := raw.Bytes()
	if len(text) > maxFileBytes {
		return newSource(path, text), problemAt(Position{File: path}, "larger than the limit of %d MiB", maxFileBytes>>20)
	}
	// Each test spares a copy.
	if len(text) > 0 && text[0] >= utf8.RuneSelf {
		var err error
		if text, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), text); err != nil {
			return nil, fileProblem(path, err)
		}
	}
	if bytes.IndexByte(text, '\r') >= 0 {
		text = bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n"))
	}
	if bytes.Contains(text, []byte("\ufeff")) { // as where several files were joined
		text = bytes.ReplaceAll(text, []byte("\n\ufeff"), []byte("\n"))
	}
	return newSource(path, text), nil
}

func newSource(path string, text []byte) *source {
	return &source{path: path, text: text, lines: sync.OnceValue(func() []string { return strings.Split(string(text), "\n") })}
}

func openSource(open func(string) (*os.File, error), path string, raw *bytes.Buffer) (*source, *Problem) {
	file, err := open(path)
	if err != nil {
		return nil, fileProblem(path, err)
	}
	defer func() { _ = file.Close() }()
	info, err := file.Stat()
	if err != nil {
		return nil, fileProblem(path, err)
	}
	raw.Grow(int(min(info.Size(), maxFileBytes)) + bytes.MinRead)
	return readSource(path, file, raw)
}

// followLink gives a file or directory the same name however it is reached.
// Paths that are no links keep their spelling, which is the one the user knows.
func followLink(area confine.Area, path string) (string, fs.FileInfo, error) {
	info, err := area.Lstat(path)
	if err != nil || info.Mode()&fs.ModeSymlink == 0 {
		return path, info, err
	}
	if info, err = area.Stat(path); err != nil {
		return path, nil, err
	}
	target, err := filepath.EvalSymlinks(path)
	return target, info, err
}

func problemAt(pos Position, format string, args ...any) *Problem {
	return &Problem{Pos: pos, Cause: fmt.Sprintf(format, args...)}
}

func fileProblem(path string, err error) *Problem {
	return &Problem{Pos: Position{File: path}, Cause: withoutPath(err)}
}

func withoutPath(err error) string {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err.Error()
	}
	return err.Error()
}
