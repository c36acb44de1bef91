import os

import pytest
from hypothesis import HealthCheck, settings

from queensquare.api import create_app
from queensquare.api.http import log
from queensquare.settings import Settings
from tests import servers

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--url", help="run tests/live against this deployment")
    parser.addoption("--no-skips", action="store_true", help="fail a test that would be skipped")


@pytest.hookimpl(wrapper=True, trylast=True)
def pytest_runtest_call():
    try:
        return (yield)
    finally:
        log.flush()  # while pytest still captures the output


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.config.getoption("--no-skips"):
        report.outcome, report.longrepr = "failed", report.longrepr[2]
    return report


@pytest.fixture(scope="session", autouse=True)
def default_settings():
    for name in [
        name for name in os.environ if name.startswith(("QUEENSQUARE_", "WEB_CONCURRENCY"))
    ]:
        del os.environ[name]


@pytest.fixture(scope="session")
def client():
    return create_app(Settings()).test_client()


@pytest.fixture(scope="session")
def url(request):
    """Real gunicorn, or the deployment that --url names."""
    if given := request.config.getoption("--url"):
        yield given.rstrip("/")
    else:
        with servers.service(workers=2) as server:
            yield server.url
