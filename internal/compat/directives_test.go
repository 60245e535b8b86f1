package compat_test

import "testing"

func TestDirectivesInGo(t *testing.T) {
	const line = `return os.Getenv("OPERATOR_NAME")`
	for _, test := range []struct{ name, text, args, want string }{
		{"on the line", line + " //lelint:ignore operatornameenv it labels events", "", ""},
		{"above the line", "//lelint:ignore operatornameenv it labels events\n" + line, "", ""},
		{"several rules", line + " //lelint:ignore lockname,operatornameenv it labels events", "", ""},
		{"nolint", line + " //nolint:lelint", "", ""},
		{"another rule", line + " //lelint:ignore lockname it labels events", "", "events:operatornameenv"},
		{"unused", line + " //lelint:ignore lockname it labels events", "-unused-directives", "events:operatornameenv events:directive"},
		{"no reason", line + " //lelint:ignore operatornameenv", "", "events:operatornameenv events:directive"},
		{"unknown rule", line + " //lelint:ignore nothing it labels events", "", "events:operatornameenv events:directive"},
	} {
		t.Run(test.name, func(t *testing.T) {
			p := unpack(t, "shop")
			p.replace(t, "events/events.go", line, test.text)
			expectFindings(t, p.lelint("-format json ./events "+test.args).findings(t), test.want)
		})
	}
}

func TestDirectivesInManifests(t *testing.T) {
	const line, directive = "args: [--leader-elect=false]", "# lelint:ignore electionoff the replicas divide the work"
	for _, text := range []string{line + " " + directive, directive + "\n          " + line} {
		p := unpack(t, "kinds")
		p.replace(t, "deploy/operator.yaml", line, text)
		expectFindings(t, p.lelint("-format json -enable electionoff,directive -unused-directives").findings(t), "")
	}
}
