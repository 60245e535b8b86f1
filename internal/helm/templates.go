package helm

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"text/template/parse"
)

// A source is the text of a template file, or a string that is given to tpl.
type source struct {
	// name is its path in its chart, and file the one that positions name. Both are empty for a string.
	name, file string
	text       string
	isPacked   bool

	// trees holds its body, under name, and the templates that it defines. err is set instead if it does not parse.
	trees map[string]*parse.Tree
	err   error
	// instrumented is what Helm gets.
	instrumented []byte
	body         *node
}

// A node is some text or a pipeline of a template. The instrumented template refers to it by its index.
type node struct {
	source *source
	offset int
	kind   nodeKind
	// under is the innermost condition around it, or nil.
	under *node
	// text is what a textNode prints.
	text string

	// reads holds what the pipeline reads, in the order of the arguments of lelintEnter.
	reads []read
	// declarer is the node that declared the variable which this one assigns to.
	declarer *node
	// literals holds the strings that it compares something with.
	literals []string
	// grows is set if it may build a larger list or mapping.
	grows bool
	// arms holds the body of a condition, and its else.
	arms [2]*parse.ListNode
}

type nodeKind int

const (
	textNode nodeKind = iota
	// printNode prints the value of its pipeline.
	printNode
	// silentNode assigns it to a variable, or gives it to a template.
	silentNode
	// conditionNode is an if, a with or a range.
	conditionNode
	// fileNode is the whole body of a file.
	fileNode
)

// templates holds all that is known of a chart's templates before they run.
type templates struct {
	sources []*source
	nodes   []*node
	// defined holds the body of each named template.
	defined map[string]*parse.ListNode
	// strings holds what tpl has been given.
	strings map[string]*source
	// reached holds the results of textOf.
	reached map[*parse.ListNode]string
	// electing holds those of armMentionsElection.
	electing map[*parse.ListNode]bool
}

func newTemplates(root *part) *templates {
	t := &templates{defined: map[string]*parse.ListNode{}, strings: map[string]*source{}, reached: map[*parse.ListNode]string{}, electing: map[*parse.ListNode]bool{}}
	var collect func(*part)
	collect = func(p *part) {
		for _, sub := range p.parts {
			collect(sub)
		}
		t.sources = append(t.sources, p.sources...)
	}
	collect(root)
	for _, s := range t.sources {
		t.parse(s)
	}
	for _, s := range t.sources {
		t.instrument(s)
	}
	return t
}

func (t *templates) parse(s *source) {
	tree := parse.New(s.name)
	tree.Mode, s.trees = parse.SkipFuncCheck, map[string]*parse.Tree{}
	if _, s.err = tree.Parse(s.text, "", "", s.trees); s.err != nil {
		s.trees = nil
	}
	for name, defined := range s.trees {
		if name != s.name && (t.defined[name] == nil || !parse.IsEmptyTree(defined.Root)) {
			t.defined[name] = defined.Root
		}
	}
}

// position returns that of an offset in the text.
func (s *source) position(offset int) Position {
	if s.isPacked {
		return Position{File: s.file}
	}
	before := s.text[:min(offset, len(s.text))]
	return Position{File: s.file, Line: strings.Count(before, "\n") + 1, Column: len(before) - strings.LastIndexByte(before, '\n')}
}

// instrumentString returns what to give tpl in place of a string.
func (t *templates) instrumentString(text string) string {
	if !strings.Contains(text, "{{") {
		return text
	}
	if t.strings[text] == nil {
		t.strings[text] = &source{text: text}
		t.parse(t.strings[text])
		t.instrument(t.strings[text])
	}
	if s := t.strings[text]; s.err == nil {
		return string(s.instrumented)
	}
	return text // for tpl to refuse
}

func (t *templates) instrument(s *source) {
	w := &rewriter{templates: t, source: s}
	for _, name := range slices.Sorted(maps.Keys(s.trees)) {
		switch root := s.trees[name].Root; {
		case name != s.name && parse.IsEmptyTree(root) && t.defined[name] != root: // it replaces no other of its name
		case name != s.name:
			fmt.Fprintf(&w.out, "{{define %q}}", name)
			w.list(root, scope{})
			w.out.WriteString("{{end}}")
		case s.file == "":
			w.list(root, scope{})
		default:
			s.body = &node{kind: fileNode, arms: [2]*parse.ListNode{root}}
			fmt.Fprintf(&w.out, "{{if lelintFile %d}}", w.add(s.body, root))
			w.list(root, scope{})
			w.out.WriteString("{{end}}")
		}
	}
	s.instrumented = []byte(w.out.String())
}

// textOf returns a part of a template as text, followed by the named templates that it uses.
func (t *templates) textOf(list *parse.ListNode) string {
	if list == nil {
		return ""
	}
	if text, done := t.reached[list]; done {
		return text
	}
	texts, seen := []string{list.String()}, map[string]bool{}
	for i := 0; i < len(texts); i++ {
		for _, keyword := range []string{`include "`, `template "`} {
			for _, after := range strings.Split(texts[i], keyword)[1:] {
				if name, _, _ := strings.Cut(after, `"`); !seen[name] && t.defined[name] != nil {
					seen[name], texts = true, append(texts, t.defined[name].String())
				}
			}
		}
	}
	t.reached[list] = strings.Join(texts, "\n")
	return t.reached[list]
}

func (t *templates) armMentionsElection(arm *parse.ListNode) bool {
	mentions, done := t.electing[arm]
	if !done {
		mentions = MentionsElection(t.textOf(arm))
		t.electing[arm] = mentions
	}
	return mentions
}
