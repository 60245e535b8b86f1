// Package controller reconciles and defaults orders.
package controller

import (
	"context"

	"k8s.io/client-go/util/retry"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/releaseoncancel/fixedapiandwebhook/api"
)

type Reconciler struct{ client.Client }

func (r *Reconciler) Reconcile(ctx context.Context, request ctrl.Request) (ctrl.Result, error) {
	return ctrl.Result{}, retry.RetryOnConflict(retry.DefaultRetry, func() error {
		var order api.Order
		if err := r.Get(ctx, request.NamespacedName, &order); err != nil {
			return client.IgnoreNotFound(err)
		}
		return r.Status().Update(ctx, &order)
	})
}

func (r *Reconciler) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Order{}).Complete(r)
}

type defaulter struct{ client.Client }

func (d *defaulter) Default(ctx context.Context, order *api.Order) error {
	return d.Create(ctx, order, client.DryRunAll)
}

func SetupWebhook(mgr ctrl.Manager) error {
	return ctrl.NewWebhookManagedBy(mgr, &api.Order{}).WithDefaulter(&defaulter{mgr.GetClient()}).Complete()
}
