package helm

import (
	"fmt"
	"maps"
	"path"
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
	// literals holds the strings that it mentions, such as the one that a value is compared with.
	literals []string
	// compares is set if it tests for equality.
	compares bool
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

// A read is an expression such as .Values.a or $x.b.
type read struct {
	// root is "." or a variable, and from the node that gave it its value, if that is in the same template.
	root   string
	from   *node
	fields []string
}

// A scope maps "." and each variable to the node that gave it its value.
type scope map[string]*node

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
		if name != s.name {
			t.defined[name] = defined.Root
		}
	}
}

// isPartial reports whether Helm takes only the named templates from the file.
func (s *source) isPartial() bool { return strings.HasPrefix(path.Base(s.name), "_") }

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
		case name != s.name && parse.IsEmptyTree(root): // which replaces no other of its name
			fmt.Fprintf(&w.out, "{{define %q}}%s{{end}}", name, root)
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

// A rewriter writes the instrumented form of one source. For {{ .Values.a | quote }} it writes
//
//	{{lelintEnter 7 .}}{{.Values.a | quote | lelintLeave 7}}
type rewriter struct {
	*templates
	source *source
	out    strings.Builder
	under  *node
}

func (w *rewriter) add(n *node, at parse.Node) int {
	n.source, n.offset, n.under = w.source, int(at.Position()), w.under
	w.nodes = append(w.nodes, n)
	return len(w.nodes) - 1
}

func (w *rewriter) list(list *parse.ListNode, outer scope) {
	if list == nil {
		return
	}
	names := maps.Clone(outer)
	for _, item := range list.Nodes {
		switch item := item.(type) {
		case *parse.TextNode:
			fmt.Fprintf(&w.out, "{{lelintText %d}}", w.add(&node{text: string(item.Text)}, item))
		case *parse.ActionNode:
			kind := printNode
			if len(item.Pipe.Decl) > 0 {
				kind = silentNode
			}
			w.pipeline("", item.Pipe, &node{kind: kind}, names)
		case *parse.IfNode:
			w.branch("if ", &item.BranchNode, names)
		case *parse.WithNode:
			w.branch("with ", &item.BranchNode, names)
		case *parse.RangeNode:
			w.branch("range ", &item.BranchNode, names)
		case *parse.TemplateNode:
			w.call(item, names)
		default:
			w.out.WriteString(item.String())
		}
	}
}

func (w *rewriter) branch(keyword string, branch *parse.BranchNode, outer scope) {
	n, names := &node{kind: conditionNode, arms: [2]*parse.ListNode{branch.List, branch.ElseList}}, maps.Clone(outer)
	w.pipeline(keyword, branch.Pipe, n, names)
	w.under = n
	defer func() { w.under = n.under }()
	inBody := maps.Clone(names)
	if branch.NodeType != parse.NodeIf {
		inBody["."] = n
		w.out.WriteString("{{lelintStep}}")
	}
	w.list(branch.List, inBody)
	w.out.WriteString("{{else}}")
	w.list(branch.ElseList, names)
	w.out.WriteString("{{end}}")
}

func (w *rewriter) call(call *parse.TemplateNode, names scope) {
	switch {
	case w.isMissing(call.Name):
		id := w.add(&node{kind: printNode}, call)
		fmt.Fprintf(&w.out, "{{lelintEnter %d}}{{lelintMissing | lelintLeave %d}}", id, id)
		return
	case call.Pipe == nil:
		fmt.Fprintf(&w.out, "{{lelintDepth 1}}%s", call)
	default:
		w.out.WriteString("{{lelintDepth 1}}")
		w.pipeline(fmt.Sprintf("template %q ", call.Name), call.Pipe, &node{kind: silentNode}, names)
	}
	w.out.WriteString("{{lelintDepth -1}}")
}

// isMissing reports whether no template has a name. One with a slash is that of a file.
func (t *templates) isMissing(name string) bool {
	return t.defined[name] == nil && !strings.Contains(name, "/")
}

func (w *rewriter) pipeline(keyword string, pipe *parse.PipeNode, n *node, names scope) {
	id := w.add(n, pipe)
	pipe = pipe.CopyPipe()
	w.survey(pipe, n, names)
	fmt.Fprintf(&w.out, "{{lelintEnter %d", id)
	for _, r := range n.reads {
		w.out.WriteString(" " + r.root)
	}
	fmt.Fprintf(&w.out, "}}{{%s%s | lelintLeave %d}}", keyword, pipe, id)
	for _, variable := range pipe.Decl {
		if pipe.IsAssign {
			n.declarer = names[variable.Ident[0]]
		} else {
			names[variable.Ident[0]] = n
		}
	}
}

// survey notes what a part of a pipeline reads, and redirects its calls of include and tpl.
func (w *rewriter) survey(part parse.Node, n *node, names scope) {
	if r, ok := readOf(part); ok {
		r.from = names[r.root]
		n.reads = append(n.reads, r)
		return
	}
	switch part := part.(type) {
	case *parse.StringNode:
		n.literals = append(n.literals, part.Text)
	case *parse.IdentifierNode:
		n.grows = n.grows || buildsCollection(part.Ident)
		n.compares = n.compares || part.Ident == "eq" || part.Ident == "ne"
	case *parse.ChainNode:
		w.survey(part.Node, n, names)
	case *parse.PipeNode:
		for _, command := range part.Cmds {
			w.survey(command, n, names)
		}
	case *parse.CommandNode:
		for _, arg := range part.Args {
			w.survey(arg, n, names)
		}
		w.redirect(part)
	}
}

func (w *rewriter) redirect(command *parse.CommandNode) {
	switch function := command.Args[0].String(); {
	case len(command.Args) < 2:
	case function == "tpl":
		command.Args[1] = parse.NewIdentifier(fmt.Sprintf("(lelintSource (%s))", command.Args[1]))
	case function == "include":
		if name, ok := command.Args[1].(*parse.StringNode); ok && w.isMissing(name.Text) {
			command.Args[0] = parse.NewIdentifier("lelintMissing")
		}
	}
}

// readOf returns an expression as a read, if it only selects: by fields, or by index or get with constant keys.
func readOf(expr parse.Node) (read, bool) {
	switch expr := expr.(type) {
	case *parse.DotNode:
		return read{root: "."}, true
	case *parse.FieldNode:
		return read{root: ".", fields: expr.Ident}, true
	case *parse.VariableNode:
		return read{root: expr.Ident[0], fields: expr.Ident[1:]}, true
	case *parse.ChainNode:
		r, ok := readOf(expr.Node)
		r.fields = slices.Concat(r.fields, expr.Field)
		return r, ok
	case *parse.PipeNode:
		if len(expr.Cmds) == 1 {
			return readOf(expr.Cmds[0])
		}
	case *parse.CommandNode:
		if len(expr.Args) == 1 {
			return readOf(expr.Args[0])
		}
		return selection(expr)
	}
	return read{}, false
}

func selection(command *parse.CommandNode) (read, bool) {
	if function := command.Args[0].String(); function != "index" && function != "get" && function != "hasKey" {
		return read{}, false
	}
	r, ok := readOf(command.Args[1])
	for _, arg := range command.Args[2:] {
		key, isConstant := arg.(*parse.StringNode)
		if !isConstant {
			return read{}, false
		}
		r.fields = append(slices.Clip(r.fields), key.Text)
	}
	return r, ok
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
		mentions = mentionsElection(t.textOf(arm))
		t.electing[arm] = mentions
	}
	return mentions
}
