apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: queensquare
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app.kubernetes.io/name: queensquare
