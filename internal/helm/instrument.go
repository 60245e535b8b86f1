package helm

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"text/template/parse"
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
	case *parse.IdentifierNode:
		n.grows = n.grows || buildsCollection(part.Ident)
	case *parse.ChainNode:
		w.survey(part.Node, n, names)
	case *parse.PipeNode:
		for _, command := range part.Cmds {
			w.survey(command, n, names)
		}
	case *parse.CommandNode:
		function := part.Args[0].String()
		for _, arg := range part.Args {
			if literal, ok := arg.(*parse.StringNode); ok && (function == "eq" || function == "ne") {
				n.literals = append(n.literals, literal.Text)
			}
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
