package property

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/util/validation"
)

func TestLocknameAgreesWithIsDNS1123Subdomain(t *testing.T) {
	names := boundaryNames()
	random := newRandom()
	for range 300 {
		names = append(names, randomName(random))
	}
	samples := make([]sample, len(names))
	for index, name := range names {
		samples[index] = sample{
			fields: fmt.Sprintf("LeaderElectionID: %q,", name),
			fault:  strings.Join(validation.IsDNS1123Subdomain(name), "; "),
		}
	}
	checkAgreement(t, "lockname", samples)
}

func boundaryNames() []string {
	return []string{
		"", "a", "0", "-", ".", "A",
		"a-b", "a--b", "-a", "a-", "a.b", "a..b", ".a", "a.", "a.-b", "a-.b", "a\n",
		// A part may be longer than a DNS label; only the whole name has a limit.
		strings.Repeat("a", validation.DNS1123LabelMaxLength+1),
		strings.Repeat("a", validation.DNS1123SubdomainMaxLength),
		strings.Repeat("a", validation.DNS1123SubdomainMaxLength+1),
		strings.Repeat("a.", validation.DNS1123SubdomainMaxLength/2) + "a",
		strings.Repeat("a.", validation.DNS1123SubdomainMaxLength/2) + "ab",
	}
}

// randomName is mostly letters and digits, so that a single character often decides the verdict.
func randomName(random *rand.Rand) string {
	var name strings.Builder
	for range 1 + random.IntN(12) {
		switch roll := random.IntN(20); {
		case roll == 0:
			// Common mistakes, and the neighbours of the valid ranges in ASCII.
			name.WriteString(pick(random, "A", "Z", "_", " ", "é", "/", ":", "`", "{", ","))
		case roll < 5:
			name.WriteString(pick(random, "-", "."))
		default:
			name.WriteString(pick(random, "a", "m", "z", "0", "5", "9"))
		}
	}
	return name.String()
}
