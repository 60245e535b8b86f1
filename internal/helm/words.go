package helm

import (
	"slices"
	"strings"
	"unicode"
)

// MentionsElection reports whether some text has a word for election, in any case. "selector" and "release" are none.
func MentionsElection(text string) bool {
	return slices.ContainsFunc([]string{"leader", "elect", "lease", "highAvail", "highavail", "high-avail"}, func(word string) bool {
		return hasWordStart(text, word) || strings.Contains(text, strings.ToUpper(word[:1])+word[1:]) || hasWordStart(text, strings.ToUpper(word))
	}) || strings.Contains(text, ".ha.") || strings.HasPrefix(text, "ha.") || strings.HasSuffix(text, "HA") || text == "ha"
}

// hasWordStart reports whether a word of the text starts with some letters.
func hasWordStart(text, letters string) bool {
	for {
		i := strings.Index(text, letters)
		if i <= 0 || !unicode.IsLetter(rune(text[i-1])) {
			return i >= 0
		}
		text = text[i+1:]
	}
}

// callsFail reports whether a template, as package parse prints it, may refuse its values.
func callsFail(text string) bool {
	return strings.Contains(text, "{{fail ") || strings.Contains(text, "| fail}}")
}

// turnsElectionOn reports whether, by its name, a value turns election on when it is set to on.
func turnsElectionOn(path valuePath, on bool) bool {
	last := path[len(path)-1]
	name := strings.ToLower(last)
	isSwitch := strings.HasSuffix(name, "abled") || strings.HasSuffix(name, "able") || strings.HasSuffix(name, "elect") || strings.HasSuffix(name, "election") || strings.HasSuffix(name, "ha")
	isForElection := MentionsElection(last) || len(path) > 1 && MentionsElection(path[len(path)-2])
	return isSwitch && isForElection && on != strings.Contains(name, "disable")
}
