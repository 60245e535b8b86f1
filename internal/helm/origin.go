package helm

import (
	"regexp"
	"slices"
	"sort"
	"strings"

	"go.yaml.in/yaml/v3"
)

// An Output is what one template prints.
type Output struct {
	// File is the template.
	File string
	// Text has the lines that Helm prints. One that is all [Unknown] is made an item or a field, so that it is YAML.
	Text string
	// Doubtful is set if the cluster, or a template that is missing, decides whether it has something for election or rights.
	Doubtful bool

	root       *piece
	conditions []*piece
	layers     []layer
	printed    string
	// lines holds the offset of each line in printed. It and segments are made when first needed.
	lines    []int
	segments []segment
}

// A segment is a run of the output that one piece has printed, from an offset in that piece's text.
type segment struct {
	start, offset int
	*piece
}

// An Origin says where some text of the output comes from.
type Origin struct {
	// Pos is where its start is written.
	Pos Position
	// Value names the value that it ends with, or else one that decides whether it is there. It is "" if there is none.
	Value string
	// ValuePos is where a values file gives the value that it ends with, or zero.
	ValuePos Position
}

func (o *Output) finish(t *templates, layers []layer) {
	o.layers, o.printed = layers, printedBy(o.root.inner)
	o.Text = fillGaps(o.printed)
	for _, p := range o.conditions {
		if p.doubtful && !o.Doubtful {
			text := t.textOf(p.arms[0]) + t.textOf(p.arms[1])
			o.Doubtful = MentionsElection(text) || strings.Contains(text, "Role")
		}
	}
}

func printedBy(pieces []*piece) string {
	var text strings.Builder
	for _, p := range pieces {
		text.WriteString(p.printed)
	}
	return text.String()
}

// fillGaps makes YAML of each line that is all Unknown, going by the line above it.
func fillGaps(text string) string {
	if !strings.Contains(text, Unknown) {
		return text
	}
	opensList := regexp.MustCompile(`\b(args|command|env|envFrom|rules|subjects|containers|verbs|resources|resourceNames):$`)
	indentOf := func(line string) int { return len(line) - len(strings.TrimLeft(line, " ")) }
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		if strings.TrimSpace(line) != Unknown {
			continue
		}
		filled := Unknown + ": " + Unknown
		for _, above := range slices.Backward(lines[:i]) {
			if content := strings.TrimSpace(above); content != "" && content[0] != '#' && indentOf(above) <= indentOf(line) {
				if indentOf(above) == indentOf(line) && strings.HasPrefix(content, "- ") || opensList.MatchString(content) {
					filled = "- " + Unknown
				}
				break
			}
		}
		lines[i] = line[:indentOf(line)] + filled
	}
	return strings.Join(lines, "\n")
}

func (o *Output) allSegments() []segment {
	if o.segments == nil {
		o.segments = segmentsOf(o.root.inner)
	}
	return o.segments
}

// segmentsOf splits what some pieces have printed among the innermost pieces that are known to have printed it.
func segmentsOf(pieces []*piece) (segments []segment) {
	start := 0
	for _, p := range pieces {
		if p.printed != "" {
			segments = append(segments, segment{start, 0, p})
		}
		if len(p.inner) > 0 {
			segments = appendInner(segments, p, start)
		}
		start += len(p.printed)
	}
	return segments
}

// appendInner finds, line by line, what the templates inside a piece have printed in what it has printed itself.
// Functions such as nindent and quote add to a line, and toYaml may move it.
func appendInner(segments []segment, p *piece, start int) []segment {
	type innerLine struct {
		content string
		offset  int
	}
	var lines []innerLine
	byContent, offset := map[string]int{}, 0
	for line := range strings.Lines(printedBy(p.inner)) {
		if content := strings.TrimSpace(line); content != "" {
			if _, repeats := byContent[content]; !repeats {
				byContent[content] = len(lines)
			}
			lines = append(lines, innerLine{content, offset + strings.Index(line, content)})
		}
		offset += len(line)
	}
	inner, next, offset := segmentsOf(p.inner), 0, 0
	for line := range strings.Lines(p.printed) {
		lineStart := offset
		offset += len(line)
		if next == len(lines) || !strings.Contains(line, lines[next].content) {
			moved, found := byContent[strings.TrimSpace(line)]
			if !found {
				continue
			}
			next = moved
		}
		match := lines[next]
		next++
		at := lineStart + strings.Index(line, match.content)
		for _, s := range overlapping(inner, match.offset, len(match.content)) {
			from := max(s.start, match.offset)
			if s.source.file != "" || len(s.values) > 0 { // the text of a string for tpl has no place of its own
				segments = append(segments, segment{start + at + from - match.offset, s.offset + from - s.start, s.piece})
			} else {
				segments = append(segments, segment{start + at + from - match.offset, at + from - match.offset, p})
			}
		}
		segments = append(segments, segment{start + at + len(match.content), at + len(match.content), p})
	}
	return segments
}

// overlapping returns the segments that have a part of the text at some offset.
func overlapping(segments []segment, offset, length int) []segment {
	first := sort.Search(len(segments), func(i int) bool { return segments[i].start > offset }) - 1
	end := sort.Search(len(segments), func(i int) bool { return segments[i].start >= offset+max(length, 1) })
	return segments[max(first, 0):end]
}

// Origin says where the text comes from that starts at a line and column of Text. scalar is what it means, if it is one.
func (o *Output) Origin(line, column int, scalar string) Origin {
	if o.lines == nil {
		o.lines = []int{0}
		for text := range strings.Lines(o.printed) {
			o.lines = append(o.lines, o.lines[len(o.lines)-1]+len(text))
		}
	}
	if line < 1 || line >= len(o.lines) {
		return Origin{Pos: Position{File: o.File}}
	}
	offset := min(o.lines[line-1]+max(column-1, 0), o.lines[line]-1)
	rest := strings.TrimRight(o.printed[offset:o.lines[line]], "\n")
	length := len(scalar) + max(strings.Index(rest, scalar), 0)
	segments := overlapping(o.allSegments(), offset, min(length, len(rest)))
	origin := Origin{Pos: o.position(segments[0], offset, rest, scalar)}
	if guard := segments[0].guard; guard != nil {
		origin.Value = guard.String()
	}
	for _, s := range segments {
		if s.kind == printNode && len(s.within) > 0 {
			origin.Value, origin.ValuePos = o.valueOf(s.piece, scalar)
		}
	}
	return origin
}

// position returns where the text at an offset is written. rest is the line from there on.
func (o *Output) position(s segment, offset int, rest, scalar string) Position {
	within := s.offset + offset - s.start
	if s.kind == textNode {
		return s.source.position(s.node.offset + within)
	}
	if scalar == "" { // a mapping or a list goes by its first key or item
		scalar, _, _ = strings.Cut(strings.TrimLeft(rest, "- "), ":")
	}
	// The nth line that ends with a word is taken for the nth place where the value has it.
	earlier := 0
	for line := range strings.Lines(s.printed[:min(within, len(s.printed))]) {
		if word := strings.Trim(line, "-:'\" \n"); word == strings.TrimLeft(scalar, "-") && strings.HasSuffix(line, "\n") {
			earlier++
		}
	}
	for _, path := range s.values {
		list, file := written(o.layers, path)
		if list == nil || list.Kind == yaml.ScalarNode {
			continue
		}
		if matches := slices.DeleteFunc(scalarsIn(list), func(n *yaml.Node) bool { return n.Value != scalar }); len(matches) > 0 {
			match := matches[min(earlier, len(matches)-1)]
			return Position{file, match.Line, match.Column}
		}
	}
	if s.source.file == "" {
		return Position{File: o.File}
	}
	return s.source.position(strings.LastIndex(s.source.text[:s.node.offset], "{{"))
}

// valueOf returns the value that a piece has put into a scalar, and where a file gives it.
func (o *Output) valueOf(p *piece, scalar string) (string, Position) {
	for _, path := range p.within {
		node, file := written(o.layers, path)
		if node == nil {
			continue
		}
		for _, leaf := range scalarsIn(node) {
			isPart := leaf == node || strings.HasSuffix(scalar, "="+leaf.Value)
			if leaf.Value == scalar || isPart && leaf.Value != "" && strings.Contains(p.printed, leaf.Value) {
				return path.String(), Position{file, leaf.Line, leaf.Column}
			}
		}
	}
	return p.within[0].String(), Position{}
}
