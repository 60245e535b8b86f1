package cli

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lelint/lelint/internal/config"
	"github.com/lelint/lelint/internal/revision"
)

// configName is the usual name of the configuration file. It may also end in .yml.
const configName = ".lelint.yaml"

type options struct {
	patterns, manifests           []string
	format, load, tags, config    string
	fix, diff, unused, exhaustive bool
	strict                        bool
	since                         string

	// args are what the options were read from, and home is that of the checkout that they are for.
	args []string
	home string
	// copy is set if that checkout is the copy of a revision.
	copy *revision.Copy

	// helm has the file's values and then those of the flags, with absolute paths.
	helm     config.Helm
	settings *config.Settings
	// excludeRoot is the folder that excluded paths are relative to.
	excludeRoot string
	// run has the options of the whole run, if these come from a checkout's own configuration.
	// Its -exclude flags still count from the working directory.
	run *options
}

func (o *options) flagSet(cfg *config.Config) *flag.FlagSet {
	flags := flag.NewFlagSet("lelint", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.StringVar(&o.format, "format", "text", "output `format`: text, json, sarif or github; for explain, text, json, table or csv")
	flags.StringVar(&o.since, "since", "", "report only the findings that this git `revision` lacks, and locks that have changed since")
	flags.BoolVar(&o.fix, "fix", false, "apply the safe fixes, and report what is left")
	flags.BoolVar(&o.diff, "diff", false, "print the safe fixes as a diff, and change nothing")
	flags.StringVar(&o.config, "config", "", "configuration `file` (default: the nearest "+configName+")")
	flags.StringVar(&o.tags, "tags", "", "build `tags`, separated by commas")
	flags.StringVar(&o.load, "load", "source", "`how` to find packages: source, or full to ask the go command")
	flags.Func("manifests", "check this `path` instead of the repository's manifests; - for standard input, none for none; may be repeated", func(path string) error {
		o.manifests = append(o.manifests, path)
		return nil
	})
	flags.Func("helm.values", "judge charts with the values in this `file`, and not with their variants; may be repeated", func(path string) error {
		o.helm.Values = append(o.helm.Values, path)
		return nil
	})
	flags.Func("helm.set", "judge charts with these `values`, as for helm's --set; may be repeated", func(values string) error {
		o.helm.Set = append(o.helm.Set, values)
		return nil
	})
	flags.BoolVar(&o.strict, "strict", false, "exit with 2 if anything that could hold a mistake was not judged")
	flags.BoolVar(&o.unused, "unused-directives", false, "report lelint:ignore comments that suppress nothing")
	flags.BoolVar(&o.exhaustive, "exhaustive", false, "skip no file on a search of its text, and take no shortcut in manifests; the results are the same")
	cfg.AddFlags(flags)
	return flags
}

// parse reads flags and patterns in any order.
func (o *options) parse(args []string, cfg *config.Config) error {
	flags := o.flagSet(cfg)
	for {
		if err := flags.Parse(args); errors.Is(err, flag.ErrHelp) {
			return err
		} else if err != nil {
			return fmt.Errorf("%w; see lelint -h", err)
		}
		if flags.NArg() == 0 {
			return nil
		}
		o.patterns, args = append(o.patterns, flags.Arg(0)), flags.Args()[1:]
	}
}

// options reads the options of the whole run.
func (p *Process) options(args []string, formats ...string) (*options, error) {
	o, err := p.optionsAt(args, p.Dir)
	switch {
	case err != nil:
		return nil, err
	case !slices.Contains(formats, o.format):
		return nil, fmt.Errorf("unknown format %q; the valid ones are %s", o.format, strings.Join(formats, ", "))
	case o.load != "source" && o.load != "full":
		return nil, fmt.Errorf("unknown -load %q; the valid ones are source, full", o.load)
	case o.diff && o.format != "text":
		return nil, errors.New("-diff prints a diff, and takes no -format")
	case len(o.manifests) > 1 && slices.Contains(o.manifests, "none"):
		return nil, errors.New("-manifests none cannot go with other manifests")
	case o.since != "" && (o.fix || o.diff):
		return nil, errors.New("-since takes neither -fix nor -diff")
	case o.since != "" && slices.Contains(o.manifests, "-"):
		return nil, errors.New("-since cannot go with -manifests -, since no revision has standard input")
	}
	return o, nil
}

// optionsFor returns the options for one checkout. Its own configuration counts if the run has none.
func (p *Process) optionsFor(run *options, c checkout) (*options, error) {
	o := new(*run)
	if c.home != p.Dir && run.config == "" && findConfig(p.Dir) == "" {
		var err error
		if o, err = p.optionsAt(run.args, c.home); err != nil {
			return nil, err
		}
		o.run = run
	}
	o.home, o.patterns = c.home, c.patterns
	return o, nil
}

func (o *options) isFleetFormat() bool { return o.format == "table" || o.format == "csv" }

// optionsAt reads the flags over the configuration that holds in a folder.
func (p *Process) optionsAt(args []string, home string) (*options, error) {
	// The flags name the file and then override it, so they are read twice.
	first, o := options{}, options{args: args, home: home}
	if err := first.parse(args, &config.Config{}); err != nil {
		return nil, err
	}
	cfg, path, err := p.readConfig(first.config, home)
	if err != nil {
		return nil, err
	}
	if err := o.parse(args, &cfg); err != nil {
		return nil, err
	}
	if o.excludeRoot = p.Dir; path != "" {
		o.excludeRoot = filepath.Dir(path)
	}
	o.helm = config.Helm{
		Values: slices.Concat(resolved(o.excludeRoot, cfg.Helm.Values), resolved(p.Dir, o.helm.Values)), Set: slices.Concat(cfg.Helm.Set, o.helm.Set),
	}
	if len(o.patterns) == 0 {
		o.patterns = []string{"./..."}
	}
	o.settings, err = cfg.Validate()
	return &o, err
}

func resolved(dir string, paths []string) (absolute []string) {
	for _, path := range paths {
		if !filepath.IsAbs(path) {
			path = filepath.Join(dir, path)
		}
		absolute = append(absolute, path)
	}
	return absolute
}

func (o *options) excludes(path string) bool {
	return o.settings.Excludes(relativeTo(o.excludeRoot, path)) || o.run != nil && o.run.excludes(path)
}

func writeUsage(w io.Writer) error {
	var text strings.Builder
	text.WriteString(`lelint checks leader election in Kubernetes operators.

Usage:
  lelint [flags] [patterns]          report mistakes
  lelint -since revision             report only those that a change brings
  lelint explain [flags] [patterns]  show each election's settings, their origins and the failover times
  lelint explain -format table dirs  list the elections of many checkouts
  lelint rules [name]                list the rules, or describe one
  lelint version
  go vet -vettool=$(which lelint) ./...

Patterns are Go's (./... by default), directories or files.
The exit status is 0 for no findings, 1 for findings, and 2 if something could not be checked.
To suppress a finding, put //lelint:ignore rule reason on its line or above it.

Flags:
`)
	flags := new(options).flagSet(&config.Config{})
	flags.SetOutput(&text)
	flags.PrintDefaults()
	_, err := io.WriteString(w, text.String())
	return err
}
