// Package fix applies suggested fixes to Go files.
//
// Package mend decides what a fix is. Here the fixes of one file are merged and
// formatted ([Apply]), and then shown ([Diff]) or saved ([Write]). Only the
// command needs this: go vet and golangci-lint apply edits themselves.
package fix

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"

	"github.com/lelint/lelint/internal/report"
)

// Apply makes several fixes to one Go file together and formats what they change.
// Offsets are into src as stored. An edit that an earlier fix also makes is
// made once, and insertions at one offset keep their order. A fix that overlaps
// an earlier one is left out whole; applied tells which went in. If none did,
// out is src, unformatted.
func Apply(src []byte, fixes [][]report.Edit) (out []byte, applied []bool, err error) {
	applied = make([]bool, len(fixes))
	var accepted []report.Edit
	for i, edits := range fixes {
		if err := validate(edits, len(src)); err != nil {
			return nil, nil, err
		}
		fresh := slices.DeleteFunc(slices.Clone(edits), func(e report.Edit) bool { return slices.Contains(accepted, e) })
		conflicts := slices.ContainsFunc(fresh, func(e report.Edit) bool { return overlapsAny(e, accepted) })
		if len(edits) > 0 && !conflicts {
			accepted = append(accepted, fresh...)
			applied[i] = true
		}
	}
	if len(accepted) == 0 {
		return src, applied, nil
	}
	out, err = formatLike(src, splice(src, accepted))
	if err != nil {
		return nil, nil, err
	}
	return out, applied, nil
}

// validate rejects a fix that could not be applied even alone.
func validate(edits []report.Edit, size int) error {
	for i, e := range edits {
		if e.Start < 0 || e.End < e.Start || e.End > size {
			return fmt.Errorf("a fix edits bytes %d to %d of a file of %d bytes", e.Start, e.End, size)
		}
		if overlapsAny(e, edits[:i]) {
			return fmt.Errorf("a fix edits bytes %d to %d twice", e.Start, e.End)
		}
	}
	return nil
}

// overlapsAny does not count edits that only touch.
func overlapsAny(e report.Edit, others []report.Edit) bool {
	return slices.ContainsFunc(others, func(other report.Edit) bool {
		return e.Start < other.End && other.Start < e.End
	})
}

// splice makes edits that do not overlap.
func splice(src []byte, edits []report.Edit) []byte {
	// Comparing ends puts an insertion before a replacement at the same offset.
	ordered := slices.SortedStableFunc(slices.Values(edits), func(a, b report.Edit) int {
		return cmp.Or(cmp.Compare(a.Start, b.Start), cmp.Compare(a.End, b.End))
	})
	var out bytes.Buffer
	copied := 0
	for _, e := range ordered {
		out.Write(src[copied:e.Start])
		out.WriteString(e.Text)
		copied = e.End
	}
	out.Write(src[copied:])
	return out.Bytes()
}
