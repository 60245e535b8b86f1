package parsers

import (
	"fmt"
	"strings"
)

// A kind is the type of an option, named as in flag.Bool and flag.Duration.
type kind string

const (
	boolKind     kind = "Bool"
	stringKind   kind = "String"
	intKind      kind = "Int"
	durationKind kind = "Duration"
)

func (k kind) goType() string {
	if k == durationKind {
		return "time.Duration"
	}
	return strings.ToLower(string(k))
}

// An option is something that a program reads from a flag or a variable.
type option struct {
	kind kind
	// name, short and variable are spelt as in leader-elect, l and LEADER_ELECT.
	// A generator changes or clears them to match what it writes.
	name, short, variable string
	// ident is an exported Go name for it.
	ident string
	// fallback is its default, as on a command line.
	fallback string
	// field is the field of ctrl.Options that it sets, or "".
	field string
	// inverted is set if true turns election off.
	inverted bool
	// value is the Go expression for it after parsing. The generator sets it.
	value string
}

// literal returns the default as Go.
func (o *option) literal() string { return o.kind.literal(o.fallback) }

// literal returns Go for a value as goodValue spells it.
func (k kind) literal(text string) string {
	switch k {
	case stringKind:
		return fmt.Sprintf("%q", text)
	case durationKind:
		return strings.TrimSuffix(text, "s") + " * time.Second"
	}
	return text
}

// drawOptions returns the switch for election, then some other settings of it, and some options that have no bearing on it.
func drawOptions(r random) []*option {
	enabled := &option{kind: boolKind, short: "l", field: "LeaderElection", fallback: pick(r, "false", "false", "true")}
	enabled.name = pick(r, "leader-elect", "leader-elect", "enable-leader-election", "leader-election", "disable-leader-election")
	enabled.inverted = strings.HasPrefix(enabled.name, "disable")
	options := []*option{enabled}
	for _, o := range []*option{
		{kind: stringKind, name: "leader-election-id", short: "i", field: "LeaderElectionID", fallback: "lock"},
		{kind: stringKind, name: "leader-election-namespace", short: "n", field: "LeaderElectionNamespace", fallback: pick(r, "", "system")},
		{kind: durationKind, name: "leader-elect-lease-duration", short: "d", field: "LeaseDuration", fallback: "30s"},
		{kind: boolKind, name: "leader-elect-release", short: "r", field: "LeaderElectionReleaseOnCancel", fallback: pick(r, "false", "true")},
		{kind: boolKind, name: "metrics-secure", short: "s", fallback: pick(r, "false", "true")},
		{kind: stringKind, name: "metrics-bind-address", short: "m", fallback: ":8080"},
		{kind: intKind, name: "workers", short: "w", fallback: "2"},
		{kind: durationKind, name: "sync-period", short: "p", fallback: "60s"},
	} {
		if r.chance(45) {
			options = append(options, o)
		}
	}
	for _, o := range options {
		o.variable = strings.ToUpper(strings.ReplaceAll(o.name, "-", "_"))
		for word := range strings.SplitSeq(o.name, "-") {
			o.ident += strings.ToUpper(word[:1]) + word[1:]
		}
		if r.chance(50) {
			o.short = ""
		}
	}
	return options
}

// goodValue returns a value that every library takes.
func (k kind) goodValue(r random) string {
	switch k {
	case boolKind:
		return pick(r, "true", "false")
	case intKind:
		return pick(r, "1", "4", "20")
	case durationKind:
		return pick(r, "20s", "45s", "90s")
	}
	return pick(r, "alpha", "beta", "ops.example.com")
}

// oddValue returns a value on which libraries differ, or that all refuse.
func (k kind) oddValue(r random) string {
	switch k {
	case boolKind:
		return pick(r, "", "1", "0", "t", "F", "TRUE", "False", "tRuE", "yes", "no", "on", "off", "y", "2", " true", "maybe")
	case intKind:
		return pick(r, "", "-1", "+3", "0x10", "010", "08", "1_0", "1.5", "1e2", "many", "99999999999999999999")
	case durationKind:
		return pick(r, "", "0", "30", "1m30s", "1.5m", "-20s", "1d", "20S", "20 s", "soon")
	}
	return pick(r, "", "-", "--", "-x", "--leader-elect", "true", "false", "a=b", "=a", "a,b", "a b", " a", `"a"`, "help", "run")
}

// idle is the code with which a program says that it got past its parser, and will start no manager.
const idle = `fmt.Println("\nidle")`

// startManager returns the statements that start a manager with the options' values.
func startManager(options []*option) string {
	var c, fields code
	hasID := false
	for _, o := range options {
		switch {
		case o.value == "":
		case o.field == "":
			c.line("_ = %s", o.value)
		case o.kind == durationKind:
			c.line("chosen%s := %s", o.field, o.value)
			fields.line("%s: &chosen%[1]s,", o.field)
		case o.inverted:
			fields.line("%s: !(%s),", o.field, o.value)
		default:
			fields.line("%s: %s,", o.field, o.value)
			hasID = hasID || o.field == "LeaderElectionID"
		}
	}
	if !hasID {
		fields.line(`LeaderElectionID: "lock",`)
	}
	c.line("mgr, mgrErr := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{\n%s})", &fields)
	c.line("if mgrErr != nil { os.Exit(1) }")
	c.line("if err := mgr.Start(ctrl.SetupSignalHandler()); err != nil { os.Exit(1) }")
	return c.String()
}
