package symbolic

import "github.com/lelint/lelint/internal/knowledge"

// A builder adds terms to a graph.
type builder struct{ Graph }

func (b *builder) constant(value Scalar) Ref { return b.Add(Term{Kind: FromConst, Value: value}) }
func (b *builder) text(s string) Ref         { return b.constant(Text(s)) }
func (b *builder) open() Ref                 { return b.Add(Term{Kind: Opaque}) }
func (b *builder) unset() Ref                { return b.Add(Term{Kind: Unset}) }

func (b *builder) env(name string, fallback Ref) Ref {
	return b.Add(Term{Kind: FromEnv, Name: name, Args: []Ref{fallback}})
}

func (b *builder) flag(flag Flag, fallback Ref) Ref {
	flag.ID = len(b.Flags) + 1
	b.Flags = append(b.Flags, &flag)
	return b.Add(Term{Kind: FromFlag, Flag: flag.ID, Args: []Ref{fallback}})
}

func (b *builder) textFlag(name string, fallback Ref) Ref {
	return b.flag(Flag{Name: name, Type: knowledge.StringFlag}, fallback)
}

func (b *builder) op(name string, args ...Ref) Ref {
	return b.Add(Term{Kind: Computed, Operator: Operator{Name: name}, Args: args})
}

func (b *builder) choose(cond, then, otherwise Ref) Ref {
	return b.Add(Term{Kind: Chosen, Args: []Ref{cond, then, otherwise}})
}

// letter returns "y" where cond holds and "n" where it does not.
func (b *builder) letter(cond Ref) Ref { return b.choose(cond, b.text("y"), b.text("n")) }

// word returns n letters, each under a condition of its own.
func (b *builder) word(n int) Ref {
	word := b.text("")
	for range n {
		word = b.op("+", word, b.letter(b.open()))
	}
	return word
}
