# A rolling update, and a probe that a standby passes too.
apiVersion: v1
kind: Namespace
metadata: {name: readiness-good}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: probed, namespace: readiness-good}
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
            httpGet: {path: /healthz, port: 8081}
