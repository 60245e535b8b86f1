package interp_test

import "testing"

func TestOperators(t *testing.T) {
	checkAll(t, []command{
		{"arithmetic is done in the operands' type", "", `
			var b uint8 = 200
			n, f := -7, 7.0
			lib.Probe(b+100, "44"); lib.Probe(^b, "55"); lib.Probe(int8(b), "-56")
			lib.Probe(n/2, "-3"); lib.Probe(f/2, "3.5"); lib.Probe(int(f/2), "3")`},
		{"constants", `const ( a = 1 << iota; b; c )`, `n := 3; lib.Probe(c, "4"); lib.Probe(time.Duration(n)*time.Second/b, "1.5s")`},
		{"strings", "", `s := "shop"; lib.Probe(s[1:3]+s[:1], "hos"); lib.Probe(len(s), "4"); lib.Probe(s != "shop", "false")`},
		{"over a choice", "", `n := 1; if lib.Open() { n = 2 }; lib.Probe(n*2, "2|4"); lib.Probe(n > 0, "true")`},
		{"min and max", "", `a, b := 1, 2; lib.Probe(min(a, b), "1"); lib.Probe(max(a, b, 0), "2")`},
		{"operands come before stores", "", `a, b := 1, 2; a, b = b, a; s := []int{0, 0, 0}; b, s[b] = 2, 9; lib.Probe(a, "2"); lib.Probe(s[1], "9")`},
		{"own names hide predeclared ones", `func len(string) int { return 9 }`, `true := false; lib.Probe(len("a"), "9"); lib.Probe(true, "false")`},
		{"a type error spoils only its own value", "", `x, y := missing(), 1; lib.Probe(x, "?"); lib.Probe(y, "1")`},
	})
}

func TestStructsAndPointers(t *testing.T) {
	const decls = `
		type inner struct{ n int }
		func (i inner) get() int { return i.n }
		func (i *inner) set(n int) { i.n = n }
		func (i *inner) orNine() int { if i == nil { return 9 }; return i.n }
		type outer struct { inner; p *inner; s string }`
	checkAll(t, []command{
		{"a field that is left out is zero", decls, `o := outer{s: "a"}; lib.Probe(o.n, "0"); lib.Probe(o.p == nil, "true"); lib.Probe(o.s, "a")`},
		{"a copy shares only what it points to", decls, `a := outer{inner{1}, &inner{1}, ""}; b := a; b.n, b.p.n = 2, 2; lib.Probe(a.n, "1"); lib.Probe(a.p.n, "2")`},
		{"a pointer to a field outlasts a store to the whole", decls, `var o outer; p := &o.n; o = outer{inner: inner{3}}; lib.Probe(*p, "3")`},
		{"a store through a choice of pointers", "", `
			a, b, on := 1, 2, lib.Open()
			p := &a
			if on { p = &b }
			*p = 3
			lib.Probe(a, "1|3")
			if on { lib.Probe(b, "3") }`},
		{"promoted methods", decls, `var o outer; o.set(4); lib.Probe(o.get(), "4")`},
		{"a method value binds a copy", decls, `i := inner{1}; get, set := i.get, i.set; set(2); lib.Probe(get(), "1"); lib.Probe(inner.get(i), "2")`},
		{"a nil receiver", decls, `var o outer; lib.Probe(o.p.orNine(), "9")`},
		{"equality", decls, `a, b := inner{1}, inner{1}; p := &a; lib.Probe(a == b, "true"); lib.Probe(p == &b, "false"); lib.Probe(p == &a, "true")`},
		{"new", "", `p, q := new(int), new(5); lib.Probe(*p+*q, "5")`},
		{"an array is a value", "", `a := [2]int{1, 2}; b := a; b[0] = 3; lib.Probe(a[0], "1"); lib.Probe(b[0]+b[1], "5")`},
	})
}

func TestInterfaces(t *testing.T) {
	const decls = `
		type namer interface{ name() string }
		type fixed struct{}
		func (fixed) name() string { return "fixed" }
		type text string
		func (t text) name() string { return string(t) }
		type wrapper struct{ namer }`
	checkAll(t, []command{
		{"the dynamic type picks the method", decls, `var n namer = fixed{}; if lib.Open() { n = text("t") }; lib.Probe(n.name(), "fixed|t")`},
		{"an embedded interface", decls, `var n namer = wrapper{text("t")}; lib.Probe(n.name(), "t")`},
		{"a nil pointer in an interface is not nil", decls, `var p *fixed; var n, none namer = p, nil; lib.Probe(n == nil, "false"); lib.Probe(none == nil, "true")`},
		{"equality includes the type", decls, `var a, b, c any = text("t"), "t", "t"; lib.Probe(a == b, "false"); lib.Probe(b == c, "true")`},
		{"assertions", decls, `
			var v any = text("t")
			s, isString := v.(string)
			n, isNamer := v.(namer)
			lib.Probe(s, "\"\""); lib.Probe(isString, "false"); lib.Probe(isNamer, "true"); lib.Probe(n.name(), "t")`},
		{"a type switch takes the first match", decls, `
			var v any = text("t")
			switch v := v.(type) { case nil, string: lib.Never(); case namer: lib.Probe(v.name(), "t"); case text: lib.Never() }`},
		{"an unknown may have any type", "", `x := 0; switch lib.Value().(type) { case int: x = 1; case string: x = 2 }; lib.Probe(x, "0|1|2")`},
	})
}

func TestSlices(t *testing.T) {
	checkAll(t, []command{
		{"literals and make", "", `s, m := []int{2: 7, 8}, make([]int, 2, 5); lib.Probe(len(s), "4"); lib.Probe(s[3], "8"); lib.Probe(len(m)+m[1], "2")`},
		{"nil is not empty", "", `var a []int; b := []int{}; lib.Probe(a == nil, "true"); lib.Probe(b == nil, "false")`},
		{"append", "", `var a []int; b := append(append(a, 1), []int{2, 3}...); lib.Probe(len(a), "0"); lib.Probe(b[2], "3")`},
		{"copies and parts share elements", "", `a := []int{1, 2, 3}; b, c := a, a[1:]; b[0], c[0] = 4, 5; lib.Probe(a[0], "4"); lib.Probe(a[1], "5")`},
		{"append within the capacity overwrites", "", `a := []int{1, 2}; _ = append(a[:1], 3); lib.Probe(a[1], "maybe 3")`},
		{"two appends to one slice", "", `a := make([]int, 0, 4); b := append(a, 1); _ = append(a, 2); lib.Probe(b[0], "maybe 2")`},
		{"append past the capacity copies", "", `a := []int{1}; b := append(a, 2); b[0] = 3; lib.Probe(a[0], "maybe 1")`},
		{"an element on one path only", "", `
			list, s := []string{"a"}, ""
			if lib.Open() { list = append(list, "b") }
			for _, e := range append(list, "c") { s += e }
			lib.Probe(s, "abc|ac"); lib.Probe(len(list), "maybe 1|2")`},
		{"a store at an unknown index", "", `s := []int{1, 2}; s[lib.Number()] = 3; lib.Probe(s[0], "maybe 1|3")`},
		{"copy and clear", "", `a, b := []int{1}, []int{2}; copy(a, b); clear(b); lib.Probe(a[0], "maybe 2"); lib.Probe(b[0], "maybe 0")`},
		{"a slice of an array", "", `a := [2]int{1, 2}; s := a[:]; s[0] = 3; lib.Probe(a[0], "maybe 3")`},
		{"range copies each element", "", `s := []struct{ n int }{{1}}; for _, e := range s { e.n = 2 }; lib.Probe(s[0].n, "1")`},
	})
}

func TestMaps(t *testing.T) {
	checkAll(t, []command{
		{"constant keys", "", `
			m := map[string]int{"a": 1, "zero": 0}
			m["a"]++
			_, hasZero := m["zero"]
			b, hasB := m["b"]
			lib.Probe(m["a"], "2"); lib.Probe(hasZero, "true"); lib.Probe(b, "0"); lib.Probe(hasB, "false")`},
		{"a copy is the same map", "", `m := map[int]int{1: 1}; same := m; delete(same, 1); same[2] = 2; lib.Probe(m[1], "0"); lib.Probe(m[2], "2")`},
		{"a nil map can be read", "", `var m map[int]int; lib.Probe(m[1], "0"); lib.Probe(len(m), "0")`},
		{"an entry on one path only", "", `m := map[int]int{}; if lib.Open() { m[1] = 5 }; lib.Probe(m[1], "0|5")`},
		{"keys of two types differ", `type key string`, `m := map[any]int{"a": 1, key("a"): 2}; lib.Probe(m["a"], "1"); lib.Probe(m[key("a")], "2")`},
		{"a read at an unknown key", "", `m := map[int]int{1: 5}; lib.Probe(m[lib.Number()], "maybe 0|5")`},
		{"a store at an unknown key", "", `m := map[int]int{1: 5}; m[lib.Number()] = 6; lib.Probe(m[1], "maybe 5|6"); lib.Probe(m[2], "maybe 0|6")`},
		{"a delete at an unknown key", "", `m := map[int]int{1: 5}; delete(m, lib.Number()); lib.Probe(m[1], "maybe 0|5")`},
		{"clear", "", `m := map[int]int{1: 5}; clear(m); lib.Probe(m[1], "maybe 0")`},
	})
}
