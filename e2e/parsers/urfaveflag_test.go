package parsers

import (
	"fmt"
	"strings"
)

// addFlag gives an option's flag to one command or two, and says how the last command reads it.
func (p *urfaveProgram) addFlag(o *option) {
	r, last := p.r, len(p.chain)-1
	depth := pick(r, last, last, r.IntN(last+1))
	owner, kind := p.chain[depth], p.flagKind(o)
	fields := p.flagFields(o, kind)
	hasDestination := r.chance(45)
	if hasDestination {
		fields = append(fields, "Destination: &cfg."+o.ident)
	}
	flag := p.flagValue(o, kind, fields, owner)

	switch {
	case r.chance(6) && o.field != "LeaderElection": // advice does not allow for a variable that takes a flag away
		owner.conditional = append(owner.conditional, flag)
		p.words.variables = append(p.words.variables, &option{kind: stringKind, variable: "PLAIN"})
	case depth < last && !owner.usesAltsrc && r.chance(15):
		owner.flags, p.chain[last].flags = append(owner.flags, flag), append(p.chain[last].flags, flag)
	default:
		owner.flags = append(owner.flags, flag)
	}

	o.value = p.getter(o, kind, depth < last)
	if hasDestination && r.chance(80) {
		o.value = "cfg." + o.ident
	}
	switch other := o.kind.literal(o.kind.goodValue(r)); r.IntN(40) {
	case 0:
		p.setUp.line("cfg.%s = %s", o.ident, other)
	case 1:
		pick(r, p.chain...).before.line("cfg.%s = %s", o.ident, other)
	case 2:
		owner.before.line("_ = c.Set(%q, %q)", o.name, o.kind.goodValue(r))
	case 3:
		pick(r, &p.setUp, &p.chain[0].before).line("os.Setenv(%q, %q)", "OLD_"+strings.ToUpper(o.ident), o.kind.goodValue(r))
	case 4, 5:
		isSet := fmt.Sprintf("c.%sIsSet(%q)", map[bool]string{true: "Global"}[p.major == 1 && r.chance(40)], o.name)
		o.value = fmt.Sprintf("func() %s { if %s { return %s }; return %s }()", o.kind.goType(), isSet, o.value, other)
	}
}

func (p *urfaveProgram) flagKind(o *option) string {
	switch {
	case o.kind == boolKind && p.major == 1 && o.fallback == "true":
		return "BoolT"
	case o.kind == boolKind && p.major == 3 && p.r.chance(30):
		p.words.extras = append(p.words.extras, []string{"--no-" + o.name})
		return "BoolWithInverse"
	}
	return string(o.kind)
}

func (p *urfaveProgram) flagFields(o *option, kind string) []string {
	r := p.r
	fields := []string{fmt.Sprintf("Name: %q", o.name)}
	switch {
	case o.short != "" && p.major == 1:
		fields[0] = fmt.Sprintf("Name: %q", o.name+", "+o.short)
	case o.short != "":
		fields = append(fields, fmt.Sprintf("Aliases: []string{%q}", o.short))
	}
	if p.major > 1 || o.kind != boolKind {
		fields = append(fields, "Value: "+o.literal())
	}
	if r.chance(55) {
		fields = append(fields, p.sources(o))
	}
	if r.chance(5) {
		fields = append(fields, "Required: true")
	}
	if p.major == 3 && r.chance(25) {
		fields = append(fields, "Local: true")
	}
	if p.major == 3 && r.chance(3) {
		fields = append(fields, "OnlyOnce: true")
	}
	if p.major == 3 && kind == "String" && r.chance(5) {
		fields = append(fields, "Config: cli.StringConfig{TrimSpace: true}")
	}
	if p.major > 1 && r.chance(5) {
		other := o.kind.literal(o.kind.goodValue(r))
		fields = append(fields, fmt.Sprintf("Action: func(%s, v %s) error { cfg.%s = %s; return nil }", p.parameters(), o.kind.goType(), o.ident, pick(r, "v", other)))
	}
	return fields
}

func (p *urfaveProgram) sources(o *option) string {
	names := []string{o.variable}
	if p.r.chance(35) {
		names = append(names, "OLD_"+strings.ToUpper(o.ident))
		p.words.variables = append(p.words.variables, &option{kind: o.kind, variable: names[1]})
	}
	list := `"` + strings.Join(names, `", "`) + `"`
	switch {
	case p.major == 1:
		return fmt.Sprintf("EnvVar: %q", strings.Join(names, pick(p.r, ",", ", ")))
	case p.major == 2:
		return "EnvVars: []string{" + list + "}"
	case p.r.chance(75):
		return "Sources: cli.EnvVars(" + list + ")"
	}
	// The program is run in the folder of its module.
	more := ""
	if o.kind == stringKind && p.r.chance(40) {
		more = `, cli.File("go.mod")`
	}
	return `Sources: cli.NewValueSourceChain(cli.EnvVar("` + strings.Join(names, `"), cli.EnvVar("`) + `")` + more + ")"
}

// flagValue returns an expression for the flag, which may have been put together in steps.
func (p *urfaveProgram) flagValue(o *option, kind string, fields []string, owner *urfaveCommand) string {
	r, name := p.r, "flag"+o.ident
	address := "&"
	if p.major == 1 {
		address = ""
	}
	literal := func(fields []string) string {
		return fmt.Sprintf("%scli.%sFlag{%s}", address, kind, strings.Join(fields, ", "))
	}
	flag := name
	switch kept := r.IntN(len(fields)); r.IntN(10) {
	case 0:
		p.setUp.line("%s := %s", name, literal(fields[:kept]))
		for _, field := range fields[kept:] {
			p.setUp.line("%s.%s", name, strings.Replace(field, ":", " =", 1))
		}
	case 1:
		p.decls.line("var %s = %s", name, literal(fields))
	case 2:
		p.decls.line("func new%s() %scli.%sFlag { return %s }", o.ident, strings.ReplaceAll(address, "&", "*"), kind, literal(fields))
		flag = "new" + o.ident + "()"
	case 3:
		p.setUp.line("%s := %s", name, literal(fields))
	default:
		flag = literal(fields)
	}
	if p.major < 3 && r.chance(4) {
		owner.usesAltsrc = true
		return fmt.Sprintf("altsrc.New%sFlag(%s)", kind, flag)
	}
	return flag
}

// getter returns a call that reads the flag. In version 1, it sometimes looks in the wrong place.
func (p *urfaveProgram) getter(o *option, kind string, isAbove bool) string {
	method, name := strings.TrimSuffix(kind, "WithInverse"), o.name
	if o.short != "" && p.r.chance(10) {
		name = o.short
	}
	if p.major == 1 && isAbove != p.r.chance(10) {
		method = "Global" + method
	}
	receiver := "c"
	if p.major == 3 && p.r.chance(5) {
		receiver = "c.Root()"
	}
	return fmt.Sprintf("%s.%s(%q)", receiver, method, name)
}
