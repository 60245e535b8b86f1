GOLANGCI_LINT := $(CURDIR)/bin/golangci-lint
# The fixtures under testdata are modules too, but wrong on purpose.
MODULES := . e2e e2e/bench e2e/golangci e2e/libraries e2e/parsers examples/operator

.PHONY: build test lint e2e live bench docs

build:
	go build -o bin/lelint ./cmd/lelint

# Needs only Go.
test:
	go test ./...

lint:
	cd e2e/golangci && go build -o "$(GOLANGCI_LINT)" .
	@status=0; for module in $(MODULES); do \
		echo "lint $$module"; \
		(cd $$module && go vet ./...) || status=1; \
		(cd $$module && "$(GOLANGCI_LINT)" run --config "$(CURDIR)/.golangci.yml") || status=1; \
	done; exit $$status

# Needs git, make, a C compiler, pre-commit, actionlint, helm and vim.
e2e:
	cd e2e && go test -count=1 -timeout 50m $$(go list ./... | grep -Ev '/e2e/live(/|$$)')
	cd e2e/libraries && go test -count=1 ./...
	cd e2e/parsers && go test -count=1 ./...

# KUBEBUILDER_ASSETS must name a directory that holds etcd and kube-apiserver.
live:
	cd e2e && go test -count=1 -timeout 30m ./live/...

# TREE is the source tree to measure on; ONLY picks among the measurements.
ONLY := tree,growth,vet,cold
bench:
	cd e2e/bench && go run . -tree "$(if $(TREE),$(shell cd "$(TREE)" && pwd))" -only $(ONLY)

# Writes the rules' pages from the text beside their code, the list of libraries from its table, and the schema from the config type.
docs:
	UPDATE_GOLDEN=1 go test ./internal/cli ./internal/knowledge ./internal/config -run 'TestPagesAreCurrent|TestSchemaIsCurrent'
