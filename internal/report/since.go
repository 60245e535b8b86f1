package report

import (
	"path"
	"regexp"
	"slices"
	"strings"
)

// Added returns the findings that an earlier run lacks, in their order. Each earlier one accounts for at most one.
//
// Lines move, files are renamed and messages cite both, so findings are paired in rounds:
// by all but their line numbers, then wherever the same words are, then by their line of source,
// and last by all but the names that they quote, for a lock or a workload that was renamed.
func Added(earlier, now []Finding) []Finding {
	earlier, now = slices.Clone(earlier), slices.Clone(now)
	for _, key := range []func(Finding) []string{
		func(f Finding) []string { return []string{f.File, withoutSpace(f.Source), gist(f.Message)} },
		func(f Finding) []string { return []string{f.File, gist(f.Message)} },
		func(f Finding) []string { return []string{withoutSpace(f.Source), gist(f.Message)} },
		func(f Finding) []string { return []string{gist(f.Message)} },
		func(f Finding) []string { return []string{f.File, withoutSpace(f.Source), f.Severity} },
		func(f Finding) []string { return []string{path.Base(f.File), withoutNames(f.Message), f.Severity} },
	} {
		identify := func(f Finding) string { return f.Rule + "\x00" + strings.Join(key(f), "\x00") }
		earlier, now = withoutPairs(earlier, now, identify)
	}
	return now
}

// AddedUnchecked is Added for the places that were not judged. Problems are always kept.
func AddedUnchecked(earlier, now []Unchecked) []Unchecked {
	earlier = slices.DeleteFunc(slices.Clone(earlier), func(u Unchecked) bool { return u.IsProblem })
	earlier, now = withoutPairs(earlier, now, func(u Unchecked) string { return u.File + "\x00" + gist(u.Reason) })
	_, now = withoutPairs(earlier, now, func(u Unchecked) string { return gist(u.Reason) })
	return now
}

// withoutPairs takes from both lists the items that have a partner in the other.
func withoutPairs[T Finding | Unchecked](first, second []T, identify func(T) string) (restOfFirst, restOfSecond []T) {
	unpaired := map[string][]int{}
	for i, item := range first {
		unpaired[identify(item)] = append(unpaired[identify(item)], i)
	}
	isPaired := make([]bool, len(first))
	for _, item := range second {
		if key := identify(item); len(unpaired[key]) > 0 {
			isPaired[unpaired[key][0]], unpaired[key] = true, unpaired[key][1:]
		} else {
			restOfSecond = append(restOfSecond, item)
		}
	}
	for i, item := range first {
		if !isPaired[i] {
			restOfFirst = append(restOfFirst, item)
		}
	}
	return restOfFirst, restOfSecond
}

// incidentals matches what a message says of places and of copies, and its remedy.
var incidentals = regexp.MustCompile(`; .*| \(see [^()]*\)| \((a|\d+) generated bundles? repeats? this\)|[^\s(]+:\d+`)

func gist(message string) string { return incidentals.ReplaceAllString(message, "") }

var quoted = regexp.MustCompile(`"[^"]*"`)

func withoutNames(message string) string { return quoted.ReplaceAllString(gist(message), "") }
