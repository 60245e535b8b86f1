package parsers

import (
	"fmt"
	"testing"
)

func TestCaarlosEnv(t *testing.T) {
	imports := map[string]string{"reflect": "reflect", "env3": "github.com/caarlos0/env"}
	for _, major := range []int{6, 7, 10, 11} {
		imports[fmt.Sprint("env", major)] = fmt.Sprint("github.com/caarlos0/env/v", major)
	}
	compare(t, library{imports: imports, generate: caarlosProgram, floors: floors{values: 80}})
}

func caarlosProgram(r random) program {
	major, s := pick(r, 3, 6, 7, 10, 11, 11, 11), drawStruct(r)
	byField := major >= 7 && r.chance(25)
	for _, o := range s.options {
		name := o.variable
		if byField && r.chance(70) || r.chance(5) {
			name = ""
		}
		name += sometimes(r, 15, "%s", pick(r, ",required", ",required", ",notEmpty", ",unset", ",expand", ",init", ",-"))
		s.add(r, o, fmt.Sprintf("env:%q", name)+sometimes(r, 50, " envDefault:%q", o.fallback)+sometimes(r, 5, ` envExpand:"true"`))
	}
	pkg, prefix := fmt.Sprint("env", major), ""
	call := pkg + ".Parse(&c)"
	if major >= 6 && (byField || r.chance(50)) {
		prefix = pick(r, "", "APP_")
		options := fmt.Sprintf("Prefix: %q,", prefix) + sometimes(r, 10, "RequiredIfNoDef: true,") +
			sometimes(r, 4, `Environment: map[string]string{"LEADER_ELECT": "true"},`) + sometimes(r, 10, "OnSet: func(string, any, bool) {},")
		if byField {
			options += "UseFieldNameByDefault: true,"
		}
		if major == 11 {
			options += sometimes(r, 20, "SetDefaultsForZeroValuesOnly: true,") +
				sometimes(r, 5, `FuncMap: map[reflect.Type]env11.ParserFunc{reflect.TypeOf(true): func(string) (any, error) { return true, nil }},`)
		}
		call = fmt.Sprintf("%s.ParseWithOptions(&c, %[1]s.Options{%s})", pkg, options)
		if major <= 7 {
			call = fmt.Sprintf("%s.Parse(&c, %[1]s.Options{%s})", pkg, options)
		}
	} else if major == 11 && s.holder != "Election *Inner" && r.chance(50) {
		call = "func() (err error) {\nc, err = env11.ParseAs[config]()\nreturn err\n}()"
	}
	inner := pick(r, "", "HA_")
	return s.program(r, fmt.Sprintf("envPrefix:%q", inner), call, func(o *option) []string {
		names := []string{o.variable}
		if byField {
			names = namesOfField(o)
		}
		return withPrefixes(names, "", prefix, prefix+inner)
	})
}
