package reads

import (
	"log"
	"os"

	"github.com/spf13/viper"
	corev1 "k8s.io/api/core/v1"

	"example.com/fixtures/operatornameenv/reads/env"
)

func Direct() string {
	return os.Getenv("OPERATOR_NAME") // want "OPERATOR_NAME"
}

func Lookup() (string, bool) {
	return os.LookupEnv(env.OperatorName) // want "OPERATOR_NAME"
}

func Wrapped() string {
	return env.Or("OPERATOR_NAME", "shop") // want "OPERATOR_NAME"
}

func WrappedTwice() string {
	return env.Required(env.OperatorName) // want "OPERATOR_NAME"
}

func Concatenated() string {
	return env.OfOperator("NAME") // want "OPERATOR_NAME"
}

var name = os.Getenv("OPERATOR_NAME") // want "OPERATOR_NAME"

func Bound() error {
	return viper.BindEnv("name", "OPERATOR_NAME") // want "OPERATOR_NAME"
}

type Settings struct {
	Name      string `env:"OPERATOR_NAME,required"` // want "OPERATOR_NAME"
	Namespace string `env:"OPERATOR_NAMESPACE"`
	Label     string `json:"OPERATOR_NAME"`
}

func NewSettings() *Settings { return &Settings{} }

func ReportedWhereItIsNamed() string { return env.Name() + name }

func OtherVariables() string {
	return os.Getenv("OPERATOR_NAMESPACE") + os.Getenv("MY_OPERATOR_NAME") + env.Or("NAME", "OPERATOR_NAME") + env.OfShop("OPERATOR_NAME")
}

func Writes() (corev1.EnvVar, error) {
	log.Print("setting OPERATOR_NAME")
	return corev1.EnvVar{Name: "OPERATOR_NAME", Value: "shop"}, os.Setenv(env.OperatorName, "shop")
}
