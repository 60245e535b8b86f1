package cmdline

import (
	"go/token"
	"regexp"
	"strings"

	"github.com/lelint/lelint/internal/interp"
	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/models"
	"github.com/lelint/lelint/internal/symbolic"
)

// A clause is a flag or an argument of kingpin, as a chain such as Flag(…).Default("false").Bool() builds it.
type clause struct {
	object *interp.Object
	// app is nil if it is not known.
	app *application
	// flag is nil for an argument, and for one of kingpin's own flags.
	flag      *Flag
	isBuiltIn bool

	// These point to what may differ from path to path. The first two hold nil until they are set.
	fallback, variable, noVariable, isTyped *interp.Pointer
	variablePos                             token.Pos
	// early is the fallback that it got with its type. isCurrent reports whether that still holds for a variable that holds some value.
	early     interp.Value
	isCurrent func(held interp.Value) bool
	// setByUser is what IsSetByUser was given, or nil.
	setByUser interp.Value

	// The rest describes an argument. address is that of its variable.
	address                       interp.Value
	isRequired, isList, isChecked bool
}

func (k *kingpin) newClause(app *application, typ string, pos token.Pos) *clause {
	m := k.m
	c := &clause{
		object: kingpinObject(typ, pos), app: app, isTyped: interp.Global(interp.Bool(false)), variablePos: pos,
		fallback: m.PointerTo(interp.Zero{}), variable: m.PointerTo(interp.Zero{}), noVariable: m.PointerTo(interp.Bool(false)),
	}
	k.clauses[c.object] = c
	k.onEscape[c.object] = func(how *interp.Escape) {
		if k.mayDefineFlags(how) {
			k.MayHaveDefined(how)
			m.Store(c.fallback, &interp.Unknown{Pos: how.Pos}, how.Pos)
			m.Store(c.variable, &interp.Unknown{Pos: how.Pos}, how.Pos)
		}
	}
	return c
}

func (k *kingpin) builtInClause(app *application, pos token.Pos) *interp.Object {
	c := k.newClause(app, "FlagClause", pos)
	c.isBuiltIn = true
	return c.object
}

// newFlag starts a flag of a command, which is nil if it is not known.
func (k *kingpin) newFlag(owner *kingpinCommand, call *models.Call) interp.Value {
	data := symbolic.Flag{Library: knowledge.Kingpin, Arity: symbolic.UnknownArity}
	data.Name, _ = interp.Text(call.Arg(0))
	data.Usage, _ = interp.Text(call.Arg(1))
	c := k.newClause(nil, "FlagClause", call.Pos)
	if owner == nil {
		c.flag = k.define(data, nil, call.Pos)
	} else {
		c.app, c.flag, owner.options = owner.app, k.define(data, owner.set, call.Pos), append(owner.options, c)
	}
	return c.object
}

func (k *kingpin) newArg(owner *kingpinCommand, call *models.Call) interp.Value {
	c := k.newClause(owner.app, "ArgClause", call.Pos)
	owner.operands, owner.app.configured = append(owner.operands, c), append(owner.app.configured, k.m.Path())
	return c.object
}

// link models one call in the chain of a clause.
func (k *kingpin) link(c *clause, self interp.Value, call *models.Call) interp.Value {
	m := k.m
	switch method := call.Symbol.Short(); method {
	case "Default":
		m.Store(c.fallback, defaultOf(call), call.Pos)
	case "Envar", "OverrideDefaultFromEnvar":
		m.Store(c.variable, call.Arg(0), call.Pos)
		m.Store(c.noVariable, interp.Bool(false), call.Pos)
		c.variablePos, c.isChecked = call.Pos, true
	case "NoEnvar":
		m.Store(c.variable, interp.Zero{}, call.Pos)
		m.Store(c.noVariable, interp.Bool(true), call.Pos)
	case "Required", "Short":
		k.constrain(c, method, call)
	case "Hidden":
		if c.flag != nil {
			c.flag.Deprecated = true
		}
	case "IsSetByUser":
		c.setByUser = call.Arg(0)
		m.Store(c.setByUser, call.Nothing(), call.Pos)
	case "Action", "PreAction":
		if c.app == nil {
			m.EscapeArguments(call.Call, models.EscapeTo(call.Symbol, call))
		} else {
			c.app.callbacks = append(c.app.callbacks, call.Arg(0))
		}
	case "PlaceHolder", "Help", "HintOptions", "HintAction":
		m.EscapeArguments(call.Call, models.EscapeTo(call.Symbol, call))
	case "Model", "HasEnvarValue", "GetEnvarValue", "GetSplitEnvarValue":
		return call.Nothing()
	default:
		return k.finish(c, method, call)
	}
	return self
}

// defaultOf returns the text that a call of Default gives, or nil if it gives none.
func defaultOf(call *models.Call) interp.Value {
	switch {
	case call.Spread || len(call.Args) > 1:
		return call.Nothing()
	case len(call.Args) == 0:
		return interp.Zero{}
	case interp.NeverSet(call.Arg(0)):
		return interp.String("", call.Pos)
	}
	return call.Arg(0)
}

// constrain models the calls on a clause that change how arguments are read.
func (k *kingpin) constrain(c *clause, method string, call *models.Call) {
	if c.app != nil && (c.flag == nil || !c.flag.Path.Implies(k.m.Path())) {
		c.app.configured = append(c.app.configured, k.m.Path())
	}
	switch letter, known := interp.Constant(call.Arg(0)); {
	case method == "Required" && c.flag != nil:
		c.flag.Required = true
	case method == "Required":
		c.isRequired = true
	case !known:
		k.Opaque = true
	case c.isBuiltIn:
		c.app.builtIn = append(c.app.builtIn, "-"+string(rune(letter.Int)))
	case c.flag != nil && letter.Int != 0:
		c.flag.Short = string(rune(letter.Int))
	}
}

// finish models the call that gives a clause its type and its variable.
func (k *kingpin) finish(c *clause, method string, call *models.Call) interp.Value {
	m := k.m
	typeName, bound := strings.CutSuffix(method, "Var")
	isCustom := method == "SetValue" || method == "SetText"
	address := call.Arg(0)
	if !bound && !isCustom {
		address = m.PointerTo(interp.Zero{})
	}
	switch flag := c.flag; {
	case isCustom && flag == nil:
		m.EscapeArguments(call.Call, &interp.Escape{Own: true, Pos: call.Pos})
		c.isList, c.isChecked = true, true
	case flag == nil:
		c.address, c.isChecked = address, c.isChecked || typeName != "String" && typeName != "Strings"
		c.isList = strings.HasSuffix(typeName, "List") || strings.HasSuffix(typeName, "s") && !strings.HasSuffix(typeName, "Bytes") ||
			typeName == "StringMap" || typeName == "Counter"
		m.Store(address, call.Nothing(), call.Pos)
	case flag.address != nil: // it is given a type twice, mostly on two paths
		m.Escape(flag.address, &interp.Escape{Own: true, Pos: call.Pos})
		m.Escape(m.Boxed(address, call.ArgType(0)), &interp.Escape{Own: true, Pos: call.Pos})
		flag.Type, flag.Arity, flag.Decoder, flag.Choices = knowledge.OtherFlag, symbolic.UnknownArity, symbolic.Operator{}, nil
	case isCustom:
		if flag.Arity = symbolic.ArityOfType; method == "SetValue" {
			k.askIsBoolFlag(flag, address, call.ArgType(0), call.Pos)
		}
		k.bindCustom(flag, address, call.ArgType(0), call.Pos)
	default:
		k.setType(c, typeName, bound, call)
		k.bindEarly(c, address)
	}
	m.Store(c.isTyped, interp.Bool(true), call.Pos)
	if flag := c.flag; flag != nil {
		if _, isSwitch := flag.Bare(); isSwitch || flag.Arity == symbolic.UnknownArity {
			flag.Negations = []string{"no-" + flag.Name}
		}
	}
	if bound || isCustom {
		return call.Nothing()
	}
	return address
}

func (k *kingpin) setType(c *clause, typeName string, bound bool, call *models.Call) {
	flag := c.flag
	flag.Arity, flag.Type = symbolic.ArityOfType, knowledge.FlagTypeNamed(typeName)
	integers := map[string]symbolic.Type{
		"Int8": symbolic.Int8Type, "Int16": symbolic.Int16Type, "Int32": symbolic.Int32Type, "Int64": symbolic.Int64Type, "Uint": symbolic.Uint64Type,
		"Uint8": symbolic.Uint8Type, "Uint16": symbolic.Uint16Type, "Uint32": symbolic.Uint32Type, "Uint64": symbolic.Uint64Type,
	}
	switch typ, isInteger := integers[typeName]; {
	case isInteger:
		flag.Type, flag.Decoder = knowledge.IntFlag, symbolic.Operator{Name: symbolic.DecodeLiteral, Type: typ}
	case typeName == "Int":
		flag.Decoder = symbolic.Operator{Name: symbolic.DecodeTruncated, Type: symbolic.Int64Type}
	case typeName == "Bool":
		flag.Decoder = symbolic.Operator{Name: symbolic.DecodeLiteral, Type: symbolic.BoolType}
	case typeName == "String":
		flag.Decoder = symbolic.Operator{Name: symbolic.DecodeLiteral, Type: symbolic.StringType}
	case typeName == "Duration" && (c.app == nil || !c.app.isOld):
		flag.Decoder = symbolic.Operator{Name: symbolic.DecodeDays, Type: symbolic.DurationType}
	case typeName == "Duration":
		flag.Decoder = symbolic.Operator{Name: symbolic.DecodeLiteral, Type: symbolic.DurationType}
	case typeName == "Counter":
		flag.Arity, flag.Implied = symbolic.Switch, "true"
	case typeName == "Enum":
		choices := call.Args
		if bound {
			choices = choices[min(1, len(choices)):]
		}
		var known bool
		if flag.Choices, known = k.texts(k.m.NewSlice(choices...)); !known || call.Spread {
			flag.Choices = nil
		}
	}
}

// bindEarly binds a flag where it is defined, which is all there is to go by if no Parse comes into view.
func (k *kingpin) bindEarly(c *clause, address interp.Value) {
	flag := c.flag
	if target := k.m.Target(address); target != nil {
		flag.before = k.plain(k.unparsedValue(target), flag.At)
	} else {
		flag.before = k.plain(k.m.Load(address, flag.At), flag.At)
	}
	c.early = k.fallbackOf(c, flag.before, models.Reading{Pos: c.variablePos, Stack: k.m.Stack()})
	k.bind(flag, address, c.early)
	name, _ := interp.Text(k.variableOf(c))
	sources, variableChanged := k.sourcesOf(c, flag.before), k.env.Watch(name)
	c.isCurrent = func(held interp.Value) bool {
		return k.sourcesOf(c, held) == sources && !c.app.isHandedOn && !variableChanged()
	}
}

// sourcesOf returns all that a flag's fallback is made of, but for the environment.
func (k *kingpin) sourcesOf(c *clause, held interp.Value) [5]interp.Value {
	sources := [5]interp.Value{held, k.m.Peek(c.fallback), k.m.Peek(c.variable), k.m.Peek(c.noVariable)}
	if c.app != nil {
		sources[4] = k.m.Peek(c.app.defaultEnvars)
	}
	return sources
}

// variableOf returns the name of a flag's variable, or nil where it has none.
func (k *kingpin) variableOf(c *clause) interp.Value {
	m, pos := k.m, c.flag.At
	var madeUp interp.Value = interp.Zero{}
	if c.app != nil {
		madeUp = m.Choose(m.And(m.Load(c.app.defaultEnvars, pos), m.Not(m.Load(c.noVariable, pos))), k.madeUpVariable(c), madeUp)
	}
	return m.Each(m.Load(c.variable, pos), func(name interp.Value) interp.Value {
		if text, known := interp.Text(name); known && text == "" || interp.NeverSet(name) {
			return madeUp
		}
		return name
	})
}

func (k *kingpin) madeUpVariable(c *clause) interp.Value {
	prefix, known := interp.Text(k.m.Field(c.app.top.set.object, "Name").Value)
	switch {
	case !known || c.flag.Name == "":
		return &interp.Unknown{Pos: c.flag.At}
	case prefix == "":
		return interp.Zero{}
	}
	name := regexp.MustCompile(`\W+`).ReplaceAllString(prefix+"_"+c.flag.Name, "_")
	return interp.String(strings.ToUpper(name), c.flag.At)
}

// fallbackOf returns what a flag that is not given gets: its variable unless that is empty, its default, or what it held.
func (k *kingpin) fallbackOf(c *clause, held interp.Value, how models.Reading) interp.Value {
	m := k.m
	fallback := m.Each(m.Load(c.fallback, how.Pos), func(text interp.Value) interp.Value {
		switch {
		case !interp.NeverSet(text):
			return text
		case interp.NeverSet(held) || c.flag.Required:
			return &interp.Const{Pos: c.flag.At}
		}
		return held
	})
	fallback = m.Each(k.variableOf(c), func(name interp.Value) interp.Value {
		if interp.NeverSet(name) {
			return fallback
		}
		value, _ := k.env.Find(name, fallback, how)
		if _, known := interp.Text(name); !known {
			return value
		}
		return m.Defer(symbolic.NonEmpty, value, fallback)
	})
	if c.app != nil && c.app.isHandedOn {
		return &interp.Unknown{Pos: c.flag.At, Prior: fallback}
	}
	return fallback
}

// refusalOf returns the condition that a flag is not given, and that what it gets instead will not do.
func (k *kingpin) refusalOf(c *clause) interp.Value {
	m, flag := k.m, c.flag
	empty := interp.String("", flag.At)
	text := m.Each(k.variableOf(c), func(name interp.Value) interp.Value {
		if interp.NeverSet(name) {
			return empty
		}
		value, _ := k.env.Find(name, empty, models.Reading{Pos: c.variablePos, Unlisted: true})
		return value
	})
	withoutVariable := m.Each(m.Load(c.fallback, flag.At), func(fallback interp.Value) interp.Value {
		if interp.NeverSet(fallback) || flag.Type == knowledge.OtherFlag {
			return interp.Bool(flag.Required)
		}
		return k.refuses(flag, fallback)
	})
	isRefused := m.Choose(m.Equal(text, empty), withoutVariable, k.refuses(flag, text))
	return m.And(m.Load(c.isTyped, flag.At), m.And(m.Not(k.given(flag, flag.At)), isRefused))
}
