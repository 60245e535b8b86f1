apiVersion: apps/v1
kind: Deployment
metadata:
  name: greeter
  namespace: greeter-system
spec:
  replicas: 2
  selector:
    matchLabels:
      app: greeter
  template:
    metadata:
      labels:
        app: greeter
    spec:
      serviceAccountName: greeter
      containers:
        - name: operator
          image: example.com/greeter/operator:v0.1.0
          command: [/operator]
          args: [--leader-elect]
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: greeter
  namespace: greeter-system
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: greeter
  namespace: greeter-system
rules:
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    verbs: [get, create]
  - apiGroups: [""]
    resources: [events]
    verbs: [create, patch]
  - apiGroups: [""]
    resources: [configmaps]
    verbs: [get, list, watch, update]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: greeter
  namespace: greeter-system
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: greeter
subjects:
  - kind: ServiceAccount
    name: greeter
    namespace: greeter-system
