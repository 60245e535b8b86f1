package parsers

import (
	"context"
	"encoding/json"
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// timeLimit is far above what any run needs. It gives a name to one that hangs.
const timeLimit = time.Minute

// An outcome is what a program really did.
type outcome struct {
	// Line is that of the call of NewManager, or 0. Settings are named as lelint names them.
	Line     int
	Settings map[string]string
	// idle is set if it got past its parser and said that it starts no manager.
	idle bool
	// failed is set if its exit status was not 0.
	failed bool
	// said is the start of what else it printed.
	said string
}

func (o outcome) started() bool { return o.Line != 0 }
func (o outcome) refused() bool { return !o.started() && !o.idle }
func (o outcome) elects() bool  { return o.Settings["enabled"] == "true" }

func (o outcome) String() string {
	switch {
	case o.started():
		return fmt.Sprintf("starts at line %d with %v", o.Line, o.Settings)
	case o.idle:
		return "takes the arguments, and starts no manager"
	}
	return fmt.Sprintf("does not start: %q", o.said)
}

// run runs one program of the binary, in a process of its own.
func run(t *testing.T, binary, name string, in input) outcome {
	ctx, cancel := context.WithTimeout(t.Context(), timeLimit)
	defer cancel()
	cmd := exec.CommandContext(ctx, binary, in.args...)
	cmd.Args[0], cmd.Env, cmd.Dir = "/"+name, in.environ(), filepath.Dir(binary)
	printed, err := cmd.CombinedOutput()
	if cmd.ProcessState == nil || !cmd.ProcessState.Exited() {
		t.Errorf("%s with %s: %v", name, in, err)
	}
	o := outcome{failed: err != nil}
	for line := range strings.Lines(string(printed)) {
		line = strings.TrimSpace(line)
		switch options, isManager := strings.CutPrefix(line, "manager {"); {
		case isManager:
			if o.started() {
				t.Errorf("%s with %s starts two managers", name, in)
			}
			if err := json.Unmarshal([]byte("{"+options), &o); err != nil {
				t.Errorf("%s with %s: %v", name, in, err)
			}
		case line == "idle":
			o.idle = true
		case o.said == "":
			o.said = line
		}
	}
	return o
}
