// Package controller stands in for the provisioner library's.
package controller

import (
	"context"

	"k8s.io/client-go/kubernetes"
)

type Provisioner interface{}

type ProvisionController struct{}

func NewProvisionController(kubernetes.Interface, string, Provisioner) *ProvisionController {
	return &ProvisionController{}
}

func (*ProvisionController) Run(context.Context) {}
