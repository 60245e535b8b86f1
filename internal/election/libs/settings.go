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

// variable returns an environment variable that a library reads itself, or "".
func (e *Entry) variable(name string) interp.Value {
	return e.Env.Get(interp.String(name, e.Pos), interp.Zero{}, e.Pos)
}

// whereSet returns a value that is not modelled where a variable is not empty, and otherwise elsewhere.
func (e *Entry) whereSet(variable, otherwise interp.Value) interp.Value {
	unknown := e.M.Compute(symbolic.Operator{Name: "unknown function"}, e.Pos, variable)
	return e.M.Choose(e.M.Equal(variable, interp.Zero{}), otherwise, unknown)
}

// readTimings takes the timings from the struct that config points to, and from fallback where it is nil.
func (r *Run) readTimings(site *Site, config interp.Value, fallback func(election.Key) interp.Value) {
	for _, key := range election.Timings() {
		timing := &site.Settings[key]
		timing.Value = r.M.Each(config, func(config interp.Value) interp.Value {
			if interp.NeverSet(config) {
				return fallback(key)
			}
			field := r.M.Field(config, timingField(key))
			timing.Pos = field.Pos
			return field.Value
		})
	}
}

// forgetSettings makes all the settings of a site unknown.
func (e *Entry) forgetSettings(site *Site) {
	for key := range site.Settings {
		site.Settings[key] = interp.Field{Value: e.Nothing()}
	}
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
