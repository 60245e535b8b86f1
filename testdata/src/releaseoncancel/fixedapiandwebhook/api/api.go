// Package api declares the Order resource.
package api

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

var (
	builder = runtime.NewSchemeBuilder(func(scheme *runtime.Scheme) error {
		scheme.AddKnownTypes(schema.GroupVersion{Group: "shop.example.com", Version: "v1"}, &Order{})
		return nil
	})
	AddToScheme = builder.AddToScheme
)

type Order struct {
	metav1.TypeMeta
	metav1.ObjectMeta
}

func (o *Order) DeepCopyObject() runtime.Object {
	copied := &Order{TypeMeta: o.TypeMeta}
	o.ObjectMeta.DeepCopyInto(&copied.ObjectMeta)
	return copied
}
