package recipe

import (
	"maps"
	"path"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// A Word is one of a command line.
type Word struct {
	Text string
	// From is the index of the container's word that it is, or is a part of. It is FromImage for the image's own.
	From int
	// IsPart is set if it comes from a script.
	IsPart bool
}

// FromImage is the origin of a word that the container does not have.
const FromImage = -1

func texts(words []Word) []string {
	all := make([]string, len(words))
	for i, word := range words {
		all[i] = word.Text
	}
	return all
}

// A Container is what a manifest says of how an image is run.
type Container struct {
	Command, Args []string
	// Env has its variables. For a value that is not known, any placeholder will do.
	Env map[string]string
	// OpenEnv is set if it may have others.
	OpenEnv bool
}

// A Process is what a container runs in the end, past init processes, shells and entry scripts.
type Process struct {
	// Binary is "" if it is up to an image that is not in view.
	Binary string
	Args   []Word
	// Env has the variables of the image, the container and the scripts.
	Env     map[string]string
	OpenEnv bool
	// Stuck is set if Binary is a wrapper, a shell or a script that was not understood. Script then has its text, if that is in view.
	Stuck  bool
	Script string
}

// Start returns the process that a container of an image starts. The image is nil if its recipe is not known.
func Start(image *Image, c Container) Process {
	p := Process{Env: map[string]string{}, OpenEnv: c.OpenEnv}
	var words []Word
	for i, text := range slices.Concat(c.Command, c.Args) {
		words = append(words, Word{Text: text, From: i})
	}
	namesBinary := len(c.Command) > 0
	if image != nil {
		maps.Copy(p.Env, image.Env)
		if len(c.Command) == 0 {
			words = image.complete(words)
			namesBinary = len(words) > 0 && image.isCommand(words[0])
		}
	} else if len(words) > 0 {
		// Behind an init process, or with no entry point, the first argument is the binary.
		namesBinary = namesBinary || path.IsAbs(words[0].Text) || isShell(words[0].Text)
	}
	maps.Copy(p.Env, c.Env)
	if p.Args = words; namesBinary {
		p.run(image, words)
	}
	return p
}

// complete returns the command line of a container that has no command of its own.
func (i *Image) complete(args []Word) (words []Word) {
	own := i.entrypoint
	if len(args) == 0 {
		own = slices.Concat(own, i.cmd)
	}
	for _, text := range own {
		words = append(words, Word{Text: text, From: FromImage})
	}
	return append(words, args...)
}

// isCommand reports whether the first word of a command line is the binary, and not an argument for the entry point of the base image.
func (i *Image) isCommand(first Word) bool {
	if strings.HasPrefix(first.Text, "-") {
		return false
	}
	return first.From == FromImage || strings.Contains(first.Text, "/") || isShell(first.Text) || i.Binary(first.Text).Added
}

func (p *Process) run(image *Image, words []Word) {
	const maxWrappers = 8
	for range maxWrappers {
		p.Binary, p.Args = words[0].Text, words[1:]
		next, isWrapper := p.unwrap(image, words[0].From)
		if !isWrapper {
			return
		}
		if len(next) == 0 {
			break
		}
		words, p.Script = next, ""
	}
	p.Stuck = true
}

// unwrap returns the command that the process hands over to, if it is a wrapper. That is empty if it is not known.
func (p *Process) unwrap(image *Image, from int) (next []Word, isWrapper bool) {
	if image != nil && image.Binary(p.Binary).Package != "" {
		return nil, false
	}
	switch name := path.Base(p.Binary); name {
	case "tini", "tini-static", "dumb-init", "catatonit", "docker-init", "nohup":
		return afterOptions(p.Args, "-p", "-e", "-r", "--rewrite"), true
	case "go-runner":
		return afterOptions(p.Args, "-log-file", "--log-file"), true
	case "gosu", "su-exec":
		return p.Args[min(1, len(p.Args)):], true
	case "env":
		return p.unwrapEnv(), true
	}
	if isShell(p.Binary) {
		return p.unwrapShell(image), true
	}
	if image != nil {
		if script := image.script(p.Binary); script != "" {
			return p.runScript(script, p.Args, from), true
		}
	}
	return nil, path.Ext(p.Binary) == ".sh" || path.Base(p.Binary) == "entrypoint" || strings.HasSuffix(p.Binary, "-entrypoint")
}

// afterOptions returns what follows the options of a wrapper. Those that are named take a value.
func afterOptions(words []Word, withValue ...string) []Word {
	for len(words) > 0 && strings.HasPrefix(words[0].Text, "-") {
		option := words[0].Text
		if words = words[1:]; option == "--" {
			break
		}
		if slices.Contains(withValue, option) && len(words) > 0 {
			words = words[1:]
		}
	}
	return words
}

func (p *Process) unwrapEnv() []Word {
	for i, word := range p.Args {
		name, value, isAssignment := strings.Cut(word.Text, "=")
		switch {
		case word.Text == "--":
		case strings.HasPrefix(name, "-"):
			return nil
		case isAssignment:
			p.Env[name] = value
		default:
			return p.Args[i:]
		}
	}
	return nil
}

func (p *Process) unwrapShell(image *Image) []Word {
	words, isInline := p.Args, false
	for len(words) > 0 && strings.HasPrefix(words[0].Text, "-") {
		option := words[0].Text
		isShort := !strings.HasPrefix(option, "--")
		isInline = isInline || isShort && strings.Contains(option, "c")
		if words = words[1:]; isShort && strings.ContainsAny(option, "oO") && len(words) > 0 {
			words = words[1:]
		}
	}
	switch {
	case len(words) == 0:
		return nil
	case isInline:
		// The word after the script is its $0.
		return p.runScript(words[0].Text, words[min(2, len(words)):], words[0].From)
	case image != nil:
		return p.runScript(image.script(words[0].Text), words[1:], words[0].From)
	}
	return nil
}

// runScript returns the command with which a script ends, if nothing before that can run another in its place.
func (p *Process) runScript(script string, args []Word, from int) []Word {
	p.Script = script
	parsed := parseScript(script)
	if parsed == nil || len(parsed.Stmts) == 0 {
		return nil
	}
	r := &scriptRun{scope: scope{variables: maps.Clone(p.Env), args: args, isClosed: !p.OpenEnv}, process: p}
	statements := sequence(parsed.Stmts)
	final := statements[len(statements)-1]
	for _, statement := range statements[:len(statements)-1] {
		if !r.prepare(statement) {
			return nil
		}
	}
	call, isCall := final.Cmd.(*syntax.CallExpr)
	if !isCall || final.Background || final.Negated {
		return nil
	}
	words := r.fields(call.Args, from)
	for _, a := range call.Assigns {
		r.assign(a, true)
		r.exported = append(r.exported, a.Name.Value)
	}
	if len(words) > 0 && words[0].Text == "exec" {
		words = words[1:]
	}
	if len(words) == 0 || strings.HasPrefix(words[0].Text, "-") || !isKnown(words[0].Text) || r.isOwnBusiness(words[0].Text) {
		return nil
	}
	r.export()
	return words
}

// sequence flattens "a && b" into the statements that run if all goes well.
func sequence(statements []*syntax.Stmt) (flat []*syntax.Stmt) {
	for _, statement := range statements {
		if both, isBinary := statement.Cmd.(*syntax.BinaryCmd); isBinary && both.Op == syntax.AndStmt && !statement.Background && !isTest(both.X) {
			flat = append(flat, sequence([]*syntax.Stmt{both.X, both.Y})...)
		} else {
			flat = append(flat, statement)
		}
	}
	return flat
}

// isTest reports whether a statement is, or ends with, a condition that may well fail.
func isTest(statement *syntax.Stmt) bool {
	switch c := statement.Cmd.(type) {
	case *syntax.CallExpr:
		return len(c.Args) > 0 && slices.Contains([]string{"[", "test", "grep"}, c.Args[0].Lit())
	case *syntax.BinaryCmd:
		return isTest(c.X) || isTest(c.Y)
	}
	return true
}

// A scriptRun is the state of an entry script.
type scriptRun struct {
	scope
	process             *Process
	exported, functions []string
}

// isOwnBusiness reports whether a script that ends with this command must have started its program earlier.
func (r *scriptRun) isOwnBusiness(command string) bool {
	return slices.Contains(r.functions, command) || slices.Contains([]string{"wait", "exit", "sleep", "tail", "echo", "eval"}, command)
}

// prepare takes in a statement that comes before the last. It reports false if that may change what is run.
func (r *scriptRun) prepare(statement *syntax.Stmt) (harmless bool) {
	harmless = true
	syntax.Walk(statement, func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.FuncDecl:
			r.functions = append(r.functions, node.Name.Value)
		case *syntax.WordIter:
			r.variables[node.Name.Value] = Unknown
		case *syntax.DeclClause:
			for _, a := range node.Args {
				if r.assign(a, node == statement.Cmd); a.Name != nil {
					r.exported = append(r.exported, a.Name.Value)
				} else if !strings.HasPrefix(r.text(a.Value), "-") {
					r.openEnv()
				}
			}
		case *syntax.CallExpr:
			harmless = r.prepareCall(node, node == statement.Cmd) && harmless
		}
		return true
	})
	return harmless
}

func (r *scriptRun) prepareCall(call *syntax.CallExpr, surely bool) (harmless bool) {
	if len(call.Args) == 0 {
		for _, a := range call.Assigns {
			r.assign(a, surely)
		}
		return true
	}
	operands := texts(r.fields(call.Args[1:], 0))
	switch call.Args[0].Lit() {
	case "exec":
		return len(call.Args) == 1
	case "shift", "eval":
		return false
	case "set":
		return r.prepareSet(operands)
	case ".", "source":
		for name := range r.variables {
			r.variables[name] = Unknown
		}
		r.openEnv()
	case "read", "unset":
		for _, name := range operands {
			r.variables[name] = Unknown
		}
	}
	return !isAllArguments(call.Args[0].Parts)
}

// prepareSet reports whether a set command only has options, and so leaves the arguments alone.
func (r *scriptRun) prepareSet(operands []string) bool {
	for i, operand := range operands {
		isOption := operand != "--" && (strings.HasPrefix(operand, "-") || strings.HasPrefix(operand, "+"))
		if !isOption && (i == 0 || !strings.HasSuffix(operands[i-1], "o")) {
			return false
		}
		if operand == "allexport" || isOption && strings.Contains(operand, "a") {
			r.openEnv()
		}
	}
	return true
}

func (r *scriptRun) openEnv() { r.isClosed, r.process.OpenEnv = false, true }

// export hands the process the variables that the script has exported or changed.
func (r *scriptRun) export() {
	for name, value := range r.variables {
		if _, inherited := r.process.Env[name]; inherited || slices.Contains(r.exported, name) {
			r.process.Env[name] = value
		}
	}
}
