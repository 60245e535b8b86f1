package engine_test

import (
	"testing"

	"github.com/lelint/lelint/internal/engine/enginetest"
)

func TestEachSpellingOfOperatorNameIsFound(t *testing.T) {
	const sdk = `import "github.com/operator-framework/operator-sdk/pkg/k8sutil"`
	for body, imports := range map[string]string{
		`prefix := "OPERATOR"; lib.Use(os.Getenv(prefix + "_NAME"))`:                             "",
		`prefix := "OPERATOR_"; lib.Use(os.Getenv(prefix + "NAME"))`:                             "",
		"prefix := `OPERATOR_`; lib.Use(os.Getenv(prefix + `NAME`))":                             "",
		`lib.Use(os.Getenv(strings.ToUpper("operator_name")))`:                                   "",
		`viper.AutomaticEnv(); lib.Use(viper.GetString("operator_name"))`:                        "",
		`viper.SetEnvPrefix("operator"); viper.AutomaticEnv(); lib.Use(viper.GetString("name"))`: "",
		`viper.SetEnvPrefix("OPERATOR"); viper.AutomaticEnv(); lib.Use(viper.GetString("name"))`: "",
		`lib.Use(k8sutil.GetOperatorName())`:                                                     sdk,
		`lib.Use(os.Getenv(k8sutil.OperatorNameEnvVar))`:                                         sdk,
	} {
		if reads := enginetest.Model(t, enginetest.Main(imports, body)).OperatorNameReads; len(reads) != 1 {
			t.Errorf("%s: got %d reads", body, len(reads))
		}
	}
}
