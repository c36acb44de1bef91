apiVersion: v1
kind: Service
metadata:
  name: queensquare
spec:
  selector:
    app.kubernetes.io/name: queensquare
  ports:
    - {name: http, port: 80, targetPort: http}
