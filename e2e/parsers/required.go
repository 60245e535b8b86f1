//go:build required

package parsers

// Only generated programs import the libraries. This file, which is never
// built, keeps them in go.mod.
import (
	_ "github.com/alecthomas/kingpin/v2"
	_ "github.com/alecthomas/kong"
	_ "github.com/caarlos0/env"
	_ "github.com/caarlos0/env/v10"
	_ "github.com/caarlos0/env/v11"
	_ "github.com/caarlos0/env/v6"
	_ "github.com/caarlos0/env/v7"
	_ "github.com/jessevdk/go-flags"
	_ "github.com/kelseyhightower/envconfig"
	_ "github.com/peterbourgon/ff/v3"
	_ "github.com/peterbourgon/ff/v3/ffcli"
	_ "github.com/peterbourgon/ff/v4"
	_ "github.com/sethvargo/go-envconfig"
	_ "github.com/spf13/cobra"
	_ "github.com/spf13/pflag"
	_ "github.com/spf13/viper"
	_ "github.com/urfave/cli"
	_ "github.com/urfave/cli/altsrc"
	_ "github.com/urfave/cli/v2"
	_ "github.com/urfave/cli/v2/altsrc"
	_ "github.com/urfave/cli/v3"
	_ "gopkg.in/alecthomas/kingpin.v2"
	_ "k8s.io/component-base/cli"
	_ "k8s.io/component-base/cli/flag"
	_ "k8s.io/component-base/cli/globalflag"
	_ "k8s.io/component-base/config/options"
	_ "k8s.io/utils/env"
)
