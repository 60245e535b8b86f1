// Package live proves each rule against a real etcd and kube-apiserver.
//
// For every mistake, specimens holds a bad program or manifest and a good one.
// TestRules checks that lelint reports just the bad one (subtests named "lint"),
// then runs both and observes what the rule says will happen ("effect").
//
// KUBEBUILDER_ASSETS must name a directory that holds etcd and kube-apiserver.
package live
