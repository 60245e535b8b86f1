package cmdline

import (
	"github.com/lelint/lelint/internal/grammar"
	"github.com/lelint/lelint/internal/interp"
	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/models"
)

// componentBase models k8s.io/component-base/cli/flag, which arranges sets of pflag.
type componentBase struct{ *flagPackage }

// Call implements models.Model.
func (c componentBase) Call(call *models.Call) interp.Value {
	switch call.Symbol.Name {
	case "NamedFlagSets.FlagSet":
		return c.m.GetOrPut(c.m.FieldAddress(call.Recv, "FlagSets"), call.Arg(0), call.Pos, func() interp.Value { return c.newNamedSet(call) })
	case "InitFlags":
		global := c.global(knowledge.PFlag)
		if global != nil {
			global.names, global.configured = grammar.UnderscoresAsDashes, append(global.configured, c.m.Path())
		}
		c.add(global, c.m.Peek(c.m.LibraryVariable(interp.Symbol{Pkg: knowledge.Flag, Name: "CommandLine"})))
		return c.parseSet(global, c.processArgs(), 0, call)
	case "PrintFlags", "PrintSections", "SetUsageAndHelpFunc":
		return call.Nothing()
	}
	return nil
}

func (c componentBase) newNamedSet(call *models.Call) interp.Value {
	order := call.Nothing()
	if names, exact, _ := c.m.Elements(c.m.Field(call.Recv, "Order").Value); exact {
		order = c.m.NewSlice(append(names, call.Arg(0))...)
	}
	c.m.Store(c.m.FieldAddress(call.Recv, "Order"), order, call.Pos)
	set := c.newSet(knowledge.PFlag, nil)
	set.exitsOnError = true
	if normalize := c.m.Field(call.Recv, "NormalizeNameFunc").Value; !interp.NeverSet(normalize) {
		set.names = c.normalizer(normalize)
	} else if global := c.global(knowledge.PFlag); global != nil {
		set.names = global.names
	}
	return set.object
}
