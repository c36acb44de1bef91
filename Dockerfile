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
HEALTHCHECK --interval=10s --timeout=5s --start-period=10s \
    CMD ["python", "-c", "from urllib.request import urlopen; urlopen('http://127.0.0.1:8000/health')"]
CMD ["queensquare", "serve", "--host", "0.0.0.0"]
