package cmdline

import (
	"go/token"
	"slices"
	"strings"

	"github.com/lelint/lelint/internal/interp"
	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/models"
	"github.com/lelint/lelint/internal/symbolic"
)

// commandOf returns the command that a Context, or a Command of version 3, stands for, or nil.
func (u *urfave) commandOf(v interp.Value) *urfaveCommand {
	if p, ok := u.m.Unbox(v).(*interp.Pointer); ok {
		return u.byAddress[p.Address()]
	}
	return u.byObject[u.objectOf(v)]
}

// contextMethod models the methods of a Context, and of a Command of version 3.
func (u *urfave) contextMethod(call *models.Call, release urfaveRelease) interp.Value {
	c := u.commandOf(call.Recv)
	method, isGlobal := strings.CutPrefix(call.Symbol.Short(), "Global")
	// Version 1 looks either at the command's own flags, or at those above it.
	searched := c.lineage()
	switch {
	case c == nil || !release.isV1():
	case isGlobal && c.parent != nil:
		searched = searched[1:]
	default:
		searched = searched[:1]
	}
	switch {
	case method == "Parent" && c != nil && c.parent != nil:
		return c.parent.object
	case method == "Root" && c != nil && c.descent()[0].object != nil:
		return c.descent()[0].object
	case method == "Set":
		u.feed(u.flagsNamed(call.Arg(0)), call.Pos)
	case method == "IsSet" && isGlobal && len(searched) > 0:
		var anySet interp.Value = interp.Bool(false)
		for i := range searched {
			anySet = u.m.Or(anySet, u.isSetIn(searched[i:i+1], call.Arg(0), call.Pos))
		}
		return anySet
	case method == "IsSet":
		return u.isSetIn(searched, call.Arg(0), call.Pos)
	case runsOrHandsOut(method):
		return nil
	case len(call.Args) == 1 && (method != "Value" || isText(call.Arg(0))):
		return u.get(searched, call.Arg(0), method, call.Pos)
	}
	return call.Nothing()
}

func isText(v interp.Value) bool {
	_, known := interp.Text(v)
	return known
}

// flagsNamed returns all that a name, which need not be known, may stand for.
func (u *urfave) flagsNamed(name interp.Value) []*Flag {
	text, known := interp.Text(name)
	return slices.DeleteFunc(slices.Clone(u.Flags), func(flag *Flag) bool { return known && flag.Name != "" && !isCalled(flag, text) })
}

func isCalled(flag *Flag, name string) bool {
	return slices.Contains(flag.Names(), name) || slices.Contains(flag.Negations, name)
}

// get models the getter that is named after a kind of flag.
func (u *urfave) get(searched []*urfaveCommand, name interp.Value, kind string, pos token.Pos) interp.Value {
	var missing interp.Value = &interp.Const{Pos: pos}
	if urfaveType(kind) == knowledge.OtherFlag {
		missing = &interp.Unknown{Pos: pos}
	}
	return u.lookUp(searched, name, missing, pos, func(flag *Flag, own *urfaveFlag, _ urfaveDefault) interp.Value {
		if own == nil {
			return u.valueAs(flag, valueKind(kind), pos)
		}
		// Version 3 asserts the type. The others print the value and parse that.
		wanted, has := valueKind(kind), valueKind(own.kind)
		if wanted == has || !own.release.isV3() && strings.TrimSuffix(wanted, "64") == "Int" && strings.TrimSuffix(has, "64") == "Int" {
			return u.value(flag, pos)
		}
		return u.m.Compute(symbolic.Operator{Name: "unknown function"}, pos, u.value(flag, pos))
	})
}

func (u *urfave) isSetIn(searched []*urfaveCommand, name interp.Value, pos token.Pos) interp.Value {
	return u.lookUp(searched, name, interp.Bool(false), pos, func(flag *Flag, _ *urfaveFlag, d urfaveDefault) interp.Value { return u.isSet(flag, d, pos) })
}

func (u *urfave) isSet(flag *Flag, d urfaveDefault, pos token.Pos) interp.Value {
	if d.isSet == nil {
		return u.given(flag, pos)
	}
	return u.m.Or(u.given(flag, pos), d.isSet)
}

// An urfaveReader returns something of a flag. own is nil, and d is zero, for a flag of package flag.
type urfaveReader func(flag *Flag, own *urfaveFlag, d urfaveDefault) interp.Value

// lookUp reads the first flag of a name that some commands have, or returns missing. Without commands, the receiver is not known.
func (u *urfave) lookUp(searched []*urfaveCommand, name, missing interp.Value, pos token.Pos, read urfaveReader) interp.Value {
	m := u.m
	return m.Each(name, func(name interp.Value) interp.Value {
		text, known := interp.Text(name)
		switch {
		case !known, len(searched) == 0 && u.running != nil:
			for _, flag := range u.flagsNamed(name) {
				flag.Observed = true
			}
			return interp.Derived(pos, name)
		case len(searched) == 0:
			return u.readOnlyOne(u.flags, text, pos, read)
		}
		result := missing
		for _, c := range slices.Backward(searched) {
			result = u.lookUpIn(c, text, result, pos, read)
		}
		return result
	})
}

// lookUpIn is lookUp for one command.
func (u *urfave) lookUpIn(c *urfaveCommand, name string, missing interp.Value, pos token.Pos, read urfaveReader) interp.Value {
	result := missing
	if flag := lastNamed(c.external, name); flag != nil {
		result = read(flag, nil, urfaveDefault{})
	} else if c.takesExternal && isConstant(missing) {
		result = &interp.Unknown{Pos: pos}
	}
	if len(c.unread) > 0 {
		result = u.lookUpUnread(c, name, result, pos, read)
	}
	for _, use := range slices.Backward(c.uses) {
		switch {
		case isCalled(use.Flag, name) && use.unlessGiven.value != nil:
			result = u.m.Choose(use.present, read(use.Flag, use.urfaveFlag, use.unlessGiven), result)
		case slices.Contains(use.Names(), "") && isConstant(result):
			result = interp.Derived(pos, u.m.Field(use.element, "Name").Value)
		}
	}
	return result
}

func isConstant(v interp.Value) bool {
	_, is := interp.Constant(v)
	return is
}

// lookUpUnread allows for the flags of a command that are not in view. Where a library has had
// them, they are taken to be those that no command is seen to have. Own code may have changed them.
func (u *urfave) lookUpUnread(c *urfaveCommand, name string, missing interp.Value, pos token.Pos, read urfaveReader) interp.Value {
	isCandidate := func(flag *urfaveFlag) bool { return isCalled(flag.Flag, name) }
	hasCandidate := slices.ContainsFunc(u.unattached(), isCandidate)
	if !hasCandidate && !isConstant(missing) {
		return missing
	}
	for _, v := range c.unread {
		if _, isUnknown := v.(*interp.Unknown); !isUnknown || interp.SkippedFor(v) != nil {
			return interp.Derived(pos, v, u.readOnlyOne(u.unattached(), name, pos, read))
		}
	}
	return u.readOnlyOne(u.unattached(), name, pos, read)
}

// readOnlyOne reads the flag of a name, if there is just one among some.
func (u *urfave) readOnlyOne(flags []*urfaveFlag, name string, pos token.Pos, read urfaveReader) interp.Value {
	var values []interp.Value
	for _, flag := range flags {
		if isCalled(flag.Flag, name) && !flag.Path.IsSuperseded() {
			values = append(values, read(flag.Flag, flag, flag.early))
		}
	}
	if len(values) == 1 {
		return values[0]
	}
	return interp.Derived(pos, values...)
}
