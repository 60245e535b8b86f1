package flow

// parts returns the values that v holds or was computed from, without following pointers.
func parts(v Value) []Value {
	switch v := v.(type) {
	case *Unknown:
		all := append([]Value(nil), v.inputs...)
		if v.prior != nil {
			all = append(all, v.prior)
		}
		return all
	case *Env:
		return []Value{v.unset}
	case *Flag:
		if v.Shares != nil {
			return []Value{v.Default, v.Shares}
		}
		return []Value{v.Default}
	case *early:
		return []Value{v.flag}
	case *provisional:
		return []Value{v.value}
	case *Op:
		return v.Args
	case *Choice:
		return []Value{v.Cond, v.Then, v.Else}
	case *Struct:
		all := []Value{v.rest}
		for _, field := range v.fields {
			all = append(all, field.Value)
		}
		return all
	case *list:
		return v.items
	case *tuple:
		return v.items
	}
	return nil
}

// Walk calls visit once for v and for each value that it depends on,
// conditions included. It does not go below a value for which visit returns false.
func Walk(v Value, visit func(Value) bool) {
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
	walk(v)
}

// DependsOn reports whether target has any part in v.
func DependsOn(v, target Value) bool {
	found := false
	Walk(v, func(part Value) bool {
		found = found || part == target
		return !found
	})
	return found
}

// Alternatives returns the values that v chooses among.
func Alternatives(v Value) []Value {
	switch v := v.(type) {
	case *Choice:
		return append(Alternatives(v.Then), Alternatives(v.Else)...)
	case *provisional:
		return Alternatives(v.value)
	}
	return []Value{v}
}
