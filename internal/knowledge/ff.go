package knowledge

import (
	"slices"
	"strings"
)

// Import paths of github.com/peterbourgon/ff. Those of version 3 stand for 1 and 2 as well.
const (
	ffBase = "github.com/peterbourgon/ff"
	FF     = ffBase + "/v3"
	FFCLI  = FF + "/ffcli"
	FF4    = ffBase + "/v4"
)

// IsFF reports whether a package is ff itself, of any version.
func IsFF(path string) bool { return Canonical(path) == FF || path == FF4 }

// FFMajor returns the major version of ff that a package belongs to.
func FFMajor(path string) int {
	if version, ok := strings.CutPrefix(path, ffBase+"/v"); ok && version != "" {
		return int(version[0] - '0')
	}
	return 1
}

// IsFFOption reports whether a function of ff makes an option whose effect is known.
func IsFFOption(name string) bool {
	return slices.Contains([]string{
		"WithEnvVars", "WithEnvVarNoPrefix", "WithEnvVarPrefix", "WithEnvVarSplit", "WithEnvVarIgnoreCommas",
		"WithConfigFile", "WithConfigFileVia", "WithConfigFileFlag", "WithConfigFileParser", "WithFilesystem",
		"WithAllowMissingConfigFile", "WithConfigAllowMissingFile", "WithIgnoreUndefined", "WithConfigIgnoreUndefinedFlags",
	}, name)
}
