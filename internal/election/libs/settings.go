package libs

import (
	"go/token"
	"time"

	"github.com/lelint/lelint/internal/election"
	"github.com/lelint/lelint/internal/interp"
	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/symbolic"
)

func argument(call *interp.Call, i int) interp.Field {
	return interp.Field{Value: call.Arg(i), Pos: call.ArgPos(i)}
}

func libraryDefault(value symbolic.Scalar) interp.Value {
	return &interp.Const{Scalar: value, Library: true}
}

// defaultTiming returns one of a library's three durations.
func defaultTiming(t knowledge.Timings, key election.Key) interp.Value {
	return libraryDefault(symbolic.Duration(map[election.Key]time.Duration{election.Lease: t.Lease, election.Renew: t.Renew, election.Retry: t.Retry}[key]))
}

// timingField is what most libraries call the field for a timing.
func timingField(key election.Key) string {
	return map[election.Key]string{election.Lease: "LeaseDuration", election.Renew: "RenewDeadline", election.Retry: "RetryPeriod"}[key]
}

// defaultIfEmpty gives a string setting the library's value where the code leaves it empty.
func (r *Run) defaultIfEmpty(site *Site, key election.Key, value string) {
	fallback := libraryDefault(symbolic.Text(value))
	current := &site.Settings[key].Value
	*current = r.M.Each(*current, func(v interp.Value) interp.Value {
		if constant, known := interp.Constant(v); known && constant.IsZero() {
			return fallback
		}
		if _, computed := v.(*interp.Op); computed {
			return r.M.Defer(symbolic.OrElse, v, fallback)
		}
		return v
	})
}

// optional returns what a pointer points to, or fallback where it is nil.
func (r *Run) optional(pointer, fallback interp.Value, pos token.Pos) interp.Value {
	return r.M.Each(pointer, func(p interp.Value) interp.Value {
		if interp.NeverSet(p) {
			return fallback
		}
		// A pointer to zero is not a missing value.
		return r.M.Each(r.M.Load(p, pos), func(v interp.Value) interp.Value {
			if interp.NeverSet(v) {
				return interp.Int(0, pos)
			}
			return v
		})
	})
}

// literalOf returns the literal that a struct grew from, or nil.
func literalOf(v interp.Value) *interp.Literal {
	if s, ok := v.(*interp.Struct); ok {
		return s.Literal
	}
	return nil
}
