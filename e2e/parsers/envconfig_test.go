package parsers

import (
	"fmt"
	"strings"
	"testing"
)

func TestEnvconfig(t *testing.T) {
	compare(t, library{imports: map[string]string{"envconfig": "github.com/kelseyhightower/envconfig"}, generate: envconfigProgram, floors: floors{values: 80}})
}

func envconfigProgram(r random) program {
	s := drawStruct(r)
	for _, o := range s.options {
		tag := pick(r, "", `split_words:"true"`, `split_words:"1"`, fmt.Sprintf("envconfig:%q", o.variable), fmt.Sprintf("envconfig:%q", strings.ToLower(o.variable)))
		s.add(r, o, tag+sometimes(r, 50, " default:%q", o.fallback)+sometimes(r, 10, ` required:"true"`)+sometimes(r, 6, " ignored:%q", pick(r, "true", "false")))
	}
	prefix, inner := pick(r, "", "app"), pick(r, "", "HA")
	outer := strings.TrimPrefix(strings.ToUpper(prefix)+"_", "_")
	return s.program(r, fmt.Sprintf("envconfig:%q", inner), fmt.Sprintf("envconfig.Process(%q, &c)", prefix), func(o *option) []string {
		if s.nested[o] {
			return withPrefixes(namesOfField(o), "", outer, outer+"HA_", outer+"ELECTION_")
		}
		return withPrefixes(namesOfField(o), "", outer)
	})
}

func TestGoEnvconfig(t *testing.T) {
	compare(t, library{imports: map[string]string{"envconfig": "github.com/sethvargo/go-envconfig"}, generate: goEnvconfigProgram, floors: floors{values: 70}})
}

func goEnvconfigProgram(r random) program {
	s := drawStruct(r)
	for _, o := range s.options {
		tag := o.variable + sometimes(r, 25, ", overwrite") + sometimes(r, 4, ",noinit")
		if r.chance(8) {
			tag += ", required"
		} else {
			tag += sometimes(r, 50, ", default=%s", o.fallback)
		}
		s.add(r, o, fmt.Sprintf("env:%q", tag))
	}
	prefix, call := "", "envconfig.Process(context.Background(), &c)"
	if r.chance(40) {
		prefix = "APP_"
		config := `Target: &c, Lookuper: envconfig.PrefixLookuper("APP_", envconfig.OsLookuper()),` +
			sometimes(r, 30, "DefaultOverwrite: true,") + sometimes(r, 30, "DefaultNoInit: true,")
		call = "envconfig.ProcessWith(context.Background(), &envconfig.Config{" + config + "})"
	}
	holderTag := pick(r, "", `env:", prefix=HA_"`, `env:", prefix=HA_, overwrite"`)
	return s.program(r, holderTag, call, func(o *option) []string { return withPrefixes([]string{o.variable}, "", prefix, prefix+"HA_") })
}
