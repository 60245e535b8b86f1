package grammar

import "testing"

func TestFF(t *testing.T) {
	p := parser(FF, 4)
	p.Root.Subcommands = []*Command{{Name: "run", Runnable: true, Flags: []int{1, 2, 3}}}
	check(t, program(p), map[string]string{
		"-debug Run -on":   "accepted run on=true debug=true",
		"-- run --name a":  "accepted run name=a",
		"run --debug":      "refused run debug:misplaced",
		"--debug true run": "accepted  run debug=true",
	})
}

func TestFF4(t *testing.T) {
	p := parser(FF4, 1, 2, 3, 4)
	check(t, program(p), map[string]string{
		"--debug false --on": "accepted on=true debug=false",
		"--name= a --debug=": "accepted name=a debug=true",
		"-on=a":              "accepted on=true name==a",
		"-o false --debug":   "accepted debug:ignored on=true",
		"-debug":             "refused debug:one-dash debug=?",
		"--debug ? --on":     "unknown on:out-of-view on=? debug=?",
	})
	p.Root.OneDashIsLong = true
	check(t, program(p), map[string]string{"-debug 0 -on": "accepted on=true debug=0"})
}
