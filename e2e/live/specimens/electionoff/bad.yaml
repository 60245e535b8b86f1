# Two replicas, and election is left off.
apiVersion: v1
kind: Namespace
metadata: {name: electionoff-bad}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: operator, namespace: electionoff-bad}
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
