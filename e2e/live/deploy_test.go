package live

import (
	"bytes"
	"errors"
	"io"
	"os"
	"path"

	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/yaml"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// deploy applies a manifest, which must bring its own Namespace. With no kubelet
// to run the Deployments, each becomes replicas of the program that its command names.
func (s *stage) deploy(manifest string, programs *programs) {
	s.Helper()
	for _, object := range s.readManifest(manifest) {
		s.create(object)
		if object.GetKind() == "Namespace" {
			s.namespace = object.GetName()
		}
	}
	// In a pod, the manager would read this from the service account's files.
	s.args = append(s.args, "--leader-election-namespace="+s.namespace)

	var deployments appsv1.DeploymentList
	must(s, s.cluster.client.List(s.Context(), &deployments, client.InNamespace(s.namespace)))
	for _, deployment := range deployments.Items {
		spec := deployment.Spec.Template.Spec
		container := spec.Containers[0]
		for range *deployment.Spec.Replicas {
			s.replicas = append(s.replicas, replica{
				binary:         programs.binary(s, path.Join("deployed", container.Command[0])),
				args:           container.Args,
				serviceAccount: spec.ServiceAccountName,
			})
		}
	}
}

func (s *stage) readManifest(file string) []*unstructured.Unstructured {
	s.Helper()
	text, err := os.ReadFile(file)
	must(s, err)
	decoder := yaml.NewYAMLToJSONDecoder(bytes.NewReader(text))
	var objects []*unstructured.Unstructured
	for {
		object := &unstructured.Unstructured{}
		err := decoder.Decode(object)
		if errors.Is(err, io.EOF) {
			return objects
		}
		must(s, err)
		objects = append(objects, object)
	}
}
