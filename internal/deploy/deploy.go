package deploy

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/lelint/lelint/internal/election"
	"github.com/lelint/lelint/internal/grammar"
	"github.com/lelint/lelint/internal/manifest"
	"github.com/lelint/lelint/internal/recipe"
	"github.com/lelint/lelint/internal/symbolic"
)

// A Deployment is a container that runs one of the repository's programs.
type Deployment struct {
	Bundle    *manifest.Bundle
	Workload  *manifest.Workload
	Container *manifest.Container
	Program   *Program
	// Reading is what the program makes of the arguments. It is not Complete if the image may add some.
	grammar.Reading
	// Sites are those of the subcommand that it runs.
	Sites  []*election.Site
	Inputs symbolic.Inputs

	// variants are the same container with other values of its chart.
	variants []*Deployment
	// variables holds where each variable gets its value.
	variables map[string]manifest.Text
	// binary is os.Args[0], or symbolic.HiddenArg.
	binary string
	// line has the parsers that it gets to.
	line *grammar.CommandLine
	// words are the arguments. One that the image supplies has the position of the container's.
	words []manifest.Text
	// hidesArgs is set if the image may add arguments.
	hidesArgs bool
	// mayRunOthers is set if it may get to a site that is not among Sites.
	mayRunOthers bool
	// rivals are the other programs, or ways to start this one, that fit the container as well.
	rivals []*Deployment
	// firstMayBeBinary is set if the image may run the first word, and not pass it on.
	firstMayBeBinary bool
}

func newDeployment(bundle *manifest.Bundle, workload *manifest.Workload, container *manifest.Container, c candidate) *Deployment {
	d := &Deployment{Bundle: bundle, Workload: workload, Container: container, Program: c.program, hidesArgs: c.hidesArgs}
	d.variables = environmentOf(bundle, workload, container).sources
	d.Inputs = symbolic.Inputs{Started: true, Env: map[string]string{}, Hidden: map[string]bool{}, EnvComplete: !c.OpenEnv && !c.hidesArgs}
	for name, text := range c.Env {
		if value, known := expand(text, nil); known {
			d.Inputs.Env[name] = value
		} else {
			d.Inputs.Hidden[name] = true
		}
	}
	d.readArguments(c.launch)
	d.readConfigFile()
	for _, site := range d.Program.Sites {
		switch d.runs(site) {
		case election.Yes:
			d.Sites = append(d.Sites, site)
		case election.Unsure:
			d.mayRunOthers = true
		}
	}
	return d
}

// follows says whether the container's command line takes a route.
func (d *Deployment) follows(route symbolic.Route) election.Answer {
	switch may, must := route.Follows(d.Program.Main.Graph, append([]string{d.binary}, d.texts()...), d.Inputs); {
	case must:
		return election.Yes
	case may:
		return election.Unsure
	}
	return election.No
}

// isAnotherProgram reports whether the name of the binary selects a program of its own, which does not elect.
func (d *Deployment) isAnotherProgram() bool {
	for _, site := range d.Program.Sites {
		if may, _ := site.Route.Follows(d.Program.Main.Graph, []string{d.binary, symbolic.HiddenArg}, d.Inputs); may {
			return false
		}
	}
	return true
}

// runs says whether the container's mode or subcommand is the one that has the site.
func (d *Deployment) runs(site *election.Site) election.Answer {
	follows, line := d.follows(site.Route), &d.Program.Main.CommandLine
	switch {
	case follows == election.No:
		return election.No
	case len(site.Command) > 0 && grammar.HasPrefix(d.Words, site.Command), len(site.Command) == 0 && len(d.Words) == 0:
		return follows
	case len(d.Command) > 0 && !site.InCommand && site.WholeRoute:
		return follows
	case len(d.Command) > 0 && site.InCommand || len(d.Words) == 0:
		return election.No
	case len(site.Command) == 0 && site.WholeRoute && len(line.Subcommands) == 0 && !line.Opaque && !d.firstMayBeBinary:
		return follows
	}
	// A word may select a mode in a way that is not in view.
	return election.Unsure
}

// Value returns the one value that a setting has as deployed.
func (d *Deployment) Value(site *election.Site, key election.Key) (symbolic.Scalar, bool) {
	if !d.Complete {
		return symbolic.Scalar{}, false
	}
	if key == election.Enabled || key == election.Release {
		on, off := site.CanBe(key, true, d.Inputs), site.CanBe(key, false, d.Inputs)
		return symbolic.Bool(on), on != off
	}
	return site.Value(site.Settings[key], d.Inputs)
}

// Elects reports whether election is surely on at the site.
func (d *Deployment) Elects(site *election.Site) bool {
	on, known := d.Value(site, election.Enabled)
	return known && on.True() && site.CanElect
}

// Source returns the argument or variable that gives one of the settings its value, or else the place for one.
func (d *Deployment) Source(site *election.Site, keys ...election.Key) manifest.Position {
	for _, key := range keys {
		if text, found := d.supplier(site, key); found {
			return cmp.Or(text.ValuePos, text.Pos)
		}
	}
	return d.Container.ArgsPos
}

// supplier returns the argument or variable that gives a setting its value.
func (d *Deployment) supplier(site *election.Site, key election.Key) (manifest.Text, bool) {
	return d.supplierOf(site.Inputs(key))
}

func (d *Deployment) supplierOf(origins []symbolic.Origin) (manifest.Text, bool) {
	for _, origin := range origins {
		for _, arg := range slices.Backward(d.Args) {
			if origin.Flag != nil && arg.Flag != nil && arg.Flag.Name == origin.Name {
				text := d.words[arg.ValueIndex]
				text.Pos = d.position(arg.Index)
				return text, true
			}
		}
		if text, isSet := d.variables[origin.Name]; isSet && origin.Kind == symbolic.FromEnv {
			return text, true
		}
	}
	return manifest.Text{}, false
}

// PerPod returns the field of the pod, such as metadata.name, that a setting is taken from, or "".
func (d *Deployment) PerPod(site *election.Site, key election.Key) string {
	outcomes := site.Outcomes(key, d.Inputs)
	if len(outcomes) == 0 {
		return ""
	}
	origins := outcomes[0].Origins
	for _, env := range d.Container.Env {
		if !slices.Contains([]string{"metadata.name", "metadata.uid", "status.podIP"}, env.FieldPath) {
			continue
		}
		for _, origin := range origins {
			// Behind a flag, the variable is only a default.
			readsIt := origin.Kind == symbolic.FromEnv && origin.Name == env.Name && origins[0].Flag == nil
			if readsIt || origin.Flag != nil && d.passesVariable(origin.Name, env.Name) {
				return env.FieldPath
			}
		}
	}
	return ""
}

// passesVariable reports whether the container has an argument such as --flag=$(VARIABLE).
func (d *Deployment) passesVariable(flag, variable string) bool {
	for _, arg := range d.Args {
		if arg.Flag != nil && arg.Flag.Name == flag && strings.Contains(d.words[arg.ValueIndex].Value, "$("+variable+")") {
			return true
		}
	}
	return false
}

// expand substitutes $(NAME) as the kubelet does. It reports false if a variable or a placeholder is left.
func expand(text string, env map[string]string) (string, bool) {
	for name, value := range env {
		text = strings.ReplaceAll(text, "$("+name+")", value)
	}
	if strings.ContainsAny(text, "${<%"+recipe.Unknown) {
		return text, false
	}
	return text, !strings.ContainsAny(text, "_@") || !regexp.MustCompile(`__\w+__|@\w+@|^[A-Z]+(_[A-Z]+)+$`).MatchString(text)
}
