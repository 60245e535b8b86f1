package cmdline_test

import (
	"strings"
	"testing"

	"github.com/lelint/lelint/internal/election"
	"github.com/lelint/lelint/internal/engine/enginetest"
)

func TestSourcesOfViper(t *testing.T) {
	const flags = `pflag.String("id", "a", ""); pflag.Parse(); `
	const all = `viper.BindPFlags(pflag.CommandLine); viper.AutomaticEnv(); viper.BindEnv("id", "B"); viper.SetDefault("id", "d"); `
	for setUp, want := range map[string]want{
		``:                                    {"": "?"},
		`viper.SetDefault("ID", "d")`:         {"": "d", "--id=x ID=e": "d"},
		`viper.BindPFlags(pflag.CommandLine)`: {"": "a", "--id=x": "x"},
		`viper.BindPFlag("ID", pflag.Lookup("id"))`: {"": "a", "--id=x": "x"},
		all:                                      {"": "d", "B=b": "b", "B=b ID=e": "e", "B=b ID=": "b", "ID=e --id=x": "x"},
		all + `viper.Set("id", "s")`:             {"ID=e --id=x": "s"},
		all + `viper.Set("other", "s")`:          {"": "d"},
		all + `viper.Set(lib.Name(), "s")`:       {"--id=x": "?"},
		all + `viper.SetDefault(lib.Name(), "")`: {"": "?", "ID=e": "e"},
		all + `viper.ReadInConfig()`:             {"": "?", "B=b": "b", "--id=x": "x"},
		all + `viper.AllowEmptyEnv(true)`:        {"ID= B=b": `""`},
		all + `viper.RegisterAlias("id", "x")`:   {"--id=x": "?"},
		all + `viper.Reset()`:                    {"--id=x": "?"},
		all + `viper.SetDefault("id.part", 1)`:   {"": "?"},
		all + `pflag.Set("id", "s")`:             {"ID=e": "maybe s"},
		all + `lib.LoadConfig()`:                 {"": "?"},
		all + `lib.Use(viper.GetViper())`:        {"ID=e": "?"},
		all + `lib.Use()`:                        {"": "d"},
	} {
		enginetest.Check(t, setUp, "", flags+setUp+"\n"+`use(viper.GetString("id"))`, want)
	}
	enginetest.Check(t, "a flag that is defined later", "", `viper.BindPFlags(pflag.CommandLine); viper.SetDefault("id", "d"); `+flags+`use(viper.GetString("id"))`, want{"--id=x": "d"})
	enginetest.Check(t, "a flag of another set", "", `cmd := &cobra.Command{Run: func(*cobra.Command, []string) { use(viper.GetString("id")) }}
		cmd.PersistentFlags().String("id", "a", ""); viper.BindPFlag("id", cmd.Flags().Lookup("id")); cmd.Execute()`, want{"--id=x": `maybe ""`})
	enginetest.Check(t, "before Parse", "", `pflag.String("id", "a", ""); `+all+`id := viper.GetString("id"); pflag.Parse(); use(id)`, want{"--id=x ID=e": "maybe e"})
}

func TestNamesOfViperVariables(t *testing.T) {
	const replacer = `viper.SetEnvKeyReplacer(strings.NewReplacer(".", "_", "-", "_")); `
	for setUp, want := range map[string]want{
		`viper.AutomaticEnv()`:                                                 {"LOCK.OWN-ID=a LOCK_OWN_ID=b": "a", "LOCK=x": "?"},
		replacer + `viper.AutomaticEnv()`:                                      {"LOCK.OWN-ID=a LOCK_OWN_ID=b": "b"},
		replacer + `viper.AutomaticEnv(); viper.SetEnvPrefix("my-app")`:        {"LOCK_OWN_ID=a MY_APP_LOCK_OWN_ID=b": "b"},
		`viper.BindEnv("lock.own-id"); viper.SetEnvPrefix("app"); ` + replacer: {"LOCK_OWN_ID=a APP_LOCK_OWN_ID=b": "a"},
		`viper.BindEnv("lock.own-id", "A"); viper.BindEnv("lock.own-id", "B")`: {"A=a B=b": "a", "A= B=b": "b"},
		`viper.BindEnv("lock.own-id", "A"); os.Setenv("A", "s")`:               {"A=a": "s"},
		`viper.BindEnv("lock.own-id", lib.Name())`:                             {"": "?"},
		`viper.AutomaticEnv(); viper.SetEnvPrefix(lib.Name())`:                 {"LOCK.OWN-ID=a": "?"},
		`viper.AutomaticEnv(); viper.SetEnvKeyReplacer(lib.Replacer())`:        {"LOCK.OWN-ID=a": "?"},
		`viper.AutomaticEnv(); viper.SetDefault("lock", map[string]any{})`:     {"": "?"},
	} {
		enginetest.Check(t, setUp, "", setUp+"\n"+`use(viper.GetString("lock.own-id"))`, want)
	}
	enginetest.Check(t, "an option", "", `v := viper.NewWithOptions(viper.EnvKeyReplacer(strings.NewReplacer("-", "_"))); v.AutomaticEnv(); use(v.GetString("a-b"))`, want{"A_B=a": "a"})
	enginetest.Check(t, "another option", "", `v := viper.NewWithOptions(viper.KeyDelimiter("::")); v.AutomaticEnv(); use(v.GetString("a"))`, want{"A=a": "?"})
}

func TestGettersOfViper(t *testing.T) {
	const setUp = `pflag.Duration("d", 0, ""); pflag.String("s", "", ""); pflag.Parse()
		v := viper.New(); v.BindPFlags(pflag.CommandLine); v.AutomaticEnv(); v.SetDefault("n", 15); v.SetDefault("t", "1m"); `
	for getter, want := range map[string]want{
		`v.GetBool("s")`:     {"": "false", "S=true": "true", "S=yes": "false", "--s=true": "true"},
		`v.GetInt("s")`:      {"S=7": "7", "S=010": "8", "S=1.5": "?"},
		`v.GetDuration("d")`: {"D=15s": "15s", "D=15": "15ns", "--d=1s": "1s"},
		`v.GetDuration("n")`: {"": "15ns"},
		`v.GetDuration("t")`: {"": "1m0s"},
		`v.GetString("d")`:   {"D=15s": "15s", "--d=1s": "maybe 1s"},
		`v.IsSet("d")`:       {"": "false", "D=": "false", "D=1": "true", "--d=1s": "true"},
		`v.IsSet("n")`:       {"": "true"},
	} {
		enginetest.Check(t, getter, "", setUp+`use(fmt.Sprint(`+getter+`))`, want)
	}
}

func TestViperFollowsThePath(t *testing.T) {
	const get = `; use(viper.GetString("id"))`
	enginetest.Check(t, "a branch", "", `viper.SetDefault("id", "d"); if os.Getenv("ENV") != "" { viper.AutomaticEnv() }`+get, want{"ID=e": "d", "ID=e ENV=1": "e"})
	enginetest.Check(t, "a file in a branch", "", `viper.SetDefault("id", "d"); if f := os.Getenv("F"); f != "" { viper.SetConfigFile(f); viper.ReadInConfig() }`+get, want{"": "d", "F=f": "?"})
	enginetest.Check(t, "a loop", "", `viper.SetDefault("id", "d"); for lib.Open() { viper.Set("id", "s") }`+get, want{"": "maybe d|s"})
	enginetest.Check(t, "a goroutine", "", `viper.SetDefault("id", "d"); go viper.Set("id", "s")`+get, want{"": "maybe d|s"})
	enginetest.Check(t, "a callback", `func read() { viper.ReadInConfig() }`, `viper.SetDefault("id", "d"); lib.Use(read)`+get, want{"": "?"})
	enginetest.Check(t, "two instances", "", `viper.SetDefault("id", "d"); viper.New().AutomaticEnv()`+get, want{"ID=e": "d"})
}

// The helper is too long to be followed on a guess, and is in a package that has no flags.
func TestViperInCodeThatWouldBeSkipped(t *testing.T) {
	filler := strings.Repeat("println(1, 2, 3)\n", 200)
	const start = `ctrl.NewManager(nil, ctrl.Options{LeaderElectionID: store.V.GetString("id") + viper.GetString("id")})`
	site := enginetest.Site(t, "-- main.go --\n"+
		enginetest.Main(`import ("example.com/shop/setup"; "example.com/shop/store")`, `viper.SetDefault("id", "a"); store.V.SetDefault("id", "b"); setup.Run(); `+start)+
		"-- store/store.go --\npackage store\nimport \"github.com/spf13/viper\"\nvar V = viper.New()\nfunc Read() { viper.AutomaticEnv() }\n"+
		"-- setup/setup.go --\npackage setup\nimport \"example.com/shop/store\"\nfunc Run() {\n"+filler+"store.Read(); own() }\n"+
		"func own() {\n"+filler+"store.V.SetDefault(\"id\", \"c\") }\n")
	if got := enginetest.Setting(site, election.ID, enginetest.Started(site, "ID=e")); !got.Match("ce") {
		t.Errorf("got %s, want ce", got)
	}
}

func TestViperInALibraryPackage(t *testing.T) {
	site := enginetest.Site(t, `package app
		import ("github.com/spf13/viper"; ctrl "sigs.k8s.io/controller-runtime")
		func Run() { viper.SetDefault("id", "d"); ctrl.NewManager(nil, ctrl.Options{LeaderElectionID: viper.GetString("id")}) }`)
	if got := enginetest.Setting(site, election.ID, enginetest.Started(site, "")); !got.Match("?") {
		t.Errorf("got %s, though the caller may have set the key", got)
	}
}

func TestUnmarshalOfViper(t *testing.T) {
	const decls = "type Lock struct { ID string `mapstructure:\"name\"`; Lease time.Duration }\n" +
		"type config struct { On bool; Nested Lock; Lock `mapstructure:\",squash\"` }"
	for code, want := range map[string]want{
		`viper.AutomaticEnv() | c.ID`:                                                           {"NAME=e": "own"},
		`viper.AutomaticEnv(); viper.SetDefault("name", "d") | c.ID`:                            {"": "d", "NAME=e": "e"},
		`viper.AutomaticEnv(); viper.ReadInConfig() | c.ID`:                                     {"NAME=e": "?"},
		`viper.BindEnv("name", "A") | c.ID`:                                                     {"": "own", "A=a": "a"},
		`viper.BindEnv("nested.lease", "A") | c.Nested.Lease`:                                   {"A=1m": "1m0s", "A=60": "?"},
		`viper.BindEnv("on", "ON"); viper.BindEnv("lease", "A") | c.On`:                         {"": "false", "ON=1": "true", "ON=yes": "?", "A=x": "?"},
		`pflag.Bool("on", true, ""); pflag.Parse(); viper.BindPFlags(pflag.CommandLine) | c.On`: {"": "true", "--on=false": "false"},
	} {
		setUp, field, _ := strings.Cut(code, " | ")
		enginetest.Check(t, code, decls, `c := config{Lock: Lock{ID: "own"}}; `+setUp+`; viper.Unmarshal(&c); use(fmt.Sprint(`+field+`))`, want)
	}
	enginetest.Check(t, "with a hook", decls, `var c config; viper.SetDefault("name", "d"); viper.Unmarshal(&c, lib.Hook()); use(c.ID)`, want{"": "?"})
}

func TestOldReleasesOfViper(t *testing.T) {
	for _, test := range []struct{ version, body, want string }{
		{"v1.7.1", `viper.BindEnv("id", "A"); viper.BindEnv("id", "B", "A"); id := viper.GetString("id")`, `""`},
		{"v1.8.0", `viper.BindEnv("id", "B", "A"); id := viper.GetString("id")`, "a"},
		{"v1.18.1", `var c struct{ A string }; viper.AutomaticEnv(); viper.Unmarshal(&c); id := c.A`, "a"},
		{"v1.18.2", `var c struct{ A string }; viper.AutomaticEnv(); viper.Unmarshal(&c); id := c.A`, `""`},
	} {
		site := enginetest.Site(t, "-- go.mod --\nmodule shop\ngo 1.26\nrequire github.com/spf13/viper "+test.version+"\n-- main.go --\n"+
			enginetest.Main("", test.body+"; ctrl.NewManager(nil, ctrl.Options{LeaderElectionID: id})"))
		if got := enginetest.Setting(site, election.ID, enginetest.Started(site, "A=a")); !got.Match(test.want) {
			t.Errorf("%s: %s: got %s, want %s", test.version, test.body, got, test.want)
		}
	}
}

func TestAFlagKeepsItsDefaultBeforeAVariableAndAFile(t *testing.T) {
	site := enginetest.Site(t, enginetest.Main("", `pflag.Bool("on", true, ""); pflag.Parse()
		viper.BindPFlags(pflag.CommandLine); viper.AutomaticEnv(); viper.ReadInConfig()
		ctrl.NewManager(nil, ctrl.Options{LeaderElection: viper.GetBool("on")})`))
	origins := site.Settings[election.Enabled].Origins
	if len(origins) != 3 || !origins[0].HasValue || !origins[0].Value.True() || origins[1].Name != "ON" {
		t.Errorf("got the origins %+v", origins)
	}
}
