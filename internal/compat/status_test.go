package compat_test

import "testing"

func TestExitStatusIsTheSameInEveryFormat(t *testing.T) {
	p := unpack(t, "shop")
	for _, format := range []string{"text", "json", "sarif", "github"} {
		p.lelint("-enable identity -format "+format).expect(t, 0, "")
		p.lelint("-enable missingflag -fail-on warning -format "+format).expect(t, 0, "operator/main.go")
		p.lelint("-enable missingflag -format "+format).expect(t, 1, "operator/main.go")
		p.lelint("-manifests nothing.yaml -format "+format).expect(t, 2, "operator/main.go")
	}
}

func TestWhatCannotBeCheckedExitsWith2(t *testing.T) {
	p := unpack(t, "shop")
	p.write(t, "docs/notes.txt", "")
	p.write(t, "misspelt.yaml", "disabled: [lockname]\n")
	for _, args := range []string{
		"-nothing", "-format nothing", "-load nothing", "-enable nothing", "-fail-on nothing", "-severity lockname=nothing",
		"-missingflag.require nothing", "-config nothing.yaml", "-config misspelt.yaml", "./nothing/...", "./docs", "rules nothing",
	} {
		if out := p.lelint(args); out.status != 2 || out.stderr == "" {
			t.Errorf("lelint %s: want status 2 and a reason, got %+v", args, out)
		}
	}
}

func TestASyntaxErrorLeavesTheOtherFindings(t *testing.T) {
	p := unpack(t, "shop")
	p.replace(t, "operator/main.go", "func main() {", "func main( {")
	p.lelint("").expect(t, 2, "(lockname)")
}
