package envstruct_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/lelint/lelint/internal/election"
	"github.com/lelint/lelint/internal/engine/enginetest"
	"github.com/lelint/lelint/internal/symbolic"
)

type want = enginetest.Want

const (
	caarlos     = "github.com/caarlos0/env/v11@v11.4.2"
	envconfig   = "github.com/kelseyhightower/envconfig@v1.4.0"
	goEnvconfig = "github.com/sethvargo/go-envconfig@v1.4.3"
)

// site returns the site of a command that imports a release as env. In code, ' stands for a back quote.
func site(t *testing.T, release, decls, body string) *election.Site {
	t.Helper()
	path, version, _ := strings.Cut(release, "@")
	const use = "\nfunc use(v any) { ctrl.NewManager(nil, ctrl.Options{LeaderElection: true, LeaderElectionID: fmt.Sprint(v)}) }\n"
	if strings.Contains(body, "use(") {
		decls += use
	}
	code := strings.ReplaceAll(enginetest.Main(fmt.Sprintf("import env %q\n", path)+decls, body), "'", "`")
	return enginetest.Site(t, fmt.Sprintf("-- go.mod --\nmodule shop\ngo 1.26\nrequire %s %s\n-- main.go --\n%s", path, version, code))
}

// check tests what such a command passes to use.
func check(t *testing.T, release, decls, body string, want want) {
	t.Helper()
	s := site(t, release, decls, body)
	for words, pattern := range want {
		if got := enginetest.Setting(s, election.ID, enginetest.Started(s, words)); !got.Match(pattern) {
			t.Errorf("%s: %s; %s\nwith %q: got %s, want %s", release, decls, body, words, got, pattern)
		}
	}
}

// checkFields is check for the field V of each struct, once call has filled it.
func checkFields(t *testing.T, release, call string, wants map[string]want) {
	t.Helper()
	const decls = `type upper string
		func (u *upper) UnmarshalText(b []byte) error { *u = upper(strings.ToUpper(string(b))); return nil }`
	for fields, want := range wants {
		check(t, release, decls, "var c struct{"+fields+"}; if "+call+" != nil { return }; use(c.V)", want)
	}
}

func TestARefusedVariableLeavesNoFieldKnown(t *testing.T) {
	const config = `type config struct { N int 'env:"N"'; On bool 'env:"ON"'; P *int 'env:"P"' }`
	check(t, caarlos, config, `var c config; env.Parse(&c); use(c.On)`, want{"N=1": "false", "N=x": "?", "N=x ON=true": "?"})
	check(t, caarlos, config, `var c config; env.Parse(&c); use(c.P == nil)`, want{"": "true", "P=1": "false", "N=x": "maybe false"})
}

func TestFieldsAfterOneThatMayBeRefused(t *testing.T) {
	const config = `type config struct { Level lib.Level; On bool }`
	check(t, envconfig, config, `var c config; env.Process("", &c); use(c.On)`, want{"ON=true": "false|true"})
	check(t, envconfig, config, `var c config; env.MustProcess("", &c); use(c.On)`, want{"ON=true": "true"})
	const load = `; func load() (*config, error) { c := new(config); if err := env.Process("", c); err != nil { return nil, err }; return c, nil }`
	check(t, envconfig, config+load, `c, err := load(); if err != nil { log.Fatal(err) }; use(c.On)`, want{"ON=true": "true"})
}

func TestPrecedenceAmongFlagsAndVariables(t *testing.T) {
	const config, define = `type config struct { ID string 'env:"ID"' }`, `var c config; flag.StringVar(&c.ID, "id", "d", ""); `
	check(t, caarlos, config, define+`flag.Parse(); env.Parse(&c); use(c.ID)`, want{"": "d", "--id=f": "f", "--id=f ID=e": "e"})
	check(t, caarlos, config, define+`env.Parse(&c); flag.Parse(); use(c.ID)`, want{"": "d", "ID=e": "e", "--id=f ID=e": "f"})
}

func TestOtherSourcesOfVariables(t *testing.T) {
	const config = `type config struct { ID string 'env:"ID" envDefault:"d"' }`
	check(t, caarlos, config, `os.Setenv("ID", "s"); var c config; env.Parse(&c); use(c.ID)`, want{"ID=e": "s"})
	check(t, caarlos, `import _ "github.com/joho/godotenv/autoload"; `+config, `var c config; env.Parse(&c); use(c.ID)`, want{"": "?", "ID=e": "e"})
}

func TestDefaultsAreJudgedAsThoseOfFlags(t *testing.T) {
	const config = `type config struct {
		On    bool          'env:"ON"'
		Lease time.Duration 'env:"LEASE" envDefault:"5s"'
		Renew time.Duration 'env:"RENEW"'
		Token string        'env:"TOKEN,required"'
	}`
	s := site(t, caarlos, config, `c := env.Must(env.ParseAs[config]())
		ctrl.NewManager(nil, ctrl.Options{LeaderElection: c.On, LeaseDuration: &c.Lease, RenewDeadline: &c.Renew})`)
	triples := s.Triples(election.Defaults())
	if len(triples) != 1 || !triples[0].Lease.Known || triples[0].Lease.Value != 5*time.Second || triples[0].Renew.Known {
		t.Errorf("got the timings %+v", triples)
	}
	if len(s.Triples(election.Unconfigured())) != 1 {
		t.Error("a switch that is not set counts as off")
	}
	origins := s.Settings[election.Enabled].Origins
	if len(origins) != 1 || origins[0].Kind != symbolic.FromEnv || origins[0].Name != "ON" || origins[0].Derived {
		t.Errorf("the switch has the origins %+v", origins)
	}
}

func TestAFlagTakesItsDefaultFromATag(t *testing.T) {
	s := site(t, caarlos, `type config struct { On bool 'env:"ON" envDefault:"true"'; Token string 'env:"TOKEN,required"' }`,
		`c := env.Must(env.ParseAs[config]()); on := flag.Bool("on", c.On, ""); flag.Parse(); ctrl.NewManager(nil, ctrl.Options{LeaderElection: *on})`)
	if origin := s.Settings[election.Enabled].Origins[0]; origin.Kind != symbolic.FromFlag || !origin.HasValue || !origin.Value.True() {
		t.Errorf("the switch has the origin %+v", origin)
	}
}
