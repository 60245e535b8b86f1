# The flag is called --leader-elect.
apiVersion: v1
kind: Namespace
metadata: {name: undefinedarg-bad-name}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: operator, namespace: undefinedarg-bad-name}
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
          args: [--leader-election]
