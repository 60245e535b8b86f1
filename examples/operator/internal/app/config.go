// Package app holds the operator's configuration and its controller.
package app

import (
	"flag"

	"sigs.k8s.io/controller-runtime/pkg/cache"

	"github.com/lelint/lelint/examples/operator/internal/options"
)

// Config is everything that the command line sets.
type Config struct {
	WatchNamespace string
	MetricsAddress string
	Election       options.Election
}

// ParseFlags reads the configuration from the command line.
func ParseFlags() *Config {
	cfg := &Config{}
	flag.StringVar(&cfg.WatchNamespace, "watch", "greeter-system",
		"Namespace whose ConfigMaps are greeted.")
	flag.StringVar(&cfg.MetricsAddress, "metrics-bind-address", "0",
		"Address to serve metrics on, or 0 for none.")
	cfg.Election.BindFlags(flag.CommandLine)
	flag.Parse()
	return cfg
}

// CacheOptions holds the manager to the watched namespace, which is all that its Role covers.
func (c *Config) CacheOptions() cache.Options {
	return cache.Options{DefaultNamespaces: map[string]cache.Config{c.WatchNamespace: {}}}
}
