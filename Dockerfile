FROM python:3.11-slim AS build
WORKDIR /source
COPY pyproject.toml constraints.txt openapi.yaml README.md ./
COPY service service
RUN python -m venv /opt/queensquare
RUN /opt/queensquare/bin/pip install --no-cache-dir --constraint constraints.txt .

FROM python:3.11-slim
COPY --from=build /opt/queensquare /opt/queensquare
ENV PATH=/opt/queensquare/bin:$PATH
USER 10001:10001
EXPOSE 8000
# Not urllib, which would send this to $http_proxy.
HEALTHCHECK --interval=10s --timeout=5s --start-period=10s \
    CMD ["python", "-c", "import http.client, os, sys; c = http.client.HTTPConnection('127.0.0.1', int(os.environ.get('PORT') or 8000)); c.request('GET', '/health'); sys.exit(c.getresponse().status != 200)"]
CMD ["queensquare", "serve", "--host", "0.0.0.0"]
