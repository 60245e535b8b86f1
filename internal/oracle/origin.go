package oracle

import (
	"fmt"
	"strconv"
	"time"
)

// settingNames lists the settings that are compared, as lelint explain names them.
func settingNames() []string {
	return []string{"enabled", "release_on_cancel", "id", "namespace", "lease_duration", "renew_deadline", "retry_period"}
}

// An origin is one source of a setting's value, as lelint explain prints it.
type origin struct {
	Kind    string
	Name    string
	Value   *string
	Derived bool
}

func (o origin) isUnknown() bool { return o.Kind == "unknown" || o.Kind == "config" }

// covers reports whether the origin accounts for the value that a setting had in a run.
//
// A flag or a variable stands for what the process was started with, since that
// is what lelint looks up in a manifest. So it does not cover what the program
// itself stores with flag.Set or os.Setenv.
func (o origin) covers(setting, value string, in input) bool {
	if o.isUnknown() || o.Derived {
		return true
	}
	hasValue := o.Value != nil && *o.Value == value
	switch o.Kind {
	case "const", "default":
		return hasValue
	case "flag":
		if text, passed := in.flag(o.Name); passed {
			return parseAs(setting, text) == value
		}
		return hasValue
	case "env":
		text, set := in.variable(o.Name)
		if !set && o.Value != nil {
			return hasValue
		}
		return parseAs(setting, text) == value
	}
	return false
}

// parseAs converts the text of a flag or variable to the setting's type, and
// prints it as the stub does. Text that does not parse gives the zero value.
func parseAs(setting, text string) string {
	switch setting {
	case "id", "namespace":
		return text
	case "enabled", "release_on_cancel":
		value, _ := strconv.ParseBool(text)
		return strconv.FormatBool(value)
	}
	if nanoseconds, err := strconv.ParseInt(text, 0, 64); err == nil {
		return time.Duration(nanoseconds).String()
	}
	value, _ := time.ParseDuration(text)
	return value.String()
}

func (o origin) String() string {
	text := o.Kind
	if o.Derived {
		text = "derived " + text
	}
	if o.Name != "" {
		text += " " + o.Name
	}
	if o.Value != nil {
		text += fmt.Sprintf(" %q", *o.Value)
	}
	return "(" + text + ")"
}
