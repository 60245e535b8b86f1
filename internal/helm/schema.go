package helm

import (
	"bytes"
	"encoding/json"
	"errors"
	"slices"

	"github.com/santhosh-tekuri/jsonschema/v6"
)

// schemaRefuses reports whether the chart's values.schema.json refuses a value that a variant sets.
// Unknown stands for one that it would take.
func (s *search) schemaRefuses(r *Release) bool {
	set := slices.DeleteFunc(slices.Clone(r.Set), func(a Assignment) bool { return a.isUnknown() })
	if len(set) == 0 || s.schema() == nil {
		return false
	}
	for _, fault := range s.faults(r) {
		isUnknown := func(a Assignment) bool {
			return a.isUnknown() && len(fault) >= len(a.path) && slices.Equal(fault[:len(a.path)], a.path)
		}
		isOld := func(other valuePath) bool { return slices.Equal(other, fault) }
		if !slices.ContainsFunc(r.Set, isUnknown) && !slices.ContainsFunc(s.faults(s.base), isOld) {
			return true
		}
	}
	return false
}

// compileSchema returns nil for a schema that is missing, is not valid or refers to another.
func compileSchema(text []byte) *jsonschema.Schema {
	const name = "file:///values.schema.json"
	compiler := jsonschema.NewCompiler()
	compiler.UseLoader(jsonschema.SchemeURLLoader{})
	document, err := jsonschema.UnmarshalJSON(bytes.NewReader(text))
	if err != nil || compiler.AddResource(name, document) != nil {
		return nil
	}
	schema, _ := compiler.Compile(name)
	return schema
}

// faults returns the values of a rendering that the schema refuses.
func (s *search) faults(r *Release) (paths []valuePath) {
	text, err := json.Marshal(r.values)
	if err != nil {
		return nil
	}
	values, _ := jsonschema.UnmarshalJSON(bytes.NewReader(text)) // it has just been written
	var collect func(*jsonschema.ValidationError)
	collect = func(fault *jsonschema.ValidationError) {
		if len(fault.Causes) == 0 {
			paths = append(paths, fault.InstanceLocation)
		}
		for _, cause := range fault.Causes {
			collect(cause)
		}
	}
	if fault, ok := errors.AsType[*jsonschema.ValidationError](s.schema().Validate(values)); ok {
		collect(fault)
	}
	return paths
}
