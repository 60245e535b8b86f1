# Two replicas that elect a leader.
apiVersion: v1
kind: Namespace
metadata: {name: electionoff-good}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: operator, namespace: electionoff-good}
spec:
  replicas: 2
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
