package parsers

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// A random makes a generator's choices.
type random struct{ *rand.Rand }

func newRandom(seed uint64) random { return random{rand.New(rand.NewPCG(seed, 0))} }

// chance is true percent times in a hundred.
func (r random) chance(percent int) bool { return r.IntN(100) < percent }

// pick returns one of the choices. Repeat one to favour it.
func pick[T any](r random, choices ...T) T { return choices[r.IntN(len(choices))] }

func shuffle[T any](r random, list []T) {
	r.Shuffle(len(list), func(i, j int) { list[i], list[j] = list[j], list[i] })
}

// A code collects lines of Go. They are formatted later.
type code struct{ strings.Builder }

func (c *code) line(format string, args ...any) { fmt.Fprintf(&c.Builder, format+"\n", args...) }
