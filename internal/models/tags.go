package models

import (
	"reflect"
	"regexp"
	"strings"
)

// EnvNames returns the environment variables that a struct tag names.
func EnvNames(tag string) []string {
	var names []string
	for _, key := range []string{"env", "envconfig"} {
		value, _ := TagValue(tag, key)
		for name := range strings.SplitSeq(value, ",") {
			// Options such as "required" are in lower case.
			if name = strings.TrimSpace(name); name != "" && name == strings.ToUpper(name) {
				names = append(names, name)
			}
		}
	}
	return names
}

// TagValue looks a key up in a struct tag, also in kong's form kong:"key='value',other".
func TagValue(tag, key string) (string, bool) {
	if value, ok := reflect.StructTag(tag).Lookup(key); ok {
		return value, true
	}
	packed, ok := reflect.StructTag(tag).Lookup("kong")
	if !ok {
		return "", false
	}
	match := regexp.MustCompile(`(?:^|,)\s*` + key + `(?:=(?:'([^']*)'|([^,]*)))?\s*(?:,|$)`).FindStringSubmatch(packed)
	if match == nil {
		return "", false
	}
	return match[1] + match[2], true
}
