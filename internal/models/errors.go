package models

import (
	"go/types"
	"strings"

	"github.com/lelint/lelint/internal/interp"
	"github.com/lelint/lelint/internal/reach"
)

// wraps reports whether a call that makes an error may keep its arguments in that.
func wraps(call *Call) bool {
	format, known := interp.Text(call.Arg(0))
	if call.Symbol.Pkg != "fmt" || !known {
		return true
	}
	for _, verb := range strings.Split(format, "%")[1:] {
		if strings.HasPrefix(strings.TrimLeft(verb, "0123456789[]*.+-# "), "w") {
			return true
		}
	}
	return false
}

// keepErrors allows for a call keeping the errors that it is given, where the program can get them back and change them:
//
//	e := &myError{n: 1}
//	errors.Unwrap(fmt.Errorf("%w", e)).(*myError).n = 2
//
// Other arguments are only printed, and stay as they are.
func keepErrors(m *interp.Machine, call *interp.Call) {
	for i, arg := range call.Args {
		values, typ := []interp.Value{arg}, call.ArgType(i)
		if list, ok := typ.(*types.Slice); ok {
			values, _, _ = m.Elements(arg)
			typ = list.Elem()
		}
		for _, value := range values {
			for _, alternative := range interp.Alternatives(m.Boxed(value, typ)) {
				if box, ok := alternative.(*interp.Box); ok && isSharedError(m, box.Type) {
					m.Escape(box, &interp.Escape{Own: true, Pos: call.Pos})
				}
			}
		}
	}
}

// isSharedError reports whether typ is an own error type whose copies share memory.
func isSharedError(m *interp.Machine, typ types.Type) bool {
	return typ != nil && !m.IsLibraryType(typ) && reach.HoldsReferences(typ) && types.NewMethodSet(typ).Lookup(nil, "Error") != nil
}
