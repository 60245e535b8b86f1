package knowledge

import (
	"strings"

	"golang.org/x/mod/semver"
)

// Import paths of the libraries that fill a struct from the environment.
const (
	// Env is the path of caarlos0/env up to v3. Later ones add their major version.
	Env         = "github.com/caarlos0/env"
	Envconfig   = "github.com/kelseyhightower/envconfig"
	GoEnvconfig = "github.com/sethvargo/go-envconfig"
)

// envFunctions lists, by import path, the functions that fill a struct from the environment.
func envFunctions() map[string][]string {
	return map[string][]string{
		Env:          {"Parse", "ParseWithFuncs"},
		Env + "/v6":  {"Parse", "ParseWithFuncs"},
		Env + "/v7":  {"Parse", "ParseWithFuncs"},
		Env + "/v8":  {"Parse", "ParseWithOptions"},
		Env + "/v9":  {"Parse", "ParseWithOptions"},
		Env + "/v10": {"Parse", "ParseWithOptions"},
		Env + "/v11": {"Parse", "ParseWithOptions", "ParseAs", "ParseAsWithOptions"},
		Envconfig:    {"Process", "MustProcess"},
		GoEnvconfig:  {"Process", "ProcessWith", "MustProcess"},
	}
}

// environmentModules lists the modules for the environment whose releases differ within one import path.
func environmentModules() []string {
	return []string{Env + "/v6", Env + "/v7", Env + "/v11", Envconfig, GoEnvconfig, Viper}
}

// EnvRules say how one release of caarlos0/env reads a struct.
type EnvRules struct {
	// Options are those that a tag may have after the name.
	Options []string
	// Nests is set if it goes into a field that is a struct, and Prefixes if it then heeds envPrefix.
	Nests, Prefixes bool
	// EmptyIsUnset is set if an empty variable gives the default. Otherwise it leaves the field as it is.
	EmptyIsUnset bool
	// RequiresDespiteDefault is set if a default does not stand in for a required variable.
	RequiresDespiteDefault bool
	// ExpandTag is set if it heeds envExpand.
	ExpandTag bool
	// StopsAtError is set if the fields after one that it refuses are not filled.
	StopsAtError bool
	// SetsPointers is set if it fills a nil pointer to a plain value, and ResetsPointers if it takes one that is not nil.
	SetsPointers, ResetsPointers bool
	// AllocatesStructs is set if it fills a nil pointer to a struct without the option init.
	AllocatesStructs bool
	// InitsAnyPointer is set if the option init is not just for those.
	InitsAnyPointer bool
	// KeepsAcronyms is set if a field LockID is named LOCK_ID, and not LOCK_I_D.
	KeepsAcronyms bool
}

// EnvRulesOf returns the rules of the caarlos0/env that has this import path. A version that is not known counts as its newest.
func EnvRulesOf(path string, version Version) EnvRules {
	major := strings.TrimPrefix(path, Env+"/")
	if path == Env {
		version = "v3.5.0"
	} else if semver.Major(string(version)) != major {
		version = Version(major + ".999.0")
	}
	rules := EnvRules{
		Options:                []string{"", "required"},
		Nests:                  version.AtLeast("v6.0.0"),
		Prefixes:               version.AtLeast("v6.8.0"),
		EmptyIsUnset:           version.AtLeast("v7.0.0"),
		RequiresDespiteDefault: version.Before("v6.2.0"),
		ExpandTag:              version.Before("v9.0.0"),
		StopsAtError:           version.AtLeast("v6.0.0") && version.Before("v6.10.0"),
		SetsPointers:           version.AtLeast("v6.0.0"),
		ResetsPointers:         version.AtLeast("v6.10.1") && version.Before("v7.1.0") || version.AtLeast("v11.3.0"),
		AllocatesStructs:       version.AtLeast("v11.0.1") && version.Before("v11.1.0"),
		InitsAnyPointer:        version.AtLeast("v11.3.0"),
		KeepsAcronyms:          version.AtLeast("v11.0.0"),
	}
	for _, option := range []struct{ name, since string }{
		{"file", "v6.2.0"}, {"notEmpty", "v6.6.0"}, {"unset", "v6.6.0"}, {"expand", "v9.0.0"}, {"init", "v11.1.0"}, {"-", "v11.3.0"},
	} {
		if version.AtLeast(option.since) {
			rules.Options = append(rules.Options, option.name)
		}
	}
	return rules
}

// The versions of the other libraries for the environment in which behaviour changed.
const (
	// EnvconfigSplitsAcronyms names a field HAMode HA_MODE, and not HAM_ODE, and takes "1" for "true" in a tag.
	EnvconfigSplitsAcronyms = "v1.4.0"
	// GoEnvconfigOldest is the oldest release that is modelled.
	GoEnvconfigOldest = "v0.9.0"
	// GoEnvconfigInherits hands a struct's options required and overwrite down to its fields.
	GoEnvconfigInherits = "v1.0.0"
)
