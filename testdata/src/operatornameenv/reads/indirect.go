package reads

import (
	"os"
	"strings"

	"github.com/spf13/viper"
)

var getenv = os.Getenv

func FunctionVariable() string {
	return getenv("OPERATOR_NAME") // want "OPERATOR_NAME"
}

func LocalVariable() string {
	key := "OPERATOR_NAME"
	return os.Getenv(key) // want "OPERATOR_NAME"
}

func Closure() string {
	get := func(key string) string { return strings.TrimSpace(os.Getenv(key)) }
	return get("OPERATOR_NAME") // want "OPERATOR_NAME"
}

type environment struct{}

func (environment) get(key string) string { return os.Getenv(key) }

func Method() string {
	return environment{}.get("OPERATOR_NAME") // want "OPERATOR_NAME"
}

func ViperKeyIsTheVariable() error {
	return viper.New().BindEnv("operator_name") // want "OPERATOR_NAME"
}

func ViperKeyOfAnotherVariable() error { return viper.BindEnv("OPERATOR_NAME", "SHOP_NAME") }

func set(key, value string) error { return os.Setenv(key, value) }

func WrapperThatWrites() error { return set("OPERATOR_NAME", "shop") }
