package main

import (
	"context"
	"flag"
	"fmt"
	"os/exec"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/fixtures/stub"
)

func main() {
	elect := flag.Bool("leader-elect", true, "")
	operandLease := flag.Duration("leader-elect-lease-duration", time.Minute, "for the scheduler that the operator deploys")
	namespace := flag.String("leader-election-namespace", "", "")
	flag.Parse()

	operand := &corev1.Pod{Spec: corev1.PodSpec{Containers: []corev1.Container{{
		Args: []string{fmt.Sprintf("--leader-elect-lease-duration=%s", *operandLease)},
	}}}}
	_, err := stub.Clientset.CoreV1().Pods("shop").Create(context.Background(), operand, metav1.CreateOptions{})
	stub.Must(err)
	stub.Must(exec.Command("helper", *namespace).Start())

	go stub.Serve(ctrl.NewManager(stub.Config, ctrl.Options{LeaderElection: false}))
	stub.Serve(ctrl.NewManager(stub.Config, ctrl.Options{LeaderElection: *elect, LeaderElectionID: "shop"}))
}
