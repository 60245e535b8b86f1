package reads

import (
	"github.com/alecthomas/kingpin/v2"
	"github.com/spf13/viper"
	cliv2 "github.com/urfave/cli/v2"
	cliv3 "github.com/urfave/cli/v3"
	utilsenv "k8s.io/utils/env"
)

func KubernetesUtils() string {
	return utilsenv.GetString("OPERATOR_NAME", "shop") // want "OPERATOR_NAME"
}

func KubernetesUtilsDefault() string { return utilsenv.GetString("NAME_VARIABLE", "OPERATOR_NAME") }

func ViperAutomatic() string {
	v := viper.New()
	v.AutomaticEnv()
	return v.GetString("operator_name") // want "OPERATOR_NAME"
}

func ViperPrefix() string {
	v := viper.New()
	v.SetEnvPrefix("operator")
	v.AutomaticEnv()
	return v.GetString("name") // want "OPERATOR_NAME"
}

func ViperOtherPrefix() string {
	v := viper.New()
	v.SetEnvPrefix("shop")
	v.AutomaticEnv()
	return v.GetString("operator_name")
}

func ViperWithoutTheEnvironment() string { return viper.New().GetString("operator_name") }

func Kingpin(app *kingpin.Application) *string {
	return app.Flag("name", "").Envar("OPERATOR_NAME").String() // want "OPERATOR_NAME"
}

func KingpinPlaceholder(app *kingpin.Application) *string {
	return app.Flag("name", "").PlaceHolder("OPERATOR_NAME").String()
}

func UrfaveV2() cliv2.Flag {
	return &cliv2.StringFlag{Name: "name", EnvVars: []string{"SHOP_NAME", "OPERATOR_NAME"}} // want "OPERATOR_NAME"
}

func UrfaveV3() cliv3.Flag {
	return &cliv3.StringFlag{Name: "name", Sources: cliv3.EnvVars("OPERATOR_NAME")} // want "OPERATOR_NAME"
}

func UrfaveUsage() cliv2.Flag { return &cliv2.StringFlag{Name: "name", Usage: "OPERATOR_NAME"} }

type Tags struct {
	Envconfig string `envconfig:"OPERATOR_NAME"`           // want "OPERATOR_NAME"
	Kong      string `kong:"env='OPERATOR_NAME',required"` // want "OPERATOR_NAME"
	Default   string `env:"SHOP_NAME" default:"OPERATOR_NAME"`
}

var Parsed Tags
