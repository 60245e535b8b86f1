package reads

import (
	"fmt"
	"os"
	"strings"
	"syscall"
)

const prefix = "OPERATOR_"

func Expanded() string {
	return os.ExpandEnv("${OPERATOR_NAME}-metrics") // want "OPERATOR_NAME"
}

func ExpandedWithoutBraces() string {
	return os.ExpandEnv("/var/run/$OPERATOR_NAME/socket") // want "OPERATOR_NAME"
}

func ExpandedWithAMapping() string {
	return os.Expand("${OPERATOR_NAME}-metrics", os.Getenv) // want "OPERATOR_NAME"
}

func SystemCall() (string, bool) {
	return syscall.Getenv("OPERATOR_NAME") // want "OPERATOR_NAME"
}

func ConstantPrefix() string {
	return os.Getenv(prefix + "NAME") // want "OPERATOR_NAME"
}

func FormattedName() string {
	return os.Getenv(fmt.Sprintf("%s_NAME", "OPERATOR")) // want "OPERATOR_NAME"
}

func UpperCased() string {
	return os.Getenv(strings.ToUpper("operator_name")) // want "OPERATOR_NAME"
}

func LocalFunctionValue() string {
	get := os.Getenv
	return get("OPERATOR_NAME") // want "OPERATOR_NAME"
}

func nameFrom(lookup func(string) (string, bool)) string {
	name, _ := lookup("OPERATOR_NAME") // want "OPERATOR_NAME"
	return name
}

func InjectedLookup() string { return nameFrom(os.LookupEnv) }

type variables interface{ get(key string) string }

func nameIn(source variables) string {
	return source.get("OPERATOR_NAME") // want "OPERATOR_NAME"
}

func InjectedInterface() string { return nameIn(environment{}) }

type process struct{ getenv func(string) string }

func FunctionInAField() string {
	p := process{getenv: os.Getenv}
	return p.getenv("OPERATOR_NAME") // want "OPERATOR_NAME"
}

func LoopOverNames() (values []string) {
	for _, name := range []string{"POD_NAME", "OPERATOR_NAME"} {
		values = append(values, os.Getenv(name)) // want "OPERATOR_NAME"
	}
	return values
}

var required = []string{"WATCH_NAMESPACE", "OPERATOR_NAME"}

func LoopOverATable() error {
	for _, name := range required {
		if os.Getenv(name) == "" { // want "OPERATOR_NAME"
			return fmt.Errorf("%s is not set", name)
		}
	}
	return nil
}

func LoopOverAMap() (name, namespace string) {
	for key, target := range map[string]*string{"OPERATOR_NAME": &name, "POD_NAMESPACE": &namespace} {
		*target = os.Getenv(key) // want "OPERATOR_NAME"
	}
	return name, namespace
}

func EnvironByPrefix() string {
	for _, entry := range os.Environ() {
		if name, ok := strings.CutPrefix(entry, "OPERATOR_NAME="); ok { // want "OPERATOR_NAME"
			return name
		}
	}
	return "shop"
}

func EnvironByKey() string {
	for _, entry := range os.Environ() {
		if key, value, _ := strings.Cut(entry, "="); key == "OPERATOR_NAME" { // want "OPERATOR_NAME"
			return value
		}
	}
	return "shop"
}

func EnvironForAChild() []string { return append(os.Environ(), "OPERATOR_NAME=shop") }

func EnvironOfAnotherVariable() bool {
	for _, entry := range os.Environ() {
		if strings.HasPrefix(entry, "OPERATOR_NAMESPACE=") {
			return true
		}
	}
	return false
}

func AnotherList(entries []string) bool {
	for _, entry := range entries {
		if strings.HasPrefix(entry, "OPERATOR_NAME=") {
			return true
		}
	}
	return false
}

func ExpandsAnotherVariable() string { return os.ExpandEnv("$OPERATOR_NAMESPACE/OPERATOR_NAME") }

func ExpandsFromATable(values map[string]string) string {
	return os.Expand("${OPERATOR_NAME}", func(key string) string { return values[key] })
}

func AnotherFunctionValue() string {
	get := strings.ToLower
	return get("OPERATOR_NAME")
}

func LoopThatUnsets() {
	for _, name := range required {
		_ = os.Unsetenv(name)
	}
}
