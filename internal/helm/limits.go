package helm

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"
)

// Limits keep time and memory bounded on any chart. Each is several times what large public ones need.
const (
	maxChartBytes    = 64 << 20 // of the files that are read
	bytesPerFile     = 4 << 10  // that each file counts for besides its text
	maxFolderDepth   = 32
	maxSubchartDepth = 8

	maxSteps     = 1_000_000 // actions, rounds of loops, and elements built, in one rendering
	maxTextBytes = 16 << 20  // of one string
	maxWorkBytes = 128 << 20 // of all the strings of one rendering
	maxCallDepth = 100       // of templates that use one another, and of values in values

	maxVariants = 32
)

// A meter counts the work of one rendering.
type meter struct {
	steps, bytes int
	// exceeded is set once a limit is, which ends the rendering of the whole chart.
	exceeded error
}

func (m *meter) exceed(limit int, what string) error {
	m.exceeded = fmt.Errorf("it goes past the limit of %d %s", limit, what)
	return m.exceeded
}

func (m *meter) step(n int) error {
	if m.steps += min(max(n, 1), maxSteps+1); m.steps > maxSteps {
		return m.exceed(maxSteps, "template steps")
	}
	return nil
}

// text allows for a string of count times size bytes.
func (m *meter) text(count, size int) error {
	if size > 0 && count > maxTextBytes/size {
		return m.exceed(maxTextBytes>>20, "MiB in one string")
	}
	if m.bytes += max(count, 0) * size; m.bytes > maxWorkBytes {
		return m.exceed(maxWorkBytes>>20, "MiB of text")
	}
	return nil
}

// weigh allows for a list or mapping as if it were written out, so that one which holds another twice, or itself, is refused.
// isGiven reports whether a mapping is one of the chart's values, which count as one.
func (m *meter) weigh(value any, depth int, isGiven func(map[string]any) bool) error {
	if depth > maxCallDepth {
		return m.exceed(maxCallDepth, "levels of values")
	}
	var elements []any
	if table := asTable(value); table != nil && !isGiven(table) {
		for _, element := range table {
			elements = append(elements, element)
		}
	} else if list, ok := value.([]any); ok {
		elements = list
	} else if text, ok := value.(string); ok && depth > 0 {
		return m.text(1, len(text))
	}
	for _, element := range elements {
		if err := cmp.Or(m.step(1), m.weigh(element, depth+1, isGiven)); err != nil {
			return err
		}
	}
	return nil
}

// buildsCollection reports whether a function of Sprig makes a list or a mapping from others.
func buildsCollection(function string) bool {
	function = strings.ToLower(strings.TrimPrefix(function, "must"))
	return slices.Contains([]string{"list", "tuple", "dict", "append", "push", "prepend", "concat", "set", "merge", "mergeoverwrite"}, function)
}

// identity tells one mapping from another.
func identity(table map[string]any) uintptr { return reflect.ValueOf(table).Pointer() }
