package recipe

import (
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// maxNesting bounds the brackets and compound commands of a script, for each of which the parser recurses.
const maxNesting = 5000

// A scope is what the words of a script are expanded in.
type scope struct {
	variables map[string]string
	// args are $1 and those after it.
	args []Word
	// isClosed is set if no other variable is set, but for those that every container has.
	isClosed bool
}

func parseScript(script string) *syntax.File {
	if strings.Count(script, "(")+strings.Count(script, "{") > maxNesting {
		return nil
	}
	parsed, err := syntax.NewParser().Parse(strings.NewReader(script), "")
	if err != nil {
		return nil
	}
	return parsed
}

func isShell(command string) bool {
	return slices.Contains([]string{"sh", "bash", "ash", "dash"}, path.Base(command))
}

// fields expands words as a shell does, but for patterns of file names. New words get from for their origin.
func (s *scope) fields(words []*syntax.Word, from int) (fields []Word) {
	for _, word := range words {
		if isAllArguments(word.Parts) {
			fields = append(fields, s.args...)
			continue
		}
		for _, text := range s.split(word) {
			fields = append(fields, Word{Text: text, From: from, IsPart: true})
		}
	}
	return fields
}

// isAllArguments reports whether a word is "$@", $@ or $*.
func isAllArguments(parts []syntax.WordPart) bool {
	if len(parts) != 1 {
		return false
	}
	if quoted, isQuoted := parts[0].(*syntax.DblQuoted); isQuoted {
		return len(quoted.Parts) == 1 && plainVariable(quoted.Parts[0]) == "@"
	}
	return plainVariable(parts[0]) == "@" || plainVariable(parts[0]) == "*"
}

// plainVariable returns the name in $NAME or ${NAME}, or "".
func plainVariable(part syntax.WordPart) string {
	if p, isParameter := part.(*syntax.ParamExp); isParameter && p.Exp == nil && isSimple(p) {
		return p.Param.Value
	}
	return ""
}

func isSimple(p *syntax.ParamExp) bool {
	return p.Param != nil && !p.Excl && !p.Length && p.Index == nil && p.Slice == nil && p.Repl == nil && p.Names == 0
}

// split expands a word, and splits what its unquoted variables hold.
func (s *scope) split(word *syntax.Word) []string {
	const gap = "\x00"
	var text strings.Builder
	isQuoted := false
	for _, part := range word.Parts {
		value := s.part(part, false)
		switch part.(type) {
		case *syntax.ParamExp:
			value = strings.NewReplacer(" ", gap, "\t", gap, "\n", gap).Replace(value)
			// Only a whole word is taken to vanish: a part is more likely from a variable that is not in view.
			if name := plainVariable(part); len(word.Parts) == 1 && s.lacks(name) {
				value = ""
			}
		case *syntax.SglQuoted, *syntax.DblQuoted:
			isQuoted = true
		}
		text.WriteString(value)
	}
	if text.Len() == 0 && isQuoted {
		return []string{""}
	}
	return strings.FieldsFunc(text.String(), func(c rune) bool { return c == 0 })
}

func (s *scope) lacks(name string) bool {
	_, isSet := s.variables[name]
	isAlwaysSet := slices.Contains([]string{"HOME", "HOSTNAME", "PATH", "PWD"}, name) || strings.Contains(name, "_SERVICE_")
	return s.isClosed && syntax.ValidName(name) && !isSet && !isAlwaysSet
}

// text expands a word without splitting it.
func (s *scope) text(word *syntax.Word) string {
	if word == nil {
		return ""
	}
	return s.join(word.Parts, false)
}

func (s *scope) join(parts []syntax.WordPart, isQuoted bool) string {
	var text strings.Builder
	for _, part := range parts {
		if text.WriteString(s.part(part, isQuoted)); text.Len() > maxText {
			return Unknown
		}
	}
	return text.String()
}

func (s *scope) part(part syntax.WordPart, isQuoted bool) string {
	switch part := part.(type) {
	case *syntax.Lit:
		return unescape(part.Value, isQuoted)
	case *syntax.SglQuoted:
		if !part.Dollar {
			return part.Value
		}
	case *syntax.DblQuoted:
		return s.join(part.Parts, true)
	case *syntax.ParamExp:
		if isSimple(part) {
			return s.parameter(part)
		}
	}
	return Unknown
}

func unescape(text string, isQuoted bool) string {
	var out strings.Builder
	for i := 0; i < len(text); i++ {
		if text[i] == '\\' && i+1 < len(text) && (!isQuoted || strings.IndexByte("$`\"\\", text[i+1]) >= 0) {
			i++
		}
		out.WriteByte(text[i])
	}
	return out.String()
}

func (s *scope) parameter(p *syntax.ParamExp) string {
	name := p.Param.Value
	value, isSet := s.variables[name]
	if n, err := strconv.Atoi(name); err == nil && n >= 1 && n <= len(s.args) {
		value, isSet = s.args[n-1].Text, true
	}
	if p.Exp == nil && isSet {
		return value
	}
	if p.Exp == nil || p.Exp.Op != syntax.DefaultUnset && p.Exp.Op != syntax.DefaultUnsetOrNull {
		return Unknown
	}
	switch {
	case s.lacks(name), isSet && value == "" && p.Exp.Op == syntax.DefaultUnsetOrNull:
		return s.text(p.Exp.Word)
	case isSet:
		return value
	}
	return Unknown
}

// assign sets a variable. One that is not surely set becomes unknown.
func (s *scope) assign(a *syntax.Assign, surely bool) {
	switch {
	case a.Name == nil || a.Naked:
	case surely && !a.Append && a.Array == nil && a.Index == nil:
		s.variables[a.Name.Value] = s.text(a.Value)
	default:
		s.variables[a.Name.Value] = Unknown
	}
}

// A command is a simple command of a build script.
type command struct {
	words     []string
	dir       string
	variables map[string]string
}

// commandsIn returns all the commands of a script that starts in dir, whatever the conditions around them.
func commandsIn(script, dir string, variables map[string]string) []command {
	parsed := parseScript(script)
	if parsed == nil {
		return nil
	}
	w := &scriptWalk{scope: scope{variables: maps.Clone(variables)}, dir: dir}
	syntax.Walk(parsed, w.visit)
	return w.commands
}

type scriptWalk struct {
	scope
	dir      string
	commands []command
}

func (w *scriptWalk) visit(node syntax.Node) bool {
	switch node := node.(type) {
	case *syntax.Subshell:
		dir := w.dir
		for _, statement := range node.Stmts {
			syntax.Walk(statement, w.visit)
		}
		w.dir = dir
		return false
	case *syntax.WordIter:
		w.variables[node.Name.Value] = Unknown
	case *syntax.DeclClause:
		for _, a := range node.Args {
			w.assign(a, true)
		}
	case *syntax.CallExpr:
		w.call(node)
		return false
	}
	return true
}

func (w *scriptWalk) call(call *syntax.CallExpr) {
	words := texts(w.fields(call.Args, 0))
	environment := &w.scope
	if len(words) > 0 && len(call.Assigns) > 0 {
		environment = &scope{variables: maps.Clone(w.variables)}
	}
	for _, a := range call.Assigns {
		environment.assign(a, true)
	}
	if len(words) == 2 && words[0] == "cd" {
		w.dir = resolve(w.dir, words[1])
	} else if len(words) > 0 {
		w.commands = append(w.commands, command{words, w.dir, environment.variables})
	}
}
