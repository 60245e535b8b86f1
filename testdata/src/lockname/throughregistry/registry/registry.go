package registry

import "sync"

type Plugin struct{ Lock string }

var (
	mu      sync.Mutex
	plugins = map[string]Plugin{}
)

func Register(name string, plugin Plugin) {
	mu.Lock()
	defer mu.Unlock()
	if _, taken := plugins[name]; taken {
		panic(name + " is registered twice")
	}
	plugins[name] = plugin
}

func Lookup(name string) Plugin {
	mu.Lock()
	defer mu.Unlock()
	return plugins[name]
}
