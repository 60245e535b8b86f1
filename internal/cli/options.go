package cli

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lelint/lelint/internal/config"
	"github.com/lelint/lelint/internal/confine"
)

const configName = ".lelint.yaml"

type options struct {
	patterns, manifests           []string
	format, load, tags, config    string
	fix, diff, unused, exhaustive bool
	strict                        bool

	// helm has the file's values and then those of the flags, with absolute paths.
	helm     config.Helm
	settings *config.Settings
	// excludeRoot is the folder that excluded paths are relative to.
	excludeRoot string
}

func (o *options) flagSet(cfg *config.Config) *flag.FlagSet {
	flags := flag.NewFlagSet("lelint", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.StringVar(&o.format, "format", "text", "output `format`: text, json, sarif or github")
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

func (p *Process) options(args []string, formats ...string) (*options, error) {
	// The flags name the file and then override it, so they are read twice.
	var first, o options
	if err := first.parse(args, &config.Config{}); err != nil {
		return nil, err
	}
	cfg, path, err := p.readConfig(first.config)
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
	switch {
	case !slices.Contains(formats, o.format):
		return nil, fmt.Errorf("unknown format %q; the valid ones are %s", o.format, strings.Join(formats, ", "))
	case o.load != "source" && o.load != "full":
		return nil, fmt.Errorf("unknown -load %q; the valid ones are source, full", o.load)
	case o.diff && o.format != "text":
		return nil, errors.New("-diff prints a diff, and takes no -format")
	case len(o.manifests) > 1 && slices.Contains(o.manifests, "none"):
		return nil, errors.New("-manifests none cannot go with other manifests")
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

func (p *Process) readConfig(path string) (config.Config, string, error) {
	open := os.Open
	if path != "" {
		path = p.absolute(path)
	} else if path = findConfig(p.Dir); path == "" {
		return config.Config{}, "", nil
	} else {
		open = confine.New(confine.RepositoryOf(p.Dir), filepath.Dir(path)).Open
	}
	cfg, err := parseConfig(open, path)
	if errors.Is(err, confine.ErrOutside) {
		return cfg, "", fmt.Errorf("%s: %w; to use it, name it with -config", p.relative(path), confine.ErrOutside)
	}
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		err = failure.Err
	}
	if err != nil {
		return cfg, "", fmt.Errorf("%s: %w", p.relative(path), err)
	}
	return cfg, path, nil
}

func parseConfig(open func(string) (*os.File, error), path string) (config.Config, error) {
	file, err := open(path)
	if err != nil {
		return config.Config{}, err
	}
	text, err := io.ReadAll(io.LimitReader(file, config.MaxSize+1))
	if err = errors.Join(err, file.Close()); err != nil {
		return config.Config{}, err
	}
	cfg, err := config.Parse(text)
	if err == nil {
		_, err = cfg.Validate()
	}
	return cfg, err
}

// findConfig looks in dir and above it, as far as the root of the repository.
func findConfig(dir string) string {
	for {
		if _, err := os.Lstat(filepath.Join(dir, configName)); err == nil {
			return filepath.Join(dir, configName)
		}
		if _, err := os.Lstat(filepath.Join(dir, ".git")); err == nil || dir == filepath.Dir(dir) {
			return ""
		}
		dir = filepath.Dir(dir)
	}
}

func (o *options) excludes(path string) bool {
	return o.settings.Excludes(relativeTo(o.excludeRoot, path))
}

func writeUsage(w io.Writer) error {
	var text strings.Builder
	text.WriteString(`lelint checks leader election in Kubernetes operators.

Usage:
  lelint [flags] [patterns]          report mistakes
  lelint explain [flags] [patterns]  show each election's settings, their origins and the failover times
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
