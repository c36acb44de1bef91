# docker compose up --build --scale app=4
x-locked-down: &locked-down
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  restart: unless-stopped

services:
  app:
    <<: *locked-down
    build: .
    # One worker to a replica, so that the memory limit is a worker's. Scale by replicas.
    command: [queensquare, serve, --host, 0.0.0.0, --workers, "1"]
    tmpfs: ["/tmp:size=64m,mode=1777"]  # for metrics and gunicorn's heartbeat
    mem_limit: 1600m  # a worker's worst case, and its arbiter; see docs/production.md
    stop_grace_period: 65s  # gunicorn gives queued and running requests 60 s
    deploy:
      replicas: 2
    # The health check is the image's.

  proxy:
    <<: *locked-down
    image: nginx:1.28-alpine
    user: "101:101"
    entrypoint: [nginx, -e, stderr, -p, /tmp, -c, /etc/queensquare/nginx.conf]
    volumes: ["./deploy:/etc/queensquare:ro"]
    tmpfs: ["/tmp:size=192m,mode=1777"]  # for the cache
    mem_limit: 512m
    ulimits:
      nofile: 8192  # as worker_rlimit_nofile
    stop_grace_period: 65s
    ports: ["8000:8080"]
    healthcheck:
      # Without -Y off, BusyBox's wget would send this to $http_proxy.
      test: [CMD, wget, -q, -Y, "off", -O, /dev/null, "http://127.0.0.1:8080/health"]
      interval: 10s
      timeout: 5s
    depends_on:
      app:
        condition: service_healthy
