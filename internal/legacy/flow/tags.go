package flow

import (
	"go/ast"
	"reflect"
	"regexp"
	"strconv"
	"strings"
)

// maxTagDepth bounds how far nested structs are filled from their tags.
const maxTagDepth = 6

// Tag returns the tag of a struct field.
func Tag(field *ast.Field) reflect.StructTag {
	if field.Tag == nil {
		return ""
	}
	tag, _ := strconv.Unquote(field.Tag.Value)
	return reflect.StructTag(tag)
}

// EnvNames returns the environment variables that a field's tag names.
func EnvNames(field *ast.Field) []string {
	var names []string
	for _, key := range []string{"env", "envconfig"} {
		value, _ := tagValue(Tag(field), key)
		for name := range strings.SplitSeq(value, ",") {
			if name = strings.TrimSpace(name); name != "" && name == strings.ToUpper(name) {
				names = append(names, name)
			}
		}
	}
	return names
}

// tagValue looks a key up in a tag, also in kong's form kong:"key='value',other".
func tagValue(tag reflect.StructTag, key string) (string, bool) {
	if value, ok := tag.Lookup(key); ok {
		return value, true
	}
	packed, ok := tag.Lookup("kong")
	if !ok {
		return "", false
	}
	match := regexp.MustCompile(`(?:^|,)\s*` + key + `(?:=(?:'([^']*)'|([^,]*)))?\s*(?:,|$)`).FindStringSubmatch(packed)
	if match == nil {
		return "", false
	}
	return match[1] + match[2], true
}

// fillFromEnv stores the variables that the tags of a struct name.
func (m *Machine) fillFromEnv(address Value, depth int) {
	p, ok := address.(*pointer)
	if !ok || depth > maxTagDepth {
		return
	}
	for _, field := range m.structFields(m.typeAt(p)) {
		child := p.child(field.name)
		if names := EnvNames(field.node); len(names) > 0 {
			m.store(child, m.env(names[0], m.peek(child), field.node.Tag.Pos()), field.node.Pos())
		} else if m.isStruct(field.typ) {
			m.fillFromEnv(child, depth+1)
		}
	}
}

// kebab turns LeaderElectionID into leader-election-id.
func kebab(name string) string { return strings.Join(Words(name), "-") }

// Words splits an identifier or a flag's name into its lower-case words.
func Words(name string) []string {
	isUpper := func(i int) bool { return i < len(name) && 'A' <= name[i] && name[i] <= 'Z' }
	isLower := func(i int) bool { return i < len(name) && 'a' <= name[i] && name[i] <= 'z' }
	var spaced strings.Builder
	for i := range len(name) {
		if i > 0 && isUpper(i) && (!isUpper(i-1) || isLower(i+1)) {
			spaced.WriteByte(' ')
		}
		spaced.WriteByte(name[i])
	}
	return strings.FieldsFunc(strings.ToLower(spaced.String()), func(r rune) bool { return strings.ContainsRune(" -_.", r) })
}
