package oracle

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os/exec"
	"strings"
	"time"
)

// timeLimit is far above what any run needs. It gives a name to one that hangs.
const timeLimit = time.Minute

// An observation is one call of NewManager, as the stub printed it.
type observation struct {
	File     string // absolute
	Line     int
	Settings map[string]string
	input    input
}

// observe runs each program of the binary with each of its inputs, and returns
// the observations by program name.
func observe(binary string, programs []program) (map[string][]observation, error) {
	observed := map[string][]observation{}
	for round := 0; ; round++ {
		plan := map[string]input{}
		for _, p := range programs {
			if round < len(p.inputs) {
				plan[p.name] = p.inputs[round]
			}
		}
		if len(plan) == 0 {
			return observed, nil
		}
		// A program that exits ends the process, and the rest need another.
		for len(plan) > 0 {
			if err := runPlan(binary, plan, observed); err != nil {
				return nil, err
			}
		}
	}
}

// runPlan starts the binary once. It takes the programs that had their turn out
// of the plan, and adds what they printed to observed.
func runPlan(binary string, plan map[string]input, observed map[string][]observation) error {
	planText, err := json.Marshal(plan)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(context.Background(), timeLimit)
	defer cancel()
	var stderr strings.Builder
	cmd := exec.CommandContext(ctx, binary)
	cmd.Stdin, cmd.Stderr = bytes.NewReader(planText), &stderr
	stdout, runErr := cmd.Output()

	var current string
	var ran []string
	printed := map[string][]observation{}
	for line := range strings.Lines(string(stdout)) {
		switch event, text, _ := strings.Cut(strings.TrimSpace(line), " "); event {
		case "enter":
			current = text
		case "main":
			ran = append(ran, text)
		case "manager":
			o := observation{input: plan[current]}
			if err := json.Unmarshal([]byte(text), &o); err != nil {
				return err
			}
			printed[current] = append(printed[current], o)
		}
	}
	// Status 1 is an exit on purpose. A panic, a deadlock and an undefined flag give 2.
	if status := cmd.ProcessState.ExitCode(); len(ran) == 0 || status != 0 && status != 1 {
		return fmt.Errorf("program %s is broken: %s: %v\n%s", current, plan[current], runErr, &stderr)
	}
	for _, name := range ran {
		observed[name] = append(observed[name], printed[name]...)
		delete(plan, name)
	}
	return nil
}
