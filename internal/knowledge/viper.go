package knowledge

import (
	"path"
	"slices"
	"strings"
)

// The viper versions in which behaviour changed.
const (
	// ViperIgnoresFlagDefaults no longer takes a bound flag that is not given for a key that IsSet.
	ViperIgnoresFlagDefaults = "v1.6.0"
	// ViperAppendsVariables lets BindEnv take several names, and add to those of an earlier call.
	ViperAppendsVariables = "v1.8.0"
	// From ViperBindsStructs until ViperStopsBindingStructs, Unmarshal looks up a key for every field.
	ViperBindsStructs        = "v1.18.0"
	ViperStopsBindingStructs = "v1.18.2"
)

// ViperSetUp lists the functions and methods of viper that can change the value of a key.
func ViperSetUp() []string {
	return append(viperFiles(), "Set", "SetDefault", "BindPFlag", "BindPFlags", "BindFlagValue", "BindFlagValues", "BindEnv", "MustBindEnv",
		"AutomaticEnv", "AllowEmptyEnv", "SetEnvPrefix", "SetEnvKeyReplacer", "RegisterAlias", "SetTypeByDefaultValue", "SetOptions", "Reset")
}

// viperFiles lists those that read a file or a store. Naming one counts too, since the read may be out of view.
func viperFiles() []string {
	return []string{
		"ReadConfig", "ReadInConfig", "MergeConfig", "MergeInConfig", "MergeConfigMap", "WatchConfig", "SetConfigFile", "SetConfigName", "AddConfigPath",
		"ReadRemoteConfig", "WatchRemoteConfig", "WatchRemoteConfigOnChannel", "AddRemoteProvider", "AddSecureRemoteProvider",
	}
}

// SetsUpViper reports whether ViperSetUp has the name.
func SetsUpViper(name string) bool { return slices.Contains(ViperSetUp(), name) }

// GivesViperAFile reports whether, after a call of this name, a file or a store may have any key.
func GivesViperAFile(name string) bool { return slices.Contains(viperFiles(), name) }

// MaySetUpViper reports whether a function of a library without a model is named as one that configures viper for its caller.
func MaySetUpViper(s Symbol) bool {
	name, pkg := s.Short(), path.Base(s.Pkg)
	loads := startsWithAny(strings.TrimPrefix(name, "Must"), "Load", "Read", "Init", "Setup", "SetUp", "Parse", "Bind")
	isForSettings := strings.Contains(name, "Config") || strings.Contains(pkg, "conf") || pkg == "cfg" || pkg == "settings"
	return s.Pkg != Viper && (loads && isForSettings || strings.Contains(name, "Viper") || strings.Contains(pkg, "viper"))
}
