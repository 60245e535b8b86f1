package envstruct_test

import "testing"

func TestCaarlosFields(t *testing.T) {
	checkFields(t, caarlos, "env.Parse(&c)", map[string]want{
		`V bool 'env:"V"'`:                                 {"": "false", "V=": "false", "V=true": "true", "V=yes": "?"},
		`V time.Duration 'env:"V" envDefault:"15s"'`:       {"": "15s", "V=": "15s", "V=1m": "1m0s", "V=15": "?"},
		`V int 'env:"V"'`:                                  {"V=010": "10", "V=0x10": "?", "V=3000000000": "?"},
		`V string 'envDefault:"d"'`:                        {"V=a": "d"},
		`V string`:                                         {"V=a": `""`},
		`V string 'env:"V,required"'`:                      {"": "?", "V=": `""`, "V=a": "a"},
		`V string 'env:"V,required" envDefault:"d"'`:       {"": "d"},
		`V string 'env:"V,notEmpty"'`:                      {"": "?", "V=": "?", "V=a": "a"},
		`V string 'env:"V,expand"'`:                        {"V=a": "a", "V=$A": "?"},
		`V string 'env:"V,expand" envDefault:"${A}"'`:      {"": "?", "V=a": "a"},
		`V string 'env:"V,file"'`:                          {"": `""`, "V=a": "?"},
		`V string 'env:"V,-"'`:                             {"V=a": `""`},
		`V string 'env:"V,misspelt"'`:                      {"V=a": "?"},
		`V upper 'env:"V"'`:                                {"": `""`, "V=a": "?"},
		`V bool 'env:"V"'; W []int 'env:"W,required"'`:     {"V=1": "?", "V=1 W=2": "true"},
		`V bool 'env:"V"'; W int 'env:"W" envDefault:"x"'`: {"V=1": "?", "V=1 W=2": "true"},
	})
}

func TestCaarlosStructs(t *testing.T) {
	const lock = `type lock struct { ID string 'env:"ID"' }`
	for body, want := range map[string]want{
		`var c struct{ L lock 'envPrefix:"L_"' }; env.Parse(&c); use(c.L.ID)`:                      {"ID=a L_ID=b": "b"},
		`c := struct{ L *lock 'envPrefix:"L_"' }{&lock{}}; env.Parse(&c); use(c.L.ID)`:             {"L_ID=b": "b"},
		`var c struct{ L *lock }; env.Parse(&c); use(c.L == nil)`:                                  {"ID=a": "true"},
		`var c struct{ L *lock 'env:",init"' }; env.Parse(&c); use(c.L.ID)`:                        {"ID=a": "a"},
		`var c struct{ N *int 'env:"N,init"' }; env.Parse(&c); use(*c.N)`:                          {"": "0", "N=4": "4"},
		`var c struct{ lock }; env.Parse(&c); use(c.ID)`:                                           {"ID=a": `""`},
		`c := lock{"own"}; env.Parse(&c); use(c.ID)`:                                               {"": "own", "ID=": "own", "ID=a": "a"},
		`var c lock; var v any = &c; env.Parse(v); use(c.ID)`:                                      {"ID=a": "a"},
		`c, _ := env.ParseAs[lock](); use(c.ID)`:                                                   {"ID=a": "a"},
		`var c struct{ N *int 'env:"N" envDefault:"3"' }; env.Parse(&c); use(*c.N)`:                {"": "3", "N=4": "4"},
		`var c struct{ A string 'env:"A,unset"' }; env.Parse(&c); use(c.A + "," + os.Getenv("A"))`: {"A=a": "a,"},
	} {
		check(t, caarlos, lock, body, want)
	}
}

func TestCaarlosOptions(t *testing.T) {
	const config = `type config struct { LockID string; ID string 'env:"ID" cfg:"OTHER" def:"d"' }`
	for options, want := range map[string]want{
		`Prefix: "P_"`:                           {"ID=a P_ID=b": ",b"},
		`Prefix: lib.Name()`:                     {"ID=a": "?"},
		`TagName: "cfg"`:                         {"ID=a OTHER=b": ",b"},
		`TagName: lib.Name()`:                    {"ID=a": "?"},
		`DefaultValueTagName: "def"`:             {"": ",d"},
		`UseFieldNameByDefault: true`:            {"LOCK_ID=a": "a,own"},
		`RequiredIfNoDef: true`:                  {"": "?", "ID=a": ",a"},
		`SetDefaultsForZeroValuesOnly: true`:     {"ID=a": ",own"},
		`Environment: map[string]string{"A":""}`: {"ID=a": "?"},
		`FuncMap: lib.Parsers()`:                 {"": ",own", "ID=a": "?"},
	} {
		check(t, caarlos, config, `c := config{ID: "own"}; env.ParseWithOptions(&c, env.Options{`+options+`}); use(c.LockID + "," + c.ID)`, want)
	}
}

func TestCaarlosReleases(t *testing.T) {
	const path = "github.com/caarlos0/env"
	const nested = `var c struct{ L lock 'envPrefix:"L_"' }; env.Parse(&c); use(c.L.ID)`
	for release, want := range map[string]want{
		"@v3.5.0+incompatible": {"ID=a L_ID=b": `""`},
		"/v6@v6.7.2":           {"ID=a L_ID=b": "a", "ID=": `""`},
		"/v6@v6.10.1":          {"ID=a L_ID=b": "b", "L_ID=": `""`},
		"/v7@v7.1.0":           {"ID=a L_ID=b": "b", "L_ID=": "d"},
	} {
		check(t, path+release, `type lock struct { ID string 'env:"ID" envDefault:"d"' }`, nested, want)
	}
	check(t, path+"@v3.5.0+incompatible", "", `var c struct{ P *int 'env:"P"'; ID string 'env:"ID"' }; env.Parse(&c); use(c.ID)`, want{"ID=a": "a", "ID=a P=1": "?"})
	const byField = `var c struct{ LockID string }; env.ParseWithOptions(&c, env.Options{UseFieldNameByDefault: true}); use(c.LockID)`
	check(t, path+"/v10@v10.0.0", "", byField, want{"LOCK_ID=a LOCK_I_D=b": "b"})
	check(t, path+"/v6@v6.10.1", "", `var c struct{ ID string 'env:"ID"' }; env.Parse(&c, env.Options{Prefix: "P_"}); use(c.ID)`, want{"P_ID=a": "a"})
}
