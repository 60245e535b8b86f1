package options

import (
	"flag"
	"time"
)

const prefix = "leader-election-"

type Options struct {
	Elect     bool
	ID        string
	Lease     time.Duration
	Namespace *string
}

func New() *Options { return &Options{ID: "shop", Lease: time.Minute} }

func (o *Options) Bind(flags *flag.FlagSet) {
	flags.BoolVar(&o.Elect, "leader-elect", false, "")
	flags.BoolVar(&o.Elect, "enable-leader-election", false, "")
	flags.StringVar(&o.ID, prefix+"id", o.ID, "")
	flags.DurationVar(&o.Lease, prefix+"lease-duration", o.Lease, "")
	o.Namespace = flags.String(prefix+"namespace", "", "")
}
