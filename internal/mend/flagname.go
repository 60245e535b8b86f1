package mend

import (
	"regexp"
	"slices"
	"strings"

	"github.com/lelint/lelint/internal/election"
	"github.com/lelint/lelint/internal/symbolic"
)

// FlagName returns the name that a new flag for a setting should have: one in
// the style of the site's election flags, or else the conventional one.
func FlagName(site *election.Site, key election.Key) string {
	style, found := styleOf(site)
	if !found {
		return election.ConventionalFlag(key)
	}
	words := [...]string{"", "release on cancel", "id", "namespace", "lease duration", "renew deadline", "retry period", "resource lock"}
	if style.saysResource {
		words[election.ID], words[election.Namespace] = "resource name", "resource namespace"
	}
	name, separator := style.prefix, style.afterPrefix
	for word := range strings.FieldsSeq(words[key]) {
		if separator == "" {
			word = capitalized(word)
		}
		name, separator = name+separator+word, style.separator
	}
	return name
}

// A style is how a project names its election flags.
type style struct {
	prefix string
	// separator joins words, and afterPrefix joins the first to the prefix. They are empty in camel case.
	separator, afterPrefix string
	// saysResource is set if the lock is called a resource, as in component-base.
	saysResource bool
}

// styleOf takes the style from a flag for the lock or the timings if there is
// one, since the switch often has a name of its own.
func styleOf(site *election.Site) (style, bool) {
	var best style
	found, fromSwitch := false, false
	for _, flag := range electionFlags(site) {
		candidate, isSwitch, ok := styleOfName(flag.Name)
		// kubebuilder's switches come with no style: its users go on in both.
		if !ok || flag.Name == "leader-elect" || flag.Name == "enable-leader-election" {
			continue
		}
		if !found || fromSwitch && !isSwitch {
			best, found, fromSwitch = candidate, true, isSwitch
		}
		best.saysResource = best.saysResource || candidate.saysResource
	}
	return best, found
}

func styleOfName(name string) (s style, isSwitch, ok bool) {
	if !election.NamesElection(name) {
		return style{}, false, false
	}
	parts := regexp.MustCompile(`(?i)^(.*?(?:leader[-_.]?elect(?:ion)?|election))([-_.]?)(.*)$`).FindStringSubmatch(name)
	if parts == nil {
		return style{}, false, false
	}
	s.prefix, s.afterPrefix = withoutVerb(parts[1]), parts[2]
	rest := election.Squeezed(parts[3])
	for _, separator := range []string{".", "_", "-"} {
		if strings.Contains(name, separator) {
			s.separator = separator
		}
	}
	if s.separator == "" && name == strings.ToLower(name) {
		s.separator = "-"
	}
	if s.afterPrefix == "" {
		s.afterPrefix = s.separator
	}
	s.saysResource = strings.HasPrefix(rest, "resourcename")
	return s, rest == "" || election.IsSwitchWord(rest), true
}

// withoutVerb turns manager-enable-leader-election into manager-leader-election, and enableLeaderElection into leaderElection.
func withoutVerb(prefix string) string {
	at := 0
	for _, word := range election.Words(prefix) {
		start := at + strings.Index(strings.ToLower(prefix[at:]), word)
		at = start + len(word)
		if election.IsSwitchWord(word) {
			rest := strings.TrimLeft(prefix[at:], "-_.")
			if start == 0 {
				return uncapitalized(rest)
			}
			return prefix[:start] + rest
		}
	}
	return prefix
}

// electionFlags returns the flags that set something of the site, and then any others of its command that are named for a setting.
func electionFlags(site *election.Site) []*symbolic.Flag {
	var flags []*symbolic.Flag
	for key := range election.NumKeys {
		for _, input := range site.Inputs(key) {
			if input.Flag != nil {
				flags = append(flags, input.Flag)
			}
		}
	}
	for _, flag := range site.Entry.Graph.Flags {
		words := len(flag.Subcommand)
		if words > len(site.Command) || !slices.Equal(flag.Subcommand, site.Command[:words]) {
			continue // before the name is taken apart: with many subcommands, most flags are another's
		}
		if _, named := election.FlagSetting(flag.Name); named {
			flags = append(flags, flag)
		}
	}
	return slices.DeleteFunc(flags, func(flag *symbolic.Flag) bool { return flag.Deprecated })
}

func capitalized(word string) string {
	if word == "id" {
		return "ID"
	}
	return strings.ToUpper(word[:1]) + word[1:]
}

func uncapitalized(word string) string { return strings.ToLower(word[:1]) + word[1:] }
