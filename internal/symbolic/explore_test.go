package symbolic

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// texts returns the value of a term in each world, sorted.
func (b *builder) texts(ref Ref, path ...Fact) ([]string, bool) {
	all, complete := Explore(&b.Graph, path, Inputs{}, func(w *World) string {
		value, _ := w.Eval(ref)
		return value.Text()
	})
	slices.Sort(all)
	return all, complete
}

func TestExplore(t *testing.T) {
	var b builder
	p, q := b.open(), b.open()
	both := b.op("+", b.letter(p), b.letter(q))
	for name, c := range map[string]struct {
		ref  Ref
		path []Fact
		want string
	}{
		"no condition":                {b.text("a"), nil, "a"},
		"two conditions":              {both, nil, "nn ny yn yy"},
		"one condition, twice":        {b.op("+", b.letter(p), b.letter(b.op(Not, p))), nil, "ny yn"},
		"a condition that is not met": {b.choose(p, b.text("a"), b.letter(q)), nil, "a n y"},
		"a fact":                      {both, []Fact{{p, false}}, "nn ny"},
		"a conjunction that holds":    {both, []Fact{{b.op(And, p, b.op(Not, q)), true}}, "yn"},
		"a conjunction that fails":    {both, []Fact{{b.op(And, p, q), false}}, "nn ny yn"},
		"a disjunction that holds":    {both, []Fact{{b.op(Or, p, q), true}}, "ny yn yy"},
		"a fact that settles nothing": {b.letter(p), []Fact{{b.op(Or, p, q), true}}, "n y"},
	} {
		if got, complete := b.texts(c.ref, c.path...); !complete || strings.Join(got, " ") != c.want {
			t.Errorf("%s: got %v, %t; want %s", name, got, complete, c.want)
		}
	}
}

func TestExploreAgreesWithATruthTable(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	for round := range 300 {
		var b builder
		conds := []Ref{b.open(), b.open(), b.open()}
		tables := []uint8{0b10101010, 0b11001100, 0b11110000} // a bit for each way in which the three can fall
		for range 5 {
			i, j, k := r.IntN(len(conds)), r.IntN(len(conds)), r.IntN(len(conds))
			kind := r.IntN(4)
			conds = append(conds, [...]Ref{b.op(Not, conds[i]), b.op(And, conds[i], conds[j]), b.op(Or, conds[i], conds[j]), b.choose(conds[i], conds[j], conds[k])}[kind])
			tables = append(tables, [...]uint8{^tables[i], tables[i] & tables[j], tables[i] | tables[j], tables[i]&tables[j] | ^tables[i]&tables[k]}[kind])
		}
		asked, fact := r.IntN(len(conds)), r.IntN(len(conds))
		for _, c := range []struct {
			path    []Fact
			allowed uint8
		}{{nil, 0xff}, {[]Fact{{conds[fact], true}}, tables[fact]}, {[]Fact{{conds[fact], false}}, ^tables[fact]}} {
			got, _ := b.texts(b.letter(conds[asked]), c.path...)
			for letter, table := range map[string]uint8{"y": tables[asked], "n": ^tables[asked]} {
				// A path may leave in a world that it rules out, but must not lose one.
				if found, possible := slices.Contains(got, letter), table&c.allowed != 0; found != possible && (possible || c.path == nil) {
					t.Fatalf("round %d, path %v: got %v, but %s is possible: %t", round, c.path, got, letter, possible)
				}
			}
		}
	}
}

func TestExploreGivesUp(t *testing.T) {
	var b builder
	doubled := b.text("")
	for range 80 {
		doubled = b.op("+", doubled, doubled)
	}
	if got, complete := b.texts(b.word(80)); complete {
		t.Errorf("%d worlds are all of 2⁸⁰", len(got))
	}
	// This one has a single world, but 2⁸⁰ leaves: what counts is that the call returns.
	if got, known := b.Value(doubled, nil, Inputs{}, nil); known && !got.IsZero() {
		t.Errorf("nothing, doubled, is %v", got)
	}
}

func TestTraceListsTheConditionsOfOneEvaluation(t *testing.T) {
	var b builder
	p, q := b.open(), b.open()
	traces, _ := Explore(&b.Graph, nil, Inputs{}, func(w *World) []Ref {
		w.Holds(p)
		w.Holds(q)
		return w.Trace(func() { w.Holds(q) })
	})
	if got := slices.Concat(traces...); !slices.Equal(got, []Ref{q, q, q, q}) {
		t.Errorf("got %v, want %v in each of four worlds", traces, q)
	}
}
