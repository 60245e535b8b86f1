package cmdline

import (
	"cmp"
	"go/token"
	"slices"

	"github.com/lelint/lelint/internal/interp"
	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/models"
	"github.com/lelint/lelint/internal/symbolic"
	"github.com/lelint/lelint/internal/trace"
)

// An ffFilling is the work of one Parse after the arguments.
type ffFilling struct {
	*ff
	ffSources
	pos token.Pos
	// hasFile is the condition that a file is read.
	hasFile interp.Value
	// sharers holds the flags that are bound to each variable.
	sharers map[interp.Address][]*Flag
}

// fill gives the flags of a set, which may be nil, their values from the sources. It returns the condition that this fails.
func (f *ff) fill(set *flagSet, sources ffSources, pos token.Pos) interp.Value {
	m, flags := f.m, f.reachedBy(set)
	if !sources.fills() {
		return interp.Bool(false)
	}
	if set == nil || sources.unknown {
		for _, flag := range flags {
			f.replaceDefault(flag, func(held interp.Value) interp.Value { return fromFile(held, pos) }, pos)
		}
		return &interp.Unknown{Pos: pos}
	}
	g := &ffFilling{ff: f, ffSources: sources, pos: pos, hasFile: interp.Bool(false), sharers: map[interp.Address][]*Flag{}}
	for _, flag := range f.Flags {
		if flag.target != nil && !flag.Path.IsSuperseded() {
			g.sharers[flag.target.Address()] = append(g.sharers[flag.target.Address()], flag)
		}
	}
	if sources.parser != nil {
		g.hasFile = g.namesFile(set)
	}
	if sources.major < 4 || f.adapters[set] {
		slices.SortStableFunc(flags, func(a, b *Flag) int { return cmp.Compare(a.Name, b.Name) })
	}
	refused := m.And(g.hasFile, &interp.Unknown{Pos: pos})
	for _, flag := range flags {
		if !flag.Path.IsSuperseded() {
			g.fillFlag(flag, set.surelyHas(flag, m.Path()))
			refused = m.Or(refused, g.refuses(flag))
		}
	}
	return refused
}

func (s *flagSet) surelyHas(flag *Flag, path *trace.Guard) bool {
	return slices.ContainsFunc(s.members, func(m member) bool { return m.flag == flag && m.isSure(path) })
}

// fromFile returns a value that may be v, or come from a source that is not read.
func fromFile(v interp.Value, pos token.Pos) interp.Value {
	return &interp.Unknown{Kind: symbolic.FromConfig, Pos: pos, Prior: v}
}

// replaceDefault changes what a flag's variable holds where the flag is not given.
func (l *Line) replaceDefault(flag *Flag, replace func(interp.Value) interp.Value, pos token.Pos) {
	if flag.target == nil {
		if flag.address != nil {
			l.m.Store(flag.address, fromFile(l.m.Load(flag.address, pos), pos), token.NoPos)
		}
		return
	}
	l.m.Store(flag.target, l.m.Each(l.m.Peek(flag.target), func(held interp.Value) interp.Value {
		if owner, input := l.link(held, flag.target); owner == flag && flag.Shares == 0 {
			return flag.intern(interp.Input{Fallback: replace(input.Fallback), Unparsed: input.Unparsed})
		}
		return replace(held)
	}), token.NoPos)
}

// namesFile returns the condition that the options name a file. A variable may give the flag that does.
func (g *ffFilling) namesFile(set *flagSet) interp.Value {
	m, empty := g.m, interp.String("", g.pos)
	isNamed := func(name interp.Value) interp.Value { return m.Not(m.Equal(name, empty)) }
	byFlag := func(flag *Flag) interp.Value {
		if flag.Type != knowledge.StringFlag {
			return &interp.Unknown{Pos: g.pos}
		}
		return m.Or(isNamed(g.value(flag, g.pos)), m.And(m.Not(g.given(flag, g.pos)), isNamed(g.text(flag.Name, flag))))
	}
	var named interp.Value = interp.Bool(false)
	if g.file != nil {
		named = isNamed(g.file)
	} else if g.via != nil {
		named = isNamed(m.Load(g.via, g.pos))
		if target := m.Target(g.via); target != nil {
			for _, flag := range g.sharers[target.Address()] {
				named = m.Or(named, byFlag(flag))
			}
		}
	}
	if g.fileFlag != nil {
		name, known := interp.Text(g.fileFlag)
		if flag := lastNamed(g.reachedBy(set), name); flag != nil {
			flag.Observed, named = true, m.Or(named, byFlag(flag))
		} else if !known || set.isOpen || g.Opaque {
			named = m.Or(named, &interp.Unknown{Pos: g.pos})
		}
	}
	return named
}

// text returns what the variable for one name of a flag holds.
func (g *ffFilling) text(name string, flag *Flag) interp.Value {
	text, _ := g.lookUpVariable(name, flag)
	return text
}

func (g *ffFilling) lookUpVariable(name string, flag *Flag) (text, isSet interp.Value) {
	empty := interp.String("", g.pos)
	if !g.readsVariables {
		return empty, interp.Bool(false)
	}
	return g.env.Find(interp.String(g.variable(name), flag.At), empty, models.Reading{Pos: flag.At, Unlisted: true})
}

func (g *ffFilling) hasText(flag *Flag) interp.Value {
	return g.m.Not(g.m.Equal(g.text(flag.Name, flag), interp.String("", g.pos)))
}

// isUnclear returns the condition that a flag's variables are used in a way that is not modelled, or on which releases differ.
func (g *ffFilling) isUnclear(flag *Flag) interp.Value {
	m := g.m
	var unclear interp.Value = interp.Bool(false)
	text, isSet := g.lookUpVariable(flag.Name, flag)
	has := func(part string) interp.Value {
		return m.Compute(symbolic.Operator{Name: "strings.Contains"}, g.pos, text, interp.String(part, g.pos))
	}
	if g.separator != "" {
		unclear = has(g.separator)
	}
	switch g.major {
	case 1: // early releases trim the text
		unclear = m.Or(unclear, has(" "))
	case 4: // later ones take an empty variable for a value, and have none for a letter
		unclear = m.Or(unclear, m.And(isSet, m.Not(g.hasText(flag))))
		if flag.Short != "" && !g.isStandard(flag) {
			_, hasLetter := g.lookUpVariable(flag.Short, flag)
			unclear = m.Or(unclear, hasLetter)
		}
	}
	return unclear
}

func (g *ffFilling) isStandard(flag *Flag) bool { return flag.Library != knowledge.FF4 }

// overlay returns what a flag that is not given gets in place of held.
func (g *ffFilling) overlay(flag *Flag, held interp.Value) interp.Value {
	m := g.m
	withFile := func(v interp.Value) interp.Value { return m.Choose(g.hasFile, fromFile(v, g.pos), v) }
	if !g.readsVariables {
		return withFile(held)
	}
	reading := models.Reading{Pos: flag.At, Stack: flag.Stack, Declared: models.Declare(scalarTypeOf(flag), held)}
	if g.major >= 3 { // before that, the file comes first
		held = withFile(held)
	}
	text, _ := g.env.Find(interp.String(g.variable(flag.Name), flag.At), held, reading)
	value := m.Defer(symbolic.NonEmpty, text, held)
	if g.major < 3 {
		return withFile(value)
	}
	return value
}

// fillFlag fills one flag. isSure is unset if the set may lack it.
func (g *ffFilling) fillFlag(flag *Flag, isSure bool) {
	m := g.m
	earlier, isRefilled := g.variables[flag]
	g.variables[flag] = g.variable(flag.Name)
	if flag.target == nil {
		g.overlay(flag, interp.Zero{}) // which lists the variable
		g.replaceDefault(flag, nil, g.pos)
		return
	}
	applies, unclear := m.Or(g.hasFile, g.hasText(flag)), g.isUnclear(flag)
	// A flag that the program or an earlier Parse has set counts as given.
	if !isSure || flag.Observed && !g.isFileFlag(flag) || isRefilled && earlier != g.variables[flag] {
		unclear = m.Or(unclear, applies)
	}
	sharers := g.sharers[flag.target.Address()]
	if len(sharers) > 1 {
		unclear = m.Or(unclear, g.hasFile)
	}
	// The variable of one flag overwrites what another has put in the same place.
	for _, other := range sharers {
		if other != flag {
			unclear = m.Or(unclear, m.And(applies, g.given(other, g.pos)))
		}
	}
	decoded := func(held interp.Value) interp.Value {
		return unless(m, models.Decoded(m, g.overlay(flag, held), scalarTypeOf(flag), flag.At), unclear)
	}
	if owner, _ := g.link(m.Peek(flag.target), flag.target); owner == flag && len(sharers) == 1 {
		g.replaceDefault(flag, decoded, g.pos)
		return
	}
	held := m.Peek(flag.target)
	if !flag.IsParsed() {
		m.Store(flag.target, fromFile(held, g.pos), token.NoPos)
		return
	}
	m.Store(flag.target, m.Choose(g.given(flag, g.pos), held, decoded(held)), token.NoPos)
}

func (g *ffFilling) isFileFlag(flag *Flag) bool {
	if g.fileFlag == nil {
		return false
	}
	name, _ := interp.Text(g.fileFlag)
	return name == flag.Name
}

// refuses returns the condition that a flag's variable is used, and is no value for it.
func (g *ffFilling) refuses(flag *Flag) interp.Value {
	m := g.m
	if !g.readsVariables || flag.Type == knowledge.StringFlag {
		return interp.Bool(false)
	}
	maybe := &interp.Unknown{Pos: g.pos}
	bad := m.And(g.hasText(flag), refusesText(m, flag, g.text(flag.Name, flag)))
	isUsed := m.Not(g.given(flag, g.pos))
	if g.takers[flag] > 1 { // it may be given only after this command's variables have been read
		isUsed = m.Or(isUsed, maybe)
	}
	return m.And(isUsed, m.Choose(g.isUnclear(flag), maybe, bad))
}

// scalarTypeOf returns the type that a flag's text is parsed as.
func scalarTypeOf(flag *Flag) symbolic.Type {
	switch flag.Type {
	case knowledge.BoolFlag:
		return symbolic.BoolType
	case knowledge.StringFlag:
		return symbolic.StringType
	case knowledge.IntFlag:
		return symbolic.Int64Type
	case knowledge.DurationFlag:
		return symbolic.DurationType
	}
	return symbolic.NoType
}

// refusesText returns the condition that some text is no value for a flag.
func refusesText(m *interp.Machine, flag *Flag, text interp.Value) interp.Value {
	switch flag.Type {
	case knowledge.OtherFlag:
		return &interp.Unknown{Pos: flag.At}
	case knowledge.IntFlag: // whose size and sign are not known
		return m.Or(models.Refuses(m, symbolic.Decode, text, symbolic.Int32Type), models.Refuses(m, symbolic.Decode, text, symbolic.Uint32Type))
	}
	return models.Refuses(m, symbolic.Decode, text, scalarTypeOf(flag))
}

// unless returns v, but not known where a condition holds.
func unless(m *interp.Machine, v, cond interp.Value) interp.Value {
	if holds, known := interp.Constant(cond); known && !holds.True() {
		return v
	}
	return m.Defer(symbolic.Unless, v, cond)
}
