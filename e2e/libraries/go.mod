module github.com/lelint/lelint/e2e/libraries

go 1.26.0

require (
	github.com/lelint/lelint v0.0.0
	go.yaml.in/yaml/v3 v3.0.6
	golang.org/x/tools v0.53.0
)

require (
	golang.org/x/mod v0.43.0 // indirect
	golang.org/x/sync v0.25.0 // indirect
)

replace github.com/lelint/lelint => ../..
