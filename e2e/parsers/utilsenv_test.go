package parsers

import "testing"

func TestUtilsEnv(t *testing.T) {
	compare(t, library{imports: map[string]string{"env": "k8s.io/utils/env"}, generate: utilsEnvProgram, floors: floors{values: 90}})
}

func utilsEnvProgram(r random) program {
	var c code
	options := drawOptions(r)
	for _, o := range options {
		o.value = "the" + o.ident
		switch o.kind {
		case stringKind:
			c.line("%s := env.GetString(%q, %s)", o.value, o.variable, o.literal())
			continue
		case durationKind:
			c.line("%s, err := env.GetInt(%q, 30)", o.value, o.variable)
			o.value = "time.Duration(" + o.value + ") * time.Second"
		default:
			c.line("%s, err := env.Get%s(%q, %s)", o.value, o.kind, o.variable, o.literal())
		}
		c.line("if err != nil { %s }", pick(r, "log.Fatal(err)", "log.Print(err)"))
	}
	variables := variablesNamed(options, func(o *option) []string { return []string{o.variable} })
	for _, v := range variables {
		if v.kind == durationKind {
			v.kind = intKind
		}
	}
	return program{"func main() {\n" + c.String() + startManager(options) + "}", vocabulary{variables: variables}.draw}
}
