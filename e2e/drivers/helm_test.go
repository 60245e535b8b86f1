package drivers

import (
	"os"
	"testing"
)

func TestHelmChartIsCheckedAsRendered(t *testing.T) {
	t.Parallel()
	const template = "chart/templates/operator.yaml"
	operator := newOperator(t)
	operator.write(".lelint.yaml", "fail-on: error\n")
	operator.write("chart/Chart.yaml", "apiVersion: v2\nname: operator\nversion: 0.1.0\n")
	operator.write(template, operator.read(manifestFile))
	operator.replace(template, "=40s", "={{ .Values.lease }}")
	check(t, os.Remove(operator.path(manifestFile)))

	operator.write("chart/values.yaml", "lease: 40s\n")
	operator.run(exitClean, snippet(t, "helm")).says("1 container")

	operator.write("chart/values.yaml", "lease: 40\n")
	operator.run(exitFindings, snippet(t, "helm")).says(template+":", "(undefinedarg)")
	operator.run(exitFindings, "lelint").says("chart/values.yaml:1:8", "(undefinedarg)")

	operator.write("production.yaml", "lease: 40s\n")
	operator.run(exitClean, snippet(t, "helm-values")).says("1 container")

	operator.write("chart/values.yaml", "lease: [\n")
	operator.run(exitFailed, snippet(t, "helm")).says("holds no Kubernetes objects")
}
