# The operator defines both flags, and can parse their values.
apiVersion: v1
kind: Namespace
metadata: {name: undefinedarg-good}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: operator, namespace: undefinedarg-good}
spec:
  replicas: 1
  selector:
    matchLabels: {app: operator}
  template:
    metadata:
      labels: {app: operator}
    spec:
      containers:
        - name: operator
          image: example.com/operator:v1
          command: [/operator]
          args: [--leader-elect, --leader-elect-lease-duration=30s]
