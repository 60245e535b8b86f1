package helm

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"text/template"
	"time"

	"github.com/Masterminds/sprig/v3"
)

// A certificate is what Sprig's generators return.
type certificate struct{ Cert, Key string }

// functions returns the tracer's own, and those that replace Helm's. The types are as text/template needs them.
func (t *tracer) functions() template.FuncMap {
	functions := template.FuncMap{
		"lelintFile": t.file, "lelintText": t.text, "lelintEnter": t.enter, "lelintLeave": t.leave, "lelintDepth": t.descend,
		"lelintStep":    func() (string, error) { return "", t.step(1) },
		"lelintSource":  t.templates.instrumentString,
		"lelintMissing": func(...any) string { t.doubt(); return Unknown },

		"lookup": func(...any) map[string]any { t.doubt(); return map[string]any{} },
		"fail":   func(string) string { t.refusals[t.current()] = true; return "" },
		"required": func(_ string, value any) any {
			if value == nil || value == "" {
				return Unknown
			}
			return value
		},
	}
	maps.Copy(functions, steadyFunctions())
	maps.Copy(functions, t.boundedFunctions())
	return functions
}

// steadyFunctions replace those whose result differs from run to run, or that take long to make it.
func steadyFunctions() template.FuncMap {
	functions := template.FuncMap{
		"now":     func() time.Time { return time.Unix(0, 0).UTC() },
		"randInt": func(low, _ int) int { return low },
		"keys": func(tables ...map[string]any) (keys []string) {
			for _, table := range tables {
				keys = append(keys, slices.Sorted(maps.Keys(table))...)
			}
			return keys
		},
		"values": func(table map[string]any) (values []any) {
			for _, key := range slices.Sorted(maps.Keys(table)) {
				values = append(values, table[key])
			}
			return values
		},
	}
	for name := range strings.FieldsSeq(`randAlphaNum randAlpha randAscii randNumeric randBytes uuidv4 shuffle ago date dateInZone date_in_zone
		htmlDate htmlDateInZone bcrypt htpasswd encryptAES derivePassword genPrivateKey getHostByName`) {
		functions[name] = func(...any) string { return Unknown }
	}
	for name := range strings.FieldsSeq("genCA genCAWithKey genSelfSignedCert genSelfSignedCertWithKey genSignedCert genSignedCertWithKey buildCustomCert") {
		functions[name] = func(...any) certificate { return certificate{Unknown, Unknown} }
	}
	return functions
}

// boundedFunctions replace those that can make much from little.
func (t *tracer) boundedFunctions() template.FuncMap {
	usual := sprig.TxtFuncMap()
	indent := func(spaces int, text string) (string, error) {
		if err := t.meter.text(spaces, strings.Count(text, "\n")+1); err != nil {
			return "", err
		}
		return usual["indent"].(func(int, string) string)(spaces, text), nil
	}
	untilStep := func(start, stop, step int) ([]int, error) {
		if err := t.step(countTo(start, stop, step)); err != nil {
			return nil, err
		}
		return usual["untilStep"].(func(int, int, int) []int)(start, stop, step), nil
	}
	return template.FuncMap{
		"indent": indent, "untilStep": untilStep,
		"nindent": func(spaces int, text string) (string, error) {
			indented, err := indent(spaces, text)
			return "\n" + indented, err
		},
		"until": func(count int) ([]int, error) { return untilStep(0, count, cmp.Or(cmp.Compare(count, 0), 1)) },
		"seq": func(bounds ...int) (string, error) {
			if err := t.step(countTo(slices.Min(append(bounds, 0)), slices.Max(append(bounds, 0)), 1)); err != nil {
				return "", err
			}
			return usual["seq"].(func(...int) string)(bounds...), nil
		},
		"repeat": func(count int, text string) (string, error) {
			if err := t.meter.text(count, len(text)); err != nil {
				return "", err
			}
			return strings.Repeat(text, count), nil
		},
		"replace": func(old, replacement, text string) (string, error) {
			if err := t.meter.text(strings.Count(text, old), len(replacement)); err != nil {
				return "", err
			}
			return strings.ReplaceAll(text, old, replacement), nil
		},
	}
}

func countTo(start, stop, step int) int {
	if step == 0 {
		return 0
	}
	return int(min(max((float64(stop)-float64(start))/float64(step), 0), maxSteps+1))
}
