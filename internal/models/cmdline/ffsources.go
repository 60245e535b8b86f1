package cmdline

import (
	"cmp"
	"strings"

	"github.com/lelint/lelint/internal/grammar"
	"github.com/lelint/lelint/internal/interp"
	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/models"
)

// ffSources are the places besides the arguments that the options of one Parse let values come from.
type ffSources struct {
	major int
	// unknown is set if an option is not known, or if releases differ on what the options mean.
	unknown bool

	readsVariables, noPrefix bool
	// prefix may have a models.UnknownPart.
	prefix string
	// separator is what a variable is split at, or "".
	separator string

	// file is the name of the file, via points to one, and fileFlag names the flag that holds one. Each may be nil, as may parser.
	file, via, fileFlag, parser interp.Value
}

func (s ffSources) fills() bool { return s.unknown || s.readsVariables || s.parser != nil }

func (s ffSources) dialect() grammar.Dialect {
	if s.major == 4 {
		return grammar.FF4
	}
	return grammar.FF
}

// sourcesIn reads the options among the arguments of a call, from some index on.
func (f *ff) sourcesIn(call *models.Call, first int) ffSources {
	return f.sourcesOf(call.Args[min(first, len(call.Args)):], !call.Spread, call)
}

// sourcesOf reads a list of options. exact is unset if it may have others, or lack some of these.
func (f *ff) sourcesOf(options []interp.Value, exact bool, call *models.Call) ffSources {
	s := ffSources{major: knowledge.FFMajor(call.Callee.Pkg), unknown: !exact}
	if s.major < 3 {
		s.separator = ","
	}
	for _, option := range options {
		object, _ := option.(*interp.Object)
		if made := f.options[object]; made != nil {
			s.apply(made)
		} else {
			s.unknown = true
		}
	}
	splitsOnly := s.major == 4 && s.separator != "" && !s.readsVariables
	prefixIsMoot := s.major < 4 && s.readsVariables && s.noPrefix == (s.prefix != "")
	s.unknown = s.unknown || splitsOnly || prefixIsMoot || strings.Contains(s.separator, models.UnknownPart)
	if s.parser != nil {
		how := models.EscapeTo(call.Symbol, call)
		how.Briefly = true
		f.m.Escape(s.parser, how)
	}
	return s
}

func (s *ffSources) apply(option *models.Call) {
	switch value := option.Arg(0); option.Symbol.Name {
	case "WithEnvVars", "WithEnvVarNoPrefix":
		s.readsVariables, s.noPrefix = true, true
	case "WithEnvVarPrefix":
		s.readsVariables, s.prefix = true, models.NamePart(value)
	case "WithEnvVarSplit":
		s.separator = models.NamePart(value)
	case "WithEnvVarIgnoreCommas":
		s.separator = ","
		if ignores, _ := interp.Constant(value); ignores.True() {
			s.separator = ""
		}
	case "WithConfigFile":
		s.file, s.via = value, nil
	case "WithConfigFileVia":
		s.file, s.via = nil, value
	case "WithConfigFileFlag":
		s.fileFlag = value
	case "WithConfigFileParser":
		s.parser = value
	}
}

// variable returns the name of the variable for one name of a flag, or "" if that is not known.
func (s ffSources) variable(name string) string {
	key := strings.NewReplacer("-", "_", ".", "_", "/", "_").Replace(cmp.Or(name, models.UnknownPart))
	if s.prefix != "" {
		key = s.prefix + "_" + key
	}
	return models.KnownName(strings.ToUpper(key))
}
