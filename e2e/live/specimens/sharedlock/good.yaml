# Two programs, each with its own lock name.
apiVersion: v1
kind: Namespace
metadata: {name: sharedlock-good}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: operator, namespace: sharedlock-good}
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
          args: [--leader-elect]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: pruner, namespace: sharedlock-good}
spec:
  replicas: 1
  selector:
    matchLabels: {app: pruner}
  template:
    metadata:
      labels: {app: pruner}
    spec:
      containers:
        - name: pruner
          image: example.com/pruner:v1
          command: [/pruner]
          args: [--leader-elect, --leader-election-id=pruner]
