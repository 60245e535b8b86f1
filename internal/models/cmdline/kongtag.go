package cmdline

import (
	"reflect"
	"strconv"
	"strings"
	"unicode"

	"github.com/lelint/lelint/internal/knowledge"
)

// A kongTag holds the values of each key in a struct tag.
type kongTag map[string][]string

// parseKongTag reads both of kong's forms: key:"value" other, and kong:"key='value',other".
func parseKongTag(tag string, release knowledge.Version) kongTag {
	items := kongTag{}
	packed, isPacked := reflect.StructTag(tag).Lookup("kong")
	if isPacked {
		items.add(packed, ',', '=', '\'')
	}
	if !isPacked || !release.Before("v1.16.0") {
		items.add(tag, ' ', ':', '"')
	}
	return items
}

func (t kongTag) add(text string, separator, assign, quote byte) {
	for text != "" {
		end := 0
		for quoted := false; end < len(text) && (quoted || text[end] != separator); end++ {
			if text[end] == '\\' && end+1 < len(text) && text[end+1] == quote {
				end++
			} else if text[end] == quote {
				quoted = !quoted
			}
		}
		key, value, _ := strings.Cut(text[:end], string(assign))
		t[key], text = append(t[key], unquoteTagValue(value, quote)), text[min(end+1, len(text)):]
	}
}

func unquoteTagValue(value string, quote byte) string {
	if len(value) < 2 || value[0] != quote {
		return value
	}
	if unquoted, err := strconv.Unquote(value); quote == '"' && err == nil {
		return unquoted
	}
	return strings.ReplaceAll(value[1:len(value)-1], `\'`, "'")
}

func (t kongTag) has(key string) bool { return len(t[key]) > 0 }

func (t kongTag) get(key string) string {
	if !t.has(key) {
		return ""
	}
	return t[key][0]
}

// list returns the names in the values of a key.
func (t kongTag) list(key string) []string {
	return strings.FieldsFunc(strings.Join(t[key], ","), func(r rune) bool { return r == ',' || r == ' ' })
}

// kongWords splits a name where letters, digits and other signs meet, and in front of a capital that starts a word.
func kongWords(name string) (words []string) {
	class := func(r rune) int {
		switch {
		case unicode.IsLower(r):
			return 'a'
		case unicode.IsUpper(r):
			return 'A'
		case unicode.IsDigit(r):
			return '0'
		}
		return '_'
	}
	runes, start := []rune(name), 0
	for i := 1; i <= len(runes); i++ {
		if i < len(runes) {
			last, next := class(runes[i-1]), class(runes[i])
			startsWord := next == 'A' && i+1 < len(runes) && class(runes[i+1]) == 'a'
			if continues := last == next || last == 'A' && next == 'a'; continues && !startsWord {
				continue
			}
		}
		words, start = append(words, string(runes[start:i])), i
	}
	return words
}

// kongVariable returns the name that DefaultEnvars gives the variable of a flag.
func kongVariable(prefix, flag string) string {
	var parts []string
	for _, part := range append([]string{prefix}, kongWords(strings.NewReplacer("-", "_", ".", "_").Replace(flag))...) {
		if part != "_" && strings.TrimSpace(part) != "" {
			parts = append(parts, part)
		}
	}
	return strings.ToUpper(strings.Join(parts, "_"))
}
