package cmdline

import (
	"go/token"
	"regexp"
	"slices"
	"strings"

	"github.com/lelint/lelint/internal/interp"
	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/models"
)

// kongOptions say what the options of kong.New have done.
type kongOptions struct {
	// vars are the maps of values for ${name}, in order.
	vars []interp.Value
	// envPrefix is that of DefaultEnvars, or nil.
	envPrefix interp.Value

	lacksHelp bool
	// checks is set if own code may refuse any command line.
	checks bool
	// hasResolvers is set if a flag that is not given may come from a file, or from anywhere else. That beats its variable.
	hasResolvers bool
	// isOpen is set if there are flags or commands that are not in view.
	isOpen bool
	// isVague is set if it is not known how arguments are read, and isAltered if not even what a given flag becomes.
	isVague, isAltered bool
	// hasMappers is set if the program gives meanings to the tag "type".
	hasMappers bool
}

// option models the functions that return an Option whose effect is known.
func (k *kong) option(call *models.Call) interp.Value {
	switch call.Symbol.Name {
	case "Bind", "BindTo", "DefaultEnvars":
	case "Name", "Description", "UsageOnError", "ShortUsageOnError", "ConfigureHelp", "Help", "ShortHelp", "HelpFormatter",
		"ValueFormatter", "Writers", "AutoGroup", "ExplicitGroups", "ClearResolvers", "BindFor", "BindToProvider", "BindSingletonProvider",
		"Configuration", "Resolvers", "NoDefaultHelp", "Exit", "WithHyphenPrefixedParameters", "NamedMapper", "Embed", "DynamicCommand",
		"WithBeforeReset", "WithBeforeResolve", "WithBeforeApply", "WithAfterApply":
		k.m.EscapeArguments(call.Call, models.EscapeTo(call.Symbol, call))
	default:
		return nil
	}
	object := kongObject("Option", call.Pos)
	k.options[object] = call
	return object
}

func (p *kongParser) readOptions(call *models.Call) {
	m := p.m
	for i := 1; i < len(call.Args); i++ {
		options, exact := []interp.Value{m.Boxed(call.Args[i], call.ArgType(i))}, true
		if call.Spread && i == len(call.Args)-1 {
			var inView bool
			if options, exact, inView = m.Elements(call.Args[i]); !inView {
				options = []interp.Value{call.Args[i]}
			}
		}
		for _, option := range options {
			alternatives := interp.Alternatives(option)
			for _, alternative := range alternatives {
				p.readOption(alternative, exact && len(alternatives) == 1, call.Pos)
			}
		}
	}
}

// readOption takes in one option. isSure is unset if it is there on some paths only.
func (p *kongParser) readOption(option interp.Value, isSure bool, pos token.Pos) {
	m := p.m
	if box, ok := option.(*interp.Box); ok {
		switch interp.TypeSymbol(box.Type) {
		case interp.Symbol{Pkg: knowledge.Kong, Name: "Groups"}:
			return
		case interp.Symbol{Pkg: knowledge.Kong, Name: "Vars"}:
			p.vars = append(p.vars, p.perhaps(isSure, box.Value, pos))
			return
		}
	}
	call := p.options[p.objectOf(option)]
	if call == nil {
		m.Escape(option, &interp.Escape{Own: true, Pos: pos})
		p.isAltered, p.isVague, p.isOpen, p.Opaque = true, true, true, true
		if fn := interp.SkippedFor(option); fn != nil {
			p.Skipped = append(p.Skipped, fn)
		}
		return
	}
	switch call.Symbol.Name {
	case "Bind":
		p.bindValues(call)
	case "BindTo":
		p.bindTo(call)
	case "DefaultEnvars":
		if p.envPrefix == nil && isSure {
			p.envPrefix = call.Arg(0)
		} else if p.envPrefix == nil {
			p.envPrefix = call.Nothing()
		}
	case "Configuration", "Resolvers", "WithBeforeReset", "WithBeforeResolve":
		p.hasResolvers = true
	case "WithBeforeApply", "WithAfterApply":
		p.checks = true
	case "NoDefaultHelp":
		p.lacksHelp, p.isVague = true, p.isVague || !isSure
	case "Exit", "WithHyphenPrefixedParameters":
		p.isVague = true
	case "NamedMapper":
		p.hasMappers = true
	case "Embed", "DynamicCommand":
		p.isOpen, p.Opaque, p.checks = true, true, true
	}
}

// perhaps returns v if it is sure to be there, and otherwise v or nothing.
func (p *kongParser) perhaps(isSure bool, v interp.Value, pos token.Pos) interp.Value {
	if isSure {
		return v
	}
	return p.m.Choose(&interp.Unknown{Pos: pos}, v, interp.Zero{})
}

// interpolate fills in the ${name} and ${name=default} of a tag's value. set holds the name=value of the tags "set" around it.
func (p *kongParser) interpolate(text string, set []string, pos token.Pos) interp.Value {
	if !strings.Contains(text, "$") {
		return interp.String(text, pos)
	}
	reference := regexp.MustCompile(`\$\$|\$\{([[:alpha:]_]\w*)(=[^}]*)?\}`)
	valueOf := func(match string) interp.Value {
		parts := reference.FindStringSubmatch(match)
		if parts[1] == "" {
			return interp.String("$", pos)
		}
		return p.m.Each(p.lookUpVar(parts[1], parts[2], set, pos), func(v interp.Value) interp.Value {
			if inner, known := interp.Text(v); known && strings.Contains(inner, "$") { // newer releases fill that in too
				return &interp.Unknown{Pos: pos}
			}
			return v
		})
	}
	if reference.FindString(text) == text {
		return valueOf(text)
	}
	text = reference.ReplaceAllStringFunc(text, func(match string) string { return models.NamePart(valueOf(match)) })
	if strings.Contains(text, models.UnknownPart) {
		return &interp.Unknown{Pos: pos}
	}
	return interp.String(text, pos)
}

// lookUpVar returns the value for a name. fallback is "" or starts with "=".
func (p *kongParser) lookUpVar(name, fallback string, set []string, pos token.Pos) interp.Value {
	for _, assignment := range slices.Backward(set) {
		if value, found := strings.CutPrefix(assignment, name+"="); found {
			return interp.String(value, pos)
		}
	}
	var value interp.Value = &interp.Unknown{Pos: pos}
	if fallback == "=" && p.release.Before("v1.17.0") { // older releases leave ${name=} as it is
		return value
	}
	if fallback != "" {
		value = interp.String(fallback[1:], pos)
	}
	for _, vars := range p.vars {
		own, isPresent := p.m.LookUp(vars, interp.String(name, pos), pos)
		value = p.m.Choose(isPresent, own, value)
	}
	return value
}
