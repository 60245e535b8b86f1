package symbolic

import (
	"slices"
	"strings"
	"testing"
)

func describe(origins []Origin) string {
	kinds := map[Kind]string{Opaque: "opaque", FromConfig: "config", Unset: "unset", FromConst: "const", FromFlag: "--", FromEnv: "$"}
	var all []string
	for _, o := range origins {
		text := kinds[o.Kind] + o.Name
		if o.HasValue {
			text += "=" + o.Value.Text()
		}
		if o.Derived {
			text += " derived"
		}
		if o.Compared {
			text += " compared"
		}
		all = append(all, text)
	}
	slices.Sort(all)
	return strings.Join(all, ", ")
}

func TestOrigins(t *testing.T) {
	var b builder
	p, id, variable := b.open(), b.textFlag("id", b.text("a")), b.env("ID", b.text(""))
	for name, c := range map[string]struct {
		ref  Ref
		path []Fact
		want string
	}{
		"never set":                        {b.unset(), nil, "unset="},
		"constants are folded":             {b.op("+", b.text("a"), b.letter(p)), nil, "const=an, const=ay"},
		"a path rules one out":             {b.letter(p), []Fact{{p, true}}, "const=y"},
		"an origin is listed once":         {b.choose(p, id, id), nil, "--id=a"},
		"a variable":                       {variable, nil, "$ID"},
		"a variable with a default":        {b.env("ID", b.text("a")), nil, "$ID, const=a"},
		"a flag that falls back on one":    {b.textFlag("id", b.env("ID", b.text("a"))), nil, "$ID, --id=a"},
		"a flag with an unknown default":   {b.textFlag("id", b.open()), nil, "--id, opaque"},
		"a constant part is no origin":     {b.op("+", id, b.text("-lock")), nil, "--id=a derived"},
		"an unknown function of constants": {b.op("lib.Hash", b.text("a")), nil, "opaque"},
		"what the linker can replace":      {b.op(Linked, b.text("a")), nil, "const=a"},
		"a flag that was overwritten":      {b.Add(Term{Kind: FromConfig, Args: []Ref{id}}), nil, "--id=a, config"},
		"a constant that was overwritten":  {b.Add(Term{Kind: FromConfig, Args: []Ref{b.text("a")}}), nil, "config"},
		"too many worlds":                  {b.word(80), nil, "opaque"},
	} {
		if got := describe(b.Origins(c.ref, c.path)); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestInputsIncludeThoseOfConditions(t *testing.T) {
	var b builder
	ref := b.choose(b.op(Equal, b.env("HA", b.text("")), b.text("1")), b.textFlag("id", b.text("a")), b.text("b"))
	if got, want := describe(b.Inputs(ref)), "$HA derived compared, --id=a"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
