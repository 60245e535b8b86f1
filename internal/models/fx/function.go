package fx

import (
	"go/types"
	"reflect"
	"strconv"
	"strings"

	"github.com/lelint/lelint/internal/interp"
	"github.com/lelint/lelint/internal/knowledge"
)

// A key is what the container files a value under. At most one of name and group is set.
type key struct {
	typ         types.Type
	name, group string
}

func (k key) is(other key) bool {
	return k.name == other.name && k.group == other.group && types.Identical(k.typ, other.typ)
}

// A function is one that the container calls.
type function struct {
	value   interp.Value
	inputs  []input
	outputs []output
	// failures holds the indices of the results that are errors.
	failures []int
	variadic bool
}

// An input is a parameter, or a field of a struct that embeds fx.In.
type input struct {
	key
	optional bool
	// field is its name in the struct.
	field string
	// isStruct is set if it is such a struct itself, and fields then holds its own inputs.
	isStruct bool
	fields   []input
}

// An output is a result, or a field of a struct that embeds fx.Out.
type output struct {
	key
	result int
	// path leads from the result to the field, with dots.
	path string
	// concrete is the type of the value, if As has it filed as an interface.
	concrete types.Type
}

// annotations are what Annotate says of a function.
type annotations struct {
	paramTags, resultTags []string
	// interfaces holds the arguments of each As: a type for each of the first results.
	interfaces [][]types.Type
}

// dynamicType returns the type of the value in an interface value, or nil.
func (a *application) dynamicType(v interp.Value) types.Type {
	if box, ok := v.(*interp.Box); ok && a.described(v) == nil {
		return types.Unalias(box.Type)
	}
	return nil
}

// function returns the function that an argument of Provide or Invoke is, or nil if it is not modelled.
func (a *application) function(v interp.Value) *function {
	target, notes, ok := a.annotated(v)
	typ := a.dynamicType(target)
	if !ok || typ == nil {
		return nil
	}
	signature, ok := typ.Underlying().(*types.Signature)
	if !ok {
		return nil
	}
	return a.withSignature(target, signature, notes)
}

// supplier returns the constructor that stands for an argument of Supply, or nil.
func (a *application) supplier(v interp.Value) *function {
	target, notes, ok := a.annotated(v)
	typ := a.dynamicType(target)
	if !ok || typ == nil || interp.TypeSymbol(typ).Pkg == knowledge.Fx {
		return nil
	}
	constructor := interp.Native(func(*interp.Call) interp.Value { return a.m.Unbox(target) })
	results := types.NewTuple(types.NewParam(0, nil, "", typ))
	return a.withSignature(constructor, types.NewSignatureType(nil, nil, nil, nil, results, false), notes)
}

// annotated takes a result of Annotate apart. Any other value is its own target, with no annotations.
func (a *application) annotated(v interp.Value) (target interp.Value, notes *annotations, ok bool) {
	outer := a.described(v)
	if outer == nil {
		return v, nil, true
	}
	args, ok := a.arguments(outer.call, 0)
	if !ok || outer.maker != "Annotate" || len(args) == 0 {
		return nil, nil, false
	}
	notes = &annotations{}
	for _, arg := range args[1:] {
		if !a.annotate(notes, a.described(arg)) {
			return nil, nil, false
		}
	}
	return args[0], notes, true
}

func (a *application) annotate(notes *annotations, note *description) bool {
	if note == nil {
		return false
	}
	args, ok := a.arguments(note.call, 0)
	switch note.maker {
	case "ParamTags":
		return ok && a.readTags(&notes.paramTags, args)
	case "ResultTags":
		// After several As, it would tag the results of the first alone.
		return ok && len(notes.interfaces) <= 1 && a.readTags(&notes.resultTags, args)
	case "As":
		var interfaces []types.Type
		for _, arg := range args {
			pointer, isPointer := a.dynamicType(arg).(*types.Pointer)
			if !isPointer {
				return false
			}
			interfaces = append(interfaces, pointer.Elem())
		}
		isFirst := len(notes.interfaces) == 0
		notes.interfaces = append(notes.interfaces, interfaces)
		return ok && (isFirst || notes.resultTags == nil)
	}
	return false
}

func (a *application) readTags(tags *[]string, args []interp.Value) bool {
	if *tags != nil {
		return false
	}
	for _, arg := range args {
		tag, known := interp.Constant(a.m.Unbox(arg))
		if !known {
			return false
		}
		*tags = append(*tags, tag.Text())
	}
	return true
}

func (a *application) withSignature(value interp.Value, signature *types.Signature, notes *annotations) *function {
	fn := &function{value: value, variadic: signature.Variadic()}
	isAnnotated := notes != nil
	if !isAnnotated {
		notes = &annotations{}
	} else if fn.variadic {
		return nil // Annotate has the container fill the last parameter too
	}
	params, results := signature.Params(), signature.Results()
	for i := range params.Len() {
		if fn.variadic && i == params.Len()-1 {
			break
		}
		wanted, ok := a.input(params.At(i).Type(), tagAt(notes.paramTags, i))
		if !ok || wanted.isStruct && notes.paramTags != nil {
			return nil
		}
		fn.inputs = append(fn.inputs, wanted)
	}
	for i := range results.Len() {
		typ := results.At(i).Type()
		switch {
		case interp.TypeSymbol(typ) == interp.Symbol{Name: "error"}:
			fn.failures = append(fn.failures, i)
		case isAnnotated && embeds(typ, "Out"), !a.addOutputs(fn, output{key: key{typ: typ}, result: i}, tagAt(notes.resultTags, i)):
			return nil
		}
	}
	if len(notes.interfaces) > 0 {
		fn.outputs = asInterfaces(fn.outputs, notes.interfaces)
	}
	return fn
}

func tagAt(tags []string, i int) reflect.StructTag {
	if i < len(tags) {
		return reflect.StructTag(tags[i])
	}
	return ""
}

// asInterfaces returns the outputs once for each As.
func asInterfaces(outputs []output, interfaces [][]types.Type) []output {
	var all []output
	for _, as := range interfaces {
		for i, out := range outputs {
			if i < len(as) {
				out.typ, out.concrete = as[i], out.typ
			}
			all = append(all, out)
		}
	}
	return all
}

// input returns what a parameter or a field with this type and tag asks for.
func (a *application) input(typ types.Type, tag reflect.StructTag) (input, bool) {
	if embeds(typ, "In") {
		return a.inputStruct(typ.Underlying().(*types.Struct))
	}
	wanted := input{key: key{typ: typ, name: tag.Get("name"), group: tag.Get("group")}}
	wanted.optional, _ = strconv.ParseBool(tag.Get("optional"))
	if wanted.group != "" {
		slice, ok := typ.Underlying().(*types.Slice)
		if !ok || strings.Contains(wanted.group, ",") { // a soft group calls no provider
			return wanted, false
		}
		wanted.typ = slice.Elem()
	}
	return wanted, interp.IsExact(wanted.typ)
}

func (a *application) inputStruct(shape *types.Struct) (input, bool) {
	wanted := input{isStruct: true}
	for i := range shape.NumFields() {
		field := shape.Field(i)
		if isMarker(field.Type(), "In") || !field.Exported() { // the latter is ignored, or else the application does not start
			continue
		}
		inner, ok := a.input(field.Type(), reflect.StructTag(shape.Tag(i)))
		if !ok {
			return wanted, false
		}
		inner.field = field.Name()
		wanted.fields = append(wanted.fields, inner)
	}
	return wanted, true
}

// addOutputs adds what a result or a field with this tag provides.
func (a *application) addOutputs(fn *function, out output, tag reflect.StructTag) bool {
	if embeds(out.typ, "Out") {
		shape := out.typ.Underlying().(*types.Struct)
		for i := range shape.NumFields() {
			field := shape.Field(i)
			inner := output{key: key{typ: field.Type()}, result: out.result, path: strings.TrimPrefix(out.path+"."+field.Name(), ".")}
			if !isMarker(field.Type(), "Out") && !a.addOutputs(fn, inner, reflect.StructTag(shape.Tag(i))) {
				return false
			}
		}
		return tag == ""
	}
	var option string
	out.name = tag.Get("name")
	out.group, option, _ = strings.Cut(tag.Get("group"), ",")
	if slice, ok := out.typ.Underlying().(*types.Slice); ok && option == "flatten" {
		out.typ = slice.Elem()
	}
	fn.outputs = append(fn.outputs, out)
	// A result with an Error method is a failure, whatever its type.
	method, _, _ := types.LookupFieldOrMethod(out.typ, false, nil, "Error")
	_, fails := method.(*types.Func)
	return interp.IsExact(out.typ) && (!fails || a.m.IsLibraryType(out.typ))
}

// embeds reports whether typ is a struct that embeds fx.In or fx.Out, at any depth.
func embeds(typ types.Type, marker string) bool {
	shape, ok := typ.Underlying().(*types.Struct)
	if !ok {
		return false
	}
	for field := range shape.Fields() {
		if field.Embedded() && (isMarker(field.Type(), marker) || embeds(field.Type(), marker)) {
			return true
		}
	}
	return false
}

func isMarker(typ types.Type, marker string) bool {
	symbol := interp.TypeSymbol(typ)
	return symbol.Name == marker && (symbol.Pkg == knowledge.Fx || symbol.Pkg == knowledge.Dig)
}
