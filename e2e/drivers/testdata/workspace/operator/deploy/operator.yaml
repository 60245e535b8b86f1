apiVersion: apps/v1
kind: Deployment
metadata:
  name: operator
spec:
  replicas: 2
  selector:
    matchLabels:
      app: operator
  template:
    metadata:
      labels:
        app: operator
    spec:
      containers:
        - name: manager
          image: controller:latest
          command: [/manager]
          args:
            - --leader-elect
            - --leader-elect-lease-duration=40s
