# The duration has no unit.
apiVersion: v1
kind: Namespace
metadata: {name: undefinedarg-bad-value}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: operator, namespace: undefinedarg-bad-value}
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
          args: [--leader-elect, --leader-elect-lease-duration=30]
