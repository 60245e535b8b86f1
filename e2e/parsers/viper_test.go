package parsers

import (
	"fmt"
	"strings"
	"testing"
)

func TestViper(t *testing.T) {
	imports := map[string]string{"viper": "github.com/spf13/viper", "pflag": "github.com/spf13/pflag", "cobra": "github.com/spf13/cobra"}
	compare(t, library{imports: imports, generate: viperProgram, floors: floors{values: 75}})
}

func viperProgram(r random) program {
	options, withCobra, unmarshals := drawOptions(r), r.chance(40), r.chance(35)
	v, flagSet := pick(r, "viper", "viper", "settings"), "pflag.CommandLine"
	if withCobra {
		flagSet = pick(r, "cmd.Flags()", "cmd.PersistentFlags()")
	}
	anySet := func() string { return pick(r, flagSet, flagSet, strings.Replace(flagSet, "Persistent", "", 1)) }
	// Each step is a statement that sets viper up. Their order matters, and so is drawn too.
	steps := []string{
		sometimes(r, 75, "%s.AutomaticEnv()", v),
		sometimes(r, 40, `%s.SetEnvPrefix("app")`, v),
		sometimes(r, 70, `%s.SetEnvKeyReplacer(strings.NewReplacer("-", "_", ".", "_"))`, v),
		sometimes(r, 15, "%s.AllowEmptyEnv(true)", v),
		sometimes(r, 50, "%s.BindPFlags(%s)", v, anySet()),
		sometimes(r, 10, `%s.SetConfigType("yaml"); %[1]s.ReadConfig(strings.NewReader("%s: true"))`, v, options[0].name),
	}
	var definitions, outer, inner code
	var flags []*option
	for _, o := range options {
		key, fields, path := o.name, &outer, "c."
		if r.chance(25) {
			key, fields, path = "ha."+key, &inner, "c.HA."
		}
		if r.chance(60) {
			flags = append(flags, o)
			definitions.line("%s.%sP(%q, %q, %s, \"\")", flagSet, o.kind, o.name, o.short, o.literal())
			steps = append(steps, sometimes(r, 40, "%s.BindPFlag(%q, %s.Lookup(%q))", v, key, anySet(), o.name))
		}
		steps = append(steps, viperSteps(r, v, key, o)...)
		fields.line("%s %s `mapstructure:%q`", o.ident, o.kind.goType(), o.name)
		switch o.value = fmt.Sprintf("%s.Get%s(%q)", v, o.kind, key); {
		case unmarshals:
			o.value = path + o.ident
		case o.kind == boolKind && r.chance(10):
			o.value = fmt.Sprintf("%s.IsSet(%q)", v, key)
		}
	}
	shuffle(r, steps)
	var setUp, c code
	for _, step := range steps {
		if step != "" && r.chance(8) {
			step = `if os.Getenv("EXTRA") == "true" { ` + step + " }"
		}
		setUp.WriteString(step + "\n")
	}
	c.line("var settings = viper.New()\n\ntype config struct {\n%sHA struct {\n%s}\n}", &outer, &inner)
	c.line("func run() {")
	if unmarshals {
		c.line("var c config\nif err := %s.Unmarshal(&c); err != nil { %s }", v, giveUp)
	}
	c.line("%s}\n\nfunc main() {", startManager(options))
	if withCobra {
		c.line("cmd := &cobra.Command{Run: func(*cobra.Command, []string) { run() }}\n%s", &definitions)
		c.line(pick(r, "%s", "cobra.OnInitialize(func() {\n%s})", "cmd.PreRun = func(*cobra.Command, []string) {\n%s}"), &setUp)
		c.line("if cmd.Execute() != nil { os.Exit(1) }\n}")
	} else {
		c.line(pick(r, "%s%spflag.Parse()", "%spflag.Parse()\n%s")+"\nrun()\n}", &definitions, &setUp)
	}
	variables := variablesNamed(options, func(o *option) []string {
		return append(withPrefixes([]string{o.variable}, "", "APP_", "HA_", "APP_HA_", "OLD_"), strings.ToUpper(o.name))
	})
	return program{c.String(), vocabulary{flags: flags, variables: append(variables, &option{kind: boolKind, variable: "EXTRA"})}.draw}
}

// viperSteps returns statements that give a key other sources than a flag. Some are empty.
func viperSteps(r random, v, key string, o *option) []string {
	value := func() string {
		good := o.kind.goodValue(r)
		return pick(r, o.kind.literal(good), o.kind.literal(good), o.kind.literal(good), fmt.Sprintf("%q", good), "1")
	}
	return []string{
		sometimes(r, 40, "%s.SetDefault(%q, %s)", v, pick(r, key, key, strings.ToUpper(key)), value()),
		sometimes(r, 5, "%s.Set(%q, %s)", v, key, value()),
		sometimes(r, 20, "%s.BindEnv(%q)", v, key),
		sometimes(r, 20, "%s.BindEnv(%q, %s)", v, key, pick(r, `"OLD_`+o.variable+`"`, `"`+o.variable+`", "OLD_`+o.variable+`"`)),
	}
}
