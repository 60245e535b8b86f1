module example.com/operator

go 1.26.0

require (
	example.com/common v1.0.0
	sigs.k8s.io/controller-runtime v0.25.3
)

replace (
	example.com/common => ../common
	sigs.k8s.io/controller-runtime => ../controller-runtime
)
