package deploy

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/lelint/lelint/internal/election"
	"github.com/lelint/lelint/internal/grammar"
	"github.com/lelint/lelint/internal/manifest"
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
	// words are the arguments, as written.
	words []manifest.Text
	// firstMayBeBinary is set if the image may run the first word, and not pass it on.
	firstMayBeBinary bool
}

// Join returns the containers that surely run a program which has an election site.
// covers reports whether programs has all the commands in the folder of a manifest.
func Join(bundles []*manifest.Bundle, programs []*Program, covers func(file string) bool) []*Deployment {
	var deployments, guesses []*Deployment
	for _, bundle := range bundles {
		for _, workload := range bundle.Workloads {
			whole := covers(workload.Pos.File)
			for i := range workload.Containers {
				container := &workload.Containers[i]
				program := match(workload, container, programs, whole)
				if program != nil && program.Main != nil {
					deployments = append(deployments, newDeployment(bundle, workload, container, program))
				} else if only := onlyCandidate(workload, container, programs); program == nil && only != nil && whole {
					guesses = append(guesses, newDeployment(bundle, workload, container, only))
				}
			}
		}
	}
	// An image of another name is still the program's if nothing else could be.
	for _, guess := range guesses {
		rival := func(d *Deployment) bool {
			return d.Program == guess.Program && parseImage(d.Container.Image.Value) != parseImage(guess.Container.Image.Value)
		}
		if !slices.ContainsFunc(guesses, rival) && !slices.ContainsFunc(deployments, rival) {
			deployments = append(deployments, guess)
		}
	}
	return deployments
}

func newDeployment(bundle *manifest.Bundle, workload *manifest.Workload, container *manifest.Container, program *Program) *Deployment {
	d := &Deployment{Bundle: bundle, Workload: workload, Container: container, Program: program}
	d.Inputs = symbolic.Inputs{Started: true, Env: map[string]string{}, Hidden: map[string]bool{}, EnvComplete: true}
	for _, name := range program.recipes().env {
		d.Inputs.Hidden[name] = true
	}
	d.readEnvironment()
	d.readArguments()
	d.readConfigFile()
	for _, site := range program.Sites {
		if d.runs(site) {
			d.Sites = append(d.Sites, site)
		}
	}
	return d
}

// runs reports whether the container's subcommand is the one that has the site.
func (d *Deployment) runs(site *election.Site) bool {
	if len(site.Command) > 0 {
		return grammar.HasPrefix(d.Words, site.Command)
	}
	// A word may select a mode in a way that is not in view.
	return len(d.Words) == 0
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
	for _, origin := range site.Inputs(key) {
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
	return text, !regexp.MustCompile(`[${<%]|__\w+__|@\w+@|^[A-Z]+(_[A-Z]+)+$`).MatchString(text)
}
