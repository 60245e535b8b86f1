package options

import "flag"

type Options struct {
	Elect bool
	ID    string
}

func (o *Options) Bind(flags *flag.FlagSet) {
	flags.BoolVar(&o.Elect, "leader-elect", false, "")
	flags.StringVar(&o.ID, "leader-election-id", "shop", "")
}
