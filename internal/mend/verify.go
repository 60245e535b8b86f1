package mend

import (
	"cmp"
	"slices"

	"github.com/lelint/lelint/internal/program"
)

// Verified returns those of a package's fixes that can be applied together, in
// their order. It drops a fix that clashes with an earlier one or adds a type error.
func Verified(pkg *program.Package, fixes []*Fix) []*Fix {
	if len(fixes) == 0 {
		return nil
	}
	known := map[string]int{}
	for _, message := range pkg.TypeErrors(nil) {
		known[message]++
	}
	var candidates []*Fix
	for _, fix := range fixes {
		if !clashesWithAny(fix, candidates) {
			candidates = append(candidates, fix)
		}
	}
	return withoutErrors(pkg, known, nil, candidates)
}

// withoutErrors adds to kept those candidates that add no type error. It halves
// a set that fails, so that a package with many sound fixes is checked only once.
func withoutErrors(pkg *program.Package, known map[string]int, kept, candidates []*Fix) []*Fix {
	if all := slices.Concat(kept, candidates); !addsError(pkg, known, all) {
		return all
	}
	if len(candidates) <= 1 {
		return kept
	}
	half := len(candidates) / 2
	return withoutErrors(pkg, known, withoutErrors(pkg, known, kept, candidates[:half]), candidates[half:])
}

func clashesWithAny(fix *Fix, others []*Fix) bool {
	for _, other := range others {
		if overlap(fix, other) || defineSameFlag(fix, other) {
			return true
		}
	}
	return false
}

// overlap does not count edits that only touch, unless they are the same: a driver would make that edit once.
func overlap(a, b *Fix) bool {
	if a.File != b.File {
		return false
	}
	for _, x := range a.Edits {
		for _, y := range b.Edits {
			if x == y || x.Start < y.End && y.Start < x.End {
				return true
			}
		}
	}
	return false
}

func defineSameFlag(a, b *Fix) bool {
	// A subcommand may inherit the flags of those above it.
	shared := min(len(a.command), len(b.command))
	if !slices.Equal(a.command[:shared], b.command[:shared]) {
		return false
	}
	for _, name := range a.flags {
		if slices.Contains(b.flags, name) {
			return true
		}
	}
	return false
}

// addsError reports whether the fixed package has some type error more often than known says.
func addsError(pkg *program.Package, known map[string]int, fixes []*Fix) bool {
	seen := map[string]int{}
	for _, message := range pkg.TypeErrors(applied(fixes)) {
		if seen[message]++; seen[message] > known[message] {
			return true
		}
	}
	return false
}

// applied returns the text of each file after fixes that do not overlap.
func applied(fixes []*Fix) map[*program.File][]byte {
	edits := map[*program.File][]Edit{}
	for _, fix := range fixes {
		edits[fix.File] = append(edits[fix.File], fix.Edits...)
	}
	texts := map[*program.File][]byte{}
	for file, list := range edits {
		// Comparing ends puts an insertion before a replacement at the same offset.
		slices.SortStableFunc(list, func(a, b Edit) int { return cmp.Or(cmp.Compare(a.Start, b.Start), cmp.Compare(a.End, b.End)) })
		var text []byte
		copied := 0
		for _, edit := range list {
			text = append(append(text, file.Text[copied:edit.Start]...), edit.Text...)
			copied = edit.End
		}
		texts[file] = append(text, file.Text[copied:]...)
	}
	return texts
}
