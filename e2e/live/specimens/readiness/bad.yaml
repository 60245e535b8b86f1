# A rolling update, and a probe that only the leader passes.
apiVersion: v1
kind: Namespace
metadata: {name: readiness-bad}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: probed, namespace: readiness-bad}
spec:
  replicas: 2
  selector:
    matchLabels: {app: probed}
  template:
    metadata:
      labels: {app: probed}
    spec:
      containers:
        - name: probed
          image: example.com/probed:v1
          command: [/probed]
          args: ["--address=:8081"]
          readinessProbe:
            httpGet: {path: /readyz, port: 8081}
