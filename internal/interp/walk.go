package interp

import "github.com/lelint/lelint/internal/symbolic"

// parts returns the values that v holds or was computed from, without following pointers.
func parts(v Value) []Value {
	switch v := v.(type) {
	case *Unknown:
		return append([]Value{v.Prior}, v.Inputs...)
	case *Input:
		return []Value{v.Fallback}
	case *Op:
		return v.Args
	case *Choice:
		return []Value{v.Cond, v.Then, v.Else}
	case *Box:
		return []Value{v.Value}
	case *tuple:
		return v.items
	case *Struct:
		all := []Value{v.rest}
		for _, field := range v.fields {
			all = append(all, field.Value)
		}
		return all
	}
	return nil
}

// Walk calls visit once for each root and for each value that one depends on,
// conditions included. It does not go below a value for which visit returns false.
func Walk(visit func(Value) bool, roots ...Value) {
	seen := map[Value]bool{}
	var walk func(Value)
	walk = func(v Value) {
		if v == nil || seen[v] {
			return
		}
		seen[v] = true
		if visit(v) {
			for _, part := range parts(v) {
				walk(part)
			}
		}
	}
	for _, root := range roots {
		walk(root)
	}
}

// Alternatives returns the values that v chooses among.
func Alternatives(v Value) []Value {
	if choice, ok := v.(*Choice); ok {
		return append(Alternatives(choice.Then), Alternatives(choice.Else)...)
	}
	return []Value{v}
}

// isPlain reports whether v has neither an identity nor fields, on any path.
func isPlain(v Value) bool {
	switch v := v.(type) {
	case *Const, Zero, *Input, *Op:
		return true
	case *Unknown:
		return v.Prior == nil || isPlain(v.Prior)
	case *Choice:
		return isPlain(v.Then) && isPlain(v.Else)
	}
	return false
}

// maxTextParts bounds the work of Text.
const maxTextParts = 64

// Text returns v if it is one string, taking what the linker could replace at face value.
func Text(v Value) (string, bool) {
	budget := maxTextParts
	value, known := faceValue(v, &budget)
	return value.Text(), known
}

func faceValue(v Value, budget *int) (symbolic.Scalar, bool) {
	if *budget--; *budget < 0 {
		return symbolic.Scalar{}, false
	}
	switch v := v.(type) {
	case *Box:
		return faceValue(v.Value, budget)
	case *Op:
		args := make([]symbolic.Scalar, len(v.Args))
		for i, arg := range v.Args {
			var known bool
			if args[i], known = faceValue(arg, budget); !known {
				return symbolic.Scalar{}, false
			}
		}
		return v.Apply(args)
	}
	return Constant(v)
}
