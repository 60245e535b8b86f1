package oracle

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

const (
	maxNesting     = 3 // of statements
	runsPerProgram = 7
)

// A generator writes one program: it declares the variables, changes them
// with a few nested constructs, and hands them to a manager.
type generator struct {
	grammar *grammar
	random  *rand.Rand
	hole    *regexp.Regexp
	// prefix goes before a variable's name: "c." if the variables are fields.
	prefix string
	// focus has the variables that statements change. There are few, so that
	// one construct works on what another left.
	focus         []variable
	changed       []string // settings
	uses          int      // of constructs so far
	inMain, inLib strings.Builder
}

// generate returns the program of a seed.
func generate(grammar *grammar, seed uint64) (program, error) {
	g := &generator{grammar: grammar, random: rand.New(rand.NewPCG(seed, 0)), hole: regexp.MustCompile(`\$[A-Za-z]+`)}
	for _, i := range g.random.Perm(len(variables()))[:2+g.random.IntN(3)] {
		g.focus = append(g.focus, variables()[i])
	}
	body := g.declareVariables() + g.declareSwitches()
	var bound []variable
	for _, v := range g.focus {
		if g.percent(25) {
			function, _ := flagOf(v.typ)
			body += fmt.Sprintf("flag.%s(&%s, %q, %s, \"\")\n", function, g.prefix+v.name, v.name, g.literal(v.typ))
			bound = append(bound, v)
		}
	}
	if g.percent(20) {
		body += g.statement(pick(g, g.focus), 1)
	}
	body += "flag.Parse()\n"
	for range 2 + g.random.IntN(3) {
		body += g.statement(pick(g, g.focus), 1)
	}
	body += g.expand(pick(g, grammar.sites), pick(g, g.focus), maxNesting)

	p := program{name: fmt.Sprint("seed-", seed), inputs: g.inputs(bound), measured: g.changed}
	p.files = map[string]string{"main.go": "func main() {\n" + body + "}\n\n" + g.inMain.String() +
		"func seconds(n int) *time.Duration {\nd := time.Duration(n) * time.Second\nreturn &d\n}\n"}
	if g.inLib.Len() > 0 {
		p.files["lib/lib.go"] = g.inLib.String()
	}
	return p, completeFiles(p.files)
}

// declareVariables makes the variables locals, package variables or fields, and
// returns the statements that main needs for that.
func (g *generator) declareVariables() string {
	var specs, fields, values string
	for _, v := range variables() {
		value := g.literal(v.typ)
		specs += fmt.Sprintf("%s %s = %s\n", v.name, v.typ, value)
		fields += fmt.Sprintf("%s %s\n", v.name, v.typ)
		values += fmt.Sprintf("%s: %s,\n", v.name, value)
	}
	switch {
	case g.percent(40):
		return "var (\n" + specs + ")\n"
	case g.percent(33):
		g.inMain.WriteString("var (\n" + specs + ")\n\n")
		return ""
	}
	g.prefix = "c."
	g.inMain.WriteString("type config struct {\n" + fields + "}\n\n")
	return "c := " + pick(g, []string{"", "&"}) + "config{\n" + values + "}\n"
}

// declareSwitches declares the flags that conditions test.
func (g *generator) declareSwitches() string {
	const definitions = "flag.BoolVar(&fast, \"fast\", false, \"\")\nflag.IntVar(&level, \"level\", 1, \"\")\n"
	const declarations = "var fast bool\nvar level int\n"
	if g.percent(30) {
		g.inMain.WriteString(declarations + "\nfunc init() {\n" + definitions + "}\n\n")
		return ""
	}
	return declarations + definitions
}

// inputs returns one run with nothing set, and others with a random half set.
// Those come in pairs, the second setting what the first did not, so that every
// simple condition goes both ways.
func (g *generator) inputs(bound []variable) []input {
	inputs := []input{{}}
	for len(inputs) < runsPerProgram {
		words := []string{"-fast", "-level=" + pick(g, []string{"2", "3"}), "MODE=" + pick(g, []string{"ha", "solo"}), "ZONE=west"}
		for _, v := range bound {
			_, values := flagOf(v.typ)
			words = append(words, "-"+v.name+"="+pick(g, values))
		}
		var halves [2]string
		for _, word := range words {
			halves[g.random.IntN(2)] += " " + word
		}
		inputs = append(inputs, parseInput(halves[0]), parseInput(halves[1]))
	}
	return inputs
}

func (g *generator) statement(v variable, depth int) string {
	constructs := g.grammar.statements
	if depth < maxNesting && g.percent(55/depth) {
		constructs = g.grammar.control
	}
	return g.expand(pick(g, suiting(constructs, v.typ)), v, depth)
}

// body most often stays with the variable of the statement around it, so that
// the order of their stores matters.
func (g *generator) body(v variable, depth int) string {
	if g.percent(30) {
		v = pick(g, g.focus)
	}
	text := g.statement(v, depth)
	if g.percent(20) {
		text += g.statement(pick(g, g.focus), depth)
	}
	return strings.TrimSpace(text)
}

func (g *generator) expression(typ string, depth int) string {
	switch {
	case depth <= maxNesting && g.percent(25):
		c := pick(g, suiting(g.grammar.expressions, typ))
		return "(" + strings.TrimSpace(g.expand(c, variable{typ: typ}, depth+1)) + ")"
	case g.percent(30):
		return g.variable(typ)
	}
	return g.literal(typ)
}

func (g *generator) condition(depth int) string {
	if g.percent(30) {
		return "(" + g.variable("bool") + pick(g, []string{" || ", " && ", " != "}) + g.expression("bool", depth) + ")"
	}
	return pick(g, []string{
		"fast", "!fast", "(level > 1)", "(level == 1)", "(fast && level > 1)",
		`(os.Getenv("MODE") == "ha")`, `(os.Getenv("MODE") != "")`, `(os.Getenv("ZONE") == "")`,
	})
}

// variable prefers one that statements change.
func (g *generator) variable(typ string) string {
	var names []string
	for _, v := range slices.Concat(variables(), g.focus, g.focus) {
		if v.typ == typ {
			names = append(names, g.prefix+v.name)
		}
	}
	return pick(g, names)
}

func (g *generator) literal(typ string) string { return pick(g, literals(typ)) }

// expand fills in the holes of a construct, adds its declarations to the program, and returns its code.
func (g *generator) expand(c construct, v variable, depth int) string {
	g.uses++
	number := strconv.Itoa(g.uses)
	fill := func(template string) string {
		return g.hole.ReplaceAllStringFunc(strings.ReplaceAll(template, "#", number), func(hole string) string {
			return g.fill(hole, v, depth)
		})
	}
	if c.inMain != "" {
		g.inMain.WriteString(fill(c.inMain) + "\n")
	}
	if c.inLib != "" {
		g.inLib.WriteString(fill(c.inLib) + "\n")
	}
	return fill(c.code)
}

func (g *generator) fill(hole string, v variable, depth int) string {
	switch hole {
	case "$V":
		if !slices.Contains(g.changed, v.setting) {
			g.changed = append(g.changed, v.setting)
		}
		return g.prefix + v.name
	case "$T":
		return v.typ
	case "$L":
		return g.literal(v.typ)
	case "$E":
		return g.expression(v.typ, depth)
	case "$S":
		return g.expression("string", depth)
	case "$I":
		return g.expression("int", depth)
	case "$B":
		return g.expression("bool", depth)
	case "$s":
		return g.variable("string")
	case "$i":
		return g.variable("int")
	case "$C":
		return g.condition(depth)
	case "$BODY":
		return g.body(v, depth+1)
	case "$OPTIONS":
		text := "\n"
		for _, v := range variables() {
			text += fmt.Sprintf(v.option, g.prefix+v.name) + ",\n"
		}
		return text
	}
	return hole // the parser will point at it
}

func (g *generator) percent(chance int) bool { return g.random.IntN(100) < chance }

func pick[T string | variable | construct](g *generator, choices []T) T {
	return choices[g.random.IntN(len(choices))]
}
