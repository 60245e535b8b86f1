# The operator may create its Lease, but not renew it.
apiVersion: v1
kind: Namespace
metadata: {name: leaserbac-bad-no-update}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: operator, namespace: leaserbac-bad-no-update}
spec:
  replicas: 1
  selector:
    matchLabels: {app: operator}
  template:
    metadata:
      labels: {app: operator}
    spec:
      serviceAccountName: operator
      containers:
        - name: operator
          image: example.com/operator:v1
          command: [/operator]
          args: [--leader-elect]
---
apiVersion: v1
kind: ServiceAccount
metadata: {name: operator, namespace: leaserbac-bad-no-update}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: operator, namespace: leaserbac-bad-no-update}
rules:
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    verbs: [get, create]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: operator, namespace: leaserbac-bad-no-update}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: operator}
subjects:
  - {kind: ServiceAccount, name: operator, namespace: leaserbac-bad-no-update}
