package symbolic

import (
	"testing"
	"time"

	"github.com/lelint/lelint/internal/knowledge"
)

func TestValueFollowsTheInputs(t *testing.T) {
	var b builder
	variable := b.env("ID", b.text("default"))
	id := b.flag(Flag{Name: "id", Type: knowledge.StringFlag}, variable)
	lease := b.flag(Flag{Name: "lease", Type: knowledge.DurationFlag}, b.text("15s"))
	count := b.flag(Flag{Name: "count", Type: knowledge.IntFlag, Required: true}, b.unset())
	elect := b.flag(Flag{Name: "elect", Type: knowledge.BoolFlag}, b.constant(Bool(true)))
	bare := Inputs{Started: true, EnvComplete: true}
	with := func(name, value string) Inputs {
		args := map[int]string{}
		for _, flag := range b.Flags {
			if flag.Name == name {
				args[flag.ID] = value
			}
		}
		return Inputs{Started: true, Args: args, Env: map[string]string{"ID": "env"}}
	}
	hidden := Inputs{Started: true, EnvComplete: true, Hidden: map[string]bool{"ID": true}}
	var unknown Scalar

	for name, c := range map[string]struct {
		ref    Ref
		inputs Inputs
		want   Scalar
	}{
		"nothing is known of the start":      {lease, Inputs{}, unknown},
		"the default":                        {id, bare, Text("default")},
		"the environment may have more":      {id, Inputs{Started: true}, unknown},
		"a variable beats the default":       {id, with("other", "x"), Text("env")},
		"a flag beats the variable":          {id, with("id", "x"), Text("x")},
		"an empty argument":                  {id, with("id", ""), Text("")},
		"a hidden argument":                  {id, with("id", HiddenArg), unknown},
		"a hidden variable":                  {id, hidden, unknown},
		"a variable that every pod has":      {b.env("HOSTNAME", b.text("")), bare, unknown},
		"a variable whose name is not known": {b.env("", b.text("")), bare, unknown},
		"a default as text":                  {lease, bare, Duration(15 * time.Second)},
		"an argument that is refused":        {lease, with("lease", "15"), unknown},
		"a required flag that is missing":    {count, bare, unknown},
		"an integer in any base":             {count, with("count", "0x10"), Int(16)},
		"a switch":                           {elect, with("elect", "0"), Bool(false)},
		"a switch that is left open":         {elect, Inputs{Started: true, AnySwitches: true}, unknown},
		"a switch that cannot be negated":    {elect, with("no-elect", ""), Bool(true)},
		"a flag that is given":               {b.op(Given, id), with("id", ""), Bool(true)},
		"a flag that is not given":           {b.op(Given, id), bare, Bool(false)},
		"a hidden variable is given":         {b.op(Given, variable), hidden, Bool(true)},
		"a variable that may be given":       {b.op(Given, variable), Inputs{Started: true}, unknown},
		"a choice that the inputs settle":    {b.letter(b.op(Equal, id, b.text("x"))), with("id", "x"), Text("y")},
		"a choice that stays open":           {b.letter(b.open()), bare, unknown},
		"a choice of equal values":           {b.choose(b.open(), b.text("a"), b.text("a")), bare, Text("a")},
		"unknown or true":                    {b.op(Or, b.open(), elect), bare, Bool(true)},
		"unknown and true":                   {b.op(And, b.open(), elect), bare, unknown},
		"false and unknown":                  {b.op(And, b.op(Not, elect), b.open()), bare, Bool(false)},
		"never set, or else":                 {b.op(OrElse, b.unset(), b.text("a")), bare, Text("a")},
		"set to nothing, or else":            {b.op(OrElse, b.text(""), b.text("a")), bare, Text("")},
		"the length of what was never set":   {b.op(Len, b.unset()), bare, Int(0)},
	} {
		if got, known := b.Value(c.ref, nil, c.inputs, nil); known != (c.want != unknown) || got != c.want {
			t.Errorf("%s: got %v, %t; want %v", name, got, known, c.want)
		}
	}
}

func TestPartsOfAValue(t *testing.T) {
	var b builder
	linked := b.op(Linked, b.text("v1"))
	type parts struct{ empty, linked, linkedPart bool }
	for name, c := range map[string]struct {
		ref  Ref
		want parts
	}{
		"empty as a whole":     {b.text(""), parts{}},
		"an empty variable":    {b.op("+", b.op("+", b.env("A", b.text("")), b.text("-")), b.open()), parts{empty: true}},
		"the number zero":      {b.op("strconv.Itoa", b.constant(Int(0))), parts{}},
		"linked as a whole":    {linked, parts{linked: true}},
		"with a linked suffix": {b.op("+", b.text("a"), linked), parts{linkedPart: true}},
	} {
		got, _ := Explore(&b.Graph, nil, Inputs{EnvComplete: true}, func(w *World) parts {
			return parts{w.HasEmptyPart(c.ref), w.IsLinked(c.ref), w.HasLinkedPart(c.ref)}
		})
		if len(got) != 1 || got[0] != c.want {
			t.Errorf("%s: got %+v, want %+v", name, got, c.want)
		}
	}
}
