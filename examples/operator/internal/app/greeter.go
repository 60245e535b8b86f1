package app

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

const (
	nameAnnotation     = "example.com/greet"
	greetingAnnotation = "example.com/greeting"
)

// AddGreeter registers the controller that answers ConfigMaps annotated with a name.
func AddGreeter(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&corev1.ConfigMap{}).
		Complete(&greeter{client: mgr.GetClient()})
}

type greeter struct {
	client client.Client
}

func (g *greeter) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var configMap corev1.ConfigMap
	if err := g.client.Get(ctx, req.NamespacedName, &configMap); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	name := configMap.Annotations[nameAnnotation]
	greeting := "Hello, " + name
	if name == "" || configMap.Annotations[greetingAnnotation] == greeting {
		return ctrl.Result{}, nil
	}
	metav1.SetMetaDataAnnotation(&configMap.ObjectMeta, greetingAnnotation, greeting)
	return ctrl.Result{}, g.client.Update(ctx, &configMap)
}
