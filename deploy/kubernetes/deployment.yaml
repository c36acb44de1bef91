# kubectl apply -f deploy/kubernetes, after setting `image` to your own build.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: queensquare
spec:
  # No `replicas`: the autoscaler sets it.
  selector:
    matchLabels: &labels
      app.kubernetes.io/name: queensquare
  strategy:
    rollingUpdate: {maxUnavailable: 0, maxSurge: 25%}
  template:
    metadata:
      labels: *labels
      annotations:
        prometheus.io/scrape: "true"
        prometheus.io/port: "8000"
        prometheus.io/path: /metrics
    spec:
      # The pause below, 60 s for queued and running requests, and a margin.
      terminationGracePeriodSeconds: 70
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        seccompProfile: {type: RuntimeDefault}
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector: {matchLabels: *labels}
      containers:
        - name: queensquare
          image: queensquare:2.0.0
          env:
            # One worker to a pod, so that the resources are a worker's. Scale by pods.
            - {name: WEB_CONCURRENCY, value: "1"}
          ports:
            - {name: http, containerPort: 8000}
          resources:
            # No CPU limit: a worker keeps to about one CPU, and throttling would delay light requests.
            requests: {cpu: "1", memory: 512Mi}
            limits: {memory: 1600Mi}  # a worker's worst case, and its arbiter
          startupProbe:
            httpGet: &health {path: /health, port: http}
            periodSeconds: 1
            failureThreshold: 60
          readinessProbe:
            httpGet: *health
            periodSeconds: 5
            timeoutSeconds: 5
          livenessProbe:
            httpGet: *health
            periodSeconds: 10
            timeoutSeconds: 10
            failureThreshold: 6
          lifecycle:
            # Traffic still comes until every node has heard that the pod is going.
            preStop:
              exec: {command: [sleep, "5"]}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: tmp, mountPath: /tmp}
      volumes:
        - name: tmp  # for metrics and gunicorn's heartbeat
          emptyDir: {medium: Memory, sizeLimit: 64Mi}
