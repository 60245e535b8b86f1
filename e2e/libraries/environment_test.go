package libraries

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/lelint/lelint/internal/knowledge"
)

// checkRelease fails unless the source of a release matches just those patterns that are marked true.
func checkRelease(t *testing.T, module, version string, patterns map[string]bool) {
	t.Helper()
	source := slices.Concat(readSources(t, download(t, module+"@"+version))...)
	for pattern, want := range patterns {
		if got := regexp.MustCompile(pattern).Match(source); got != want {
			t.Errorf("%s@%s: matching %s is %t, and the table says %t", module, version, pattern, got, want)
		}
	}
}

func TestRulesOfCaarlosEnv(t *testing.T) {
	all := releases()
	for _, major := range []string{"v8", "v9", "v10"} {
		all[knowledge.Env+"/"+major] = []string{major + ".0.0"}
	}
	for module, versions := range all {
		if !strings.HasPrefix(module, knowledge.Env) {
			continue
		}
		for _, version := range versions {
			rules := knowledge.EnvRulesOf(module, knowledge.Version(version))
			patterns := map[string]bool{
				`reflect.Struct == refField|refField.Kind\(\) == reflect.Struct`: rules.Nests,
				`"envPrefix"`:                      rules.Prefixes,
				`value == "" && defExists`:         rules.EmptyIsUnset,
				`= getRequired\(key\)`:             rules.RequiresDespiteDefault,
				`Get\("envExpand"\)`:               rules.ExpandTag,
				`errorList|[aA]ggregateError`:      !rules.StopsAtError,
				`&& refField.Elem\(\).Kind\(\) ==`: rules.ResetsPointers,
				`if isStructPtr\(refField\)`:       rules.AllocatesStructs,
				`Init && isInvalidPtr`:             rules.InitsAnyPointer,
				`fieldee = field.Elem\(\)`:         rules.SetsPointers,
				`IsLower\(peek\)`:                  rules.KeepsAcronyms,
			}
			for _, option := range []string{"required", "file", "notEmpty", "unset", "expand", "init", "-"} {
				patterns[`case "`+option+`":`] = slices.Contains(rules.Options, option)
			}
			checkRelease(t, module, version, patterns)
		}
	}
}

func TestVersionsOfEnvironmentLibraries(t *testing.T) {
	for _, change := range []struct{ module, since, pattern string }{
		{knowledge.Envconfig, knowledge.EnvconfigSplitsAcronyms, `acronymRegexp`},
		{knowledge.GoEnvconfig, knowledge.GoEnvconfigInherits, `DefaultOverwrite: +overwrite`},
		{knowledge.Viper, knowledge.ViperIgnoresFlagDefaults, `v.find\(lcaseKey, false\)`},
		{knowledge.Viper, knowledge.ViperAppendsVariables, `append\(v.env\[key\], input\[1:\]`},
		{knowledge.Viper, knowledge.ViperBindsStructs, `v.decodeStructKeys\(`},
		{knowledge.Viper, knowledge.ViperStopsBindingStructs, `if (features.|v.experimental)BindStruct`},
	} {
		for _, version := range releases()[change.module] {
			checkRelease(t, change.module, version, map[string]bool{change.pattern: knowledge.Version(version).AtLeast(change.since)})
		}
	}
}

func TestFunctionsThatSetUpViper(t *testing.T) {
	s := newShelf(t)
	for _, name := range knowledge.ViperSetUp() {
		if s.find(knowledge.Symbol{Pkg: knowledge.Viper, Name: name}) == nil && s.find(knowledge.Symbol{Pkg: knowledge.Viper, Name: "Viper." + name}) == nil {
			t.Errorf("viper has no %s", name)
		}
	}
}
