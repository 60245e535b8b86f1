package knowledge

// GoFlags is the import path of go-flags.
const GoFlags = "github.com/jessevdk/go-flags"

// The bits of a parser's Options.
const (
	GoFlagsHelp = 1 << (iota + 1)
	GoFlagsPassDoubleDash
	GoFlagsIgnoreUnknown
	goFlagsPrintErrors
	GoFlagsPassAfterNonOption
	GoFlagsAllowBoolValues

	GoFlagsDefault = GoFlagsHelp | goFlagsPrintErrors | GoFlagsPassDoubleDash
)
