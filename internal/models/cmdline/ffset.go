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

// This file models the FlagSet that version 4 of ff has of its own.

func (f *ff) ownSetCall(call *models.Call) interp.Value {
	switch call.Symbol.Name {
	case "NewFlagSet":
		return f.newSet(knowledge.FF4, nil).object
	case "NewFlagSetFrom":
		if source := f.setOf(call.Arg(1)); source != nil {
			source.isShared = true
			return f.adapt(source).object
		}
		set := f.newSet(knowledge.FF4, nil)
		f.defineUnseen(set, call)
		return set.object
	case "Flag.SetValue", "FlagSet.Reset":
		f.feed(f.Flags, call.Pos)
		return call.Nothing()
	}
	if receiver := call.Symbol.Receiver(); receiver != "FlagSet" && receiver != "Flags" {
		return nil
	}
	set := f.setOf(call.Recv)
	switch call.Symbol.Short() {
	case "Parse":
		return f.parseOneSet(set, call.Arg(0), ffSources{major: 4}, call)
	case "SetParent":
		f.setParent(set, f.setOf(call.Arg(0)), call.Pos)
		return call.Recv
	case "GetName", "GetArgs", "IsParsed":
		return call.Nothing()
	case "GetFlag", "WalkFlags":
		for _, flag := range f.reachedBy(f.withParents(set, 4)) {
			flag.Observed = true
		}
		f.m.EscapeArguments(call.Call, models.EscapeTo(call.Symbol, call))
		return call.Nothing()
	}
	return f.defineOwnFlag(set, call)
}

// adapt returns a set of version 4 with the flags that one of package flag has by now.
func (f *ff) adapt(source *flagSet) *flagSet {
	set := f.newSet(knowledge.FF4, nil)
	set.copyFrom(source, f.m.Path())
	f.adapters[set] = true
	return set
}

// setParent links two sets, either of which may be nil.
func (f *ff) setParent(set, parent *flagSet, pos token.Pos) {
	if set == nil || parent == nil || f.parents[set] != nil {
		f.Opaque = true
		f.feed(f.Flags, pos)
		return
	}
	f.parents[set], set.configured = parent, append(set.configured, f.m.Path())
}

// withParents returns a set, which may be nil, as one major version parses it: from 4 on, with the flags of its parents.
func (f *ff) withParents(set *flagSet, major int) *flagSet {
	switch {
	case set == nil || major < 4:
		return set
	case set.object.Type.Pkg != knowledge.FF4:
		return f.adapt(set)
	}
	all := *set
	f.adapters[&all] = f.adapters[set]
	for parent, depth := f.parents[set], 0; parent != nil && depth < maxNesting; parent, depth = f.parents[parent], depth+1 {
		all.members, all.configured = slices.Concat(all.members, parent.members), slices.Concat(all.configured, parent.configured)
		all.isOpen = all.isOpen || parent.isOpen
	}
	return &all
}

// clashInFF4 reports whether two names have one variable. Some releases then refuse any arguments.
func clashInFF4(flags []*Flag) bool {
	owners := map[string]*Flag{}
	for _, flag := range flags {
		for _, name := range flag.Names() {
			key := ffSources{}.variable(name)
			if owner := owners[key]; owner != nil && owner != flag && !flag.Path.IsSuperseded() && !owner.Path.IsSuperseded() {
				return true
			}
			owners[key] = flag
		}
	}
	return false
}

// defineUnseen allows for a call defining flags, in a set that may be nil, for whatever it is given.
func (f *ff) defineUnseen(set *flagSet, call *models.Call) {
	if f.Opaque = true; set != nil {
		set.isOpen = true
	}
	how := models.EscapeTo(call.Symbol, call)
	how.Kind = symbolic.FromConfig
	f.m.EscapeArguments(call.Call, how)
}

// defineOwnFlag models the methods named Type, TypeVar, TypeShort and TypeLong. Those for a bool have a default only if their name ends in Default.
func (f *ff) defineOwnFlag(set *flagSet, call *models.Call) interp.Value {
	typeName, hasDefault := strings.CutSuffix(call.Symbol.Short(), "Default")
	typeName, isBound := strings.CutSuffix(typeName, "Var")
	typeName, isShort := strings.CutSuffix(typeName, "Short")
	typeName, isLong := strings.CutSuffix(typeName, "Long")
	isList := typeName == "StringList" || typeName == "StringSet"
	data := symbolic.Flag{Type: knowledge.FlagTypeNamed(typeName), Library: knowledge.FF4, ShortOnly: isShort}
	if data.Type == knowledge.OtherFlag && typeName != "Float64" && !isList {
		f.defineUnseen(set, call)
		return call.Nothing()
	}
	index := -1
	next := func() interp.Value { index++; return call.Arg(index) }
	var pointer interp.Value
	if isBound {
		pointer = next()
	}
	if !isLong {
		letter, known := interp.Constant(next())
		if f.Opaque = f.Opaque || !known; letter.Int != 0 {
			data.Short = string(rune(letter.Int))
		}
	}
	if !isShort {
		var known bool
		data.Name, known = interp.Text(next())
		data.Name = strings.TrimSpace(data.Name)
		data.ShortOnly = known && data.Name == ""
	}
	if data.ShortOnly {
		data.Name = data.Short
	}
	if data.Type == knowledge.IntFlag { // an int is read in base 10, and the other sizes are not
		data.Decoder = symbolic.Operator{Name: symbolic.Decode, Type: symbolic.Int64Type}
	}
	var fallback interp.Value = &interp.Const{Scalar: symbolic.Bool(false), Pos: call.Pos}
	if isList {
		fallback = call.Nothing()
	} else if hasDefault || data.Type != knowledge.BoolFlag {
		fallback = next()
	}
	data.Usage, _ = interp.Text(next())
	flag := f.define(data, set, call.Pos)
	if !isBound {
		return f.newVariable(flag, fallback)
	}
	f.bind(flag, pointer, fallback)
	return call.Nothing()
}
