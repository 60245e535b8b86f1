package envstruct_test

import "testing"

func TestGoEnvconfigFields(t *testing.T) {
	checkFields(t, goEnvconfig, "env.Process(nil, &c)", map[string]want{
		`V bool 'env:"V"'`:                      {"": "false", "V=": "false", "V=1": "true", "V=yes": "?"},
		`V string 'env:"V, default=a,b"'`:       {"": "a,b", "V=": `""`},
		`V string 'env:"V, default=$A"'`:        {"": "?", "V=a": "a"},
		`V string 'env:"V, required"'`:          {"": "?", "V=a": "a"},
		`V string 'env:"V,required,default=d"'`: {"V=a": "?"},
		`V upper 'env:"V"'`:                     {"": "?"},
	})
}

func TestGoEnvconfigStructs(t *testing.T) {
	const lock = `type lock struct { ID string 'env:"ID, default=d"' }`
	for body, want := range map[string]want{
		`var c struct{ L *lock 'env:", prefix=L_"' }; env.Process(nil, &c); use(c.L.ID)`:                                             {"ID=a L_ID=b": "b"},
		`c := lock{"own"}; env.Process(nil, &c); use(c.ID)`:                                                                          {"ID=a": "own"},
		`c := struct{ L lock 'env:", overwrite"' }{lock{"own"}}; env.Process(nil, &c); use(c.L.ID)`:                                  {"": "own", "ID=a": "a"},
		`use(env.MustProcess(nil, &lock{}).ID)`:                                                                                      {"ID=a": "a"},
		`var c struct{ N *int 'env:"N"' }; env.Process(nil, &c); use(*c.N)`:                                                          {"": "0", "N=1": "1"},
		`var c struct{ N *int 'env:"N, noinit"' }; env.Process(nil, &c); use(c.N == nil)`:                                            {"": "true", "N=1": "false"},
		`var c lock; env.Process(nil, &c, lib.Mutator()); use(c.ID)`:                                                                 {"ID=a": "?"},
		`var c lock; env.ProcessWith(nil, &env.Config{Target: &c, Lookuper: env.PrefixLookuper("P_", env.OsLookuper())}); use(c.ID)`: {"ID=a P_ID=b": "b"},
		`var c lock; env.ProcessWith(nil, &env.Config{Target: &c, Lookuper: lib.Lookuper()}); use(c.ID)`:                             {"ID=a": "?"},
	} {
		check(t, goEnvconfig, lock, body, want)
	}
	check(t, "github.com/sethvargo/go-envconfig@v0.9.0", lock, `var c lock; env.ProcessWith(nil, &c, env.OsLookuper()); use(c.ID)`, want{"ID=a": "a"})
}
