package report

import (
	"crypto/sha256"
	"fmt"
	"strings"
)

// fingerprintScheme needs a new version whenever the hash changes.
const fingerprintScheme = "lelintSourceHash/v1"

// fingerprints identifies each finding across commits. Line numbers, spacing
// and the message, which may cite lines, are left out, so moving or realigning
// code changes nothing. Findings alike in all else are numbered in order.
func fingerprints(findings []Finding) []string {
	prints := make([]string, len(findings))
	seen := make(map[[sha256.Size]byte]int)
	for i, f := range findings {
		before, marked, after := splitSource(f)
		parts := []string{f.Rule, f.File, withoutSpace(before), withoutSpace(marked + after)}
		hash := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
		seen[hash]++
		prints[i] = fmt.Sprintf("%x:%d", hash[:16], seen[hash])
	}
	return prints
}

func withoutSpace(s string) string {
	return strings.Join(strings.Fields(s), "")
}
