package election

import (
	"slices"
	"strings"
)

// Squeezed returns the words of a name in lower case, with nothing between them.
func Squeezed(name string) string { return strings.Join(Words(name), "") }

// NamesElection reports whether a flag, variable, field or type is named for leader election.
func NamesElection(name string) bool {
	squeezed := Squeezed(name)
	for _, part := range []string{"leaderelect", "leaderlease", "leaderlock"} {
		if strings.Contains(squeezed, part) {
			return true
		}
	}
	return slices.Contains(Words(name), "election") ||
		slices.Contains([]string{"leaseduration", "renewdeadline"}, strings.TrimSuffix(squeezed, "seconds"))
}

// FlagSetting returns the setting that a name such as leader-elect-retry-period
// is for. One with other words in it, which may be another program's, has none.
func FlagSetting(name string) (Key, bool) {
	if !NamesElection(name) {
		return 0, false
	}
	rest := strings.TrimSuffix(Squeezed(name), "seconds")
	for _, word := range []string{"leader", "election", "elect"} {
		rest = strings.Replace(rest, word, "", 1)
	}
	if rest == "" || IsSwitchWord(rest) {
		return Enabled, true
	}
	switch rest {
	case "releaseoncancel":
		return Release, true
	case "id", "name", "resourcename", "lockname", "leasename":
		return ID, true
	case "namespace", "resourcenamespace", "locknamespace", "leasenamespace":
		return Namespace, true
	case "leaseduration", "duration":
		return Lease, true
	case "renewdeadline", "leaserenewdeadline":
		return Renew, true
	case "retryperiod", "leaseretryperiod":
		return Retry, true
	case "resourcelock", "locktype":
		return Lock, true
	}
	return 0, false
}

// IsSwitchWord reports whether a lower-case word makes the name of an on/off switch, as in enable-leader-election.
func IsSwitchWord(word string) bool {
	return word == "enable" || word == "enabled" || word == "use" || IsNegation(word)
}

// IsNegation reports whether a lower-case word makes the name of a switch that turns something off.
func IsNegation(word string) bool {
	return word == "disable" || word == "disabled" || word == "no" || word == "skip"
}

// ConventionalFlag returns the usual name of the flag for a setting.
func ConventionalFlag(key Key) string {
	return [...]string{"leader-elect", "leader-election-release-on-cancel", "leader-election-id", "leader-election-namespace",
		"leader-elect-lease-duration", "leader-elect-renew-deadline", "leader-elect-retry-period", "leader-elect-resource-lock"}[key]
}

// Noun returns what a message calls a setting.
func (k Key) Noun() string {
	return [...]string{"on/off switch", "release switch", "lock name", "lock namespace", "lease duration", "renew deadline", "retry period", "lock type"}[k]
}

// Words splits an identifier or a flag's name into its lower-case words.
func Words(name string) []string {
	isUpper := func(i int) bool { return i < len(name) && 'A' <= name[i] && name[i] <= 'Z' }
	isLower := func(i int) bool { return i < len(name) && 'a' <= name[i] && name[i] <= 'z' }
	var spaced strings.Builder
	for i := range len(name) {
		if i > 0 && isUpper(i) && (!isUpper(i-1) || isLower(i+1)) {
			spaced.WriteByte(' ')
		}
		spaced.WriteByte(name[i])
	}
	return strings.FieldsFunc(strings.ToLower(spaced.String()), func(r rune) bool { return strings.ContainsRune(" -_.", r) })
}
