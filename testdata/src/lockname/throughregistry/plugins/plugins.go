package plugins

import "example.com/fixtures/lockname/throughregistry/registry"

func init() { registry.Register("orders", registry.Plugin{Lock: "Orders_Lock"}) }

func init() { registry.Register("stock", registry.Plugin{Lock: "stock"}) }
