"""deploy/kubernetes and docker-compose.yml, against Kubernetes' schemas and against the code."""

import re
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from queensquare import __version__
from queensquare.server.application import options
from queensquare.server.command import DEFAULT_PORT
from queensquare.settings import Settings
from tests.servers import TOP

FILES = sorted(TOP.glob("deploy/kubernetes/*.yaml"))
BY_KIND = {each["kind"]: each for each in (yaml.safe_load(path.read_text()) for path in FILES)}
TEMPLATE = BY_KIND["Deployment"]["spec"]["template"]
POD = TEMPLATE["spec"]
(CONTAINER,) = POD["containers"]
COMPOSE = yaml.safe_load((TOP / "docker-compose.yml").read_text())["services"]
DOCKERFILE = (TOP / "Dockerfile").read_text()


def is_valid(*files):
    command = [Path(sys.executable).with_name("kubernetes-validate"), "--strict", *files]
    return subprocess.run(command).returncode == 0


def test_the_manifests_fit_the_schemas(tmp_path):
    assert is_valid(*FILES)
    misspelt = tmp_path / "service.yaml"
    misspelt.write_text(yaml.dump(BY_KIND["Service"]).replace("targetPort", "targetport"))
    assert not is_valid(misspelt)


def test_they_select_each_other():
    labels = TEMPLATE["metadata"]["labels"]
    assert BY_KIND["Service"]["spec"]["selector"] == labels
    for kind in ("Deployment", "PodDisruptionBudget"):
        assert BY_KIND[kind]["spec"]["selector"]["matchLabels"] == labels
    target = BY_KIND["HorizontalPodAutoscaler"]["spec"]["scaleTargetRef"]
    assert target["name"] == BY_KIND[target["kind"]]["metadata"]["name"]


def test_ports_user_and_version_are_the_images():
    (port,) = CONTAINER["ports"]
    assert port["containerPort"] == DEFAULT_PORT
    assert f"EXPOSE {DEFAULT_PORT}\n" in DOCKERFILE
    assert TEMPLATE["metadata"]["annotations"]["prometheus.io/port"] == str(DEFAULT_PORT)
    assert BY_KIND["Service"]["spec"]["ports"][0]["targetPort"] == port["name"]
    assert "USER {runAsUser}:{runAsGroup}\n".format(**POD["securityContext"]) in DOCKERFILE
    assert CONTAINER["image"].endswith(f":{__version__}")


@pytest.mark.parametrize("probe", ["startupProbe", "readinessProbe", "livenessProbe"])
def test_probes_reach_a_route(client, probe):
    asked = CONTAINER[probe]["httpGet"]
    assert asked["port"] == CONTAINER["ports"][0]["name"]
    assert client.get(asked["path"]).json["status"] == "ok"


def test_metrics_are_scraped_from_their_route(client):
    path = TEMPLATE["metadata"]["annotations"]["prometheus.io/path"]
    assert "queensquare_queue_length" in client.get(path).text


def test_nothing_is_killed_before_gunicorn_has_drained():
    draining = options("127.0.0.1", 0, 1, Settings())["graceful_timeout"]
    pause = int(CONTAINER["lifecycle"]["preStop"]["exec"]["command"][1])
    assert POD["terminationGracePeriodSeconds"] > pause + draining
    for service in COMPOSE.values():
        assert int(service["stop_grace_period"].removesuffix("s")) > draining


def test_memory_and_files_fit():
    limits = CONTAINER["resources"]["limits"]["memory"], COMPOSE["app"]["mem_limit"]
    assert [int(limit.rstrip("Mim")) > 1536 for limit in limits] == [True, True]
    files = re.search(r"worker_rlimit_nofile (\d+)", (TOP / "deploy/nginx.conf").read_text())
    assert COMPOSE["proxy"]["ulimits"]["nofile"] >= int(files[1])
