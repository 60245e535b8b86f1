# The least that an election needs.
apiVersion: v1
kind: Namespace
metadata: {name: leaserbac-good}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: operator, namespace: leaserbac-good}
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
metadata: {name: operator, namespace: leaserbac-good}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: operator, namespace: leaserbac-good}
rules:
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    verbs: [create]
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    resourceNames: [operator]
    verbs: [get, update]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: operator, namespace: leaserbac-good}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: operator}
subjects:
  - {kind: ServiceAccount, name: operator, namespace: leaserbac-good}
