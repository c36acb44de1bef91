import shutil

import pytest

from queensquare import core
from queensquare.api import create_app
from queensquare.api.http import caching
from queensquare.settings import Settings


def tag(url="/squares/3", headers=None, **settings):
    return create_app(Settings(**settings)).test_client().get(url, headers=headers).headers["ETag"]


@pytest.mark.parametrize("form", ["{}", "W/{}", '"other", {}'])
def test_a_matching_etag_spares_the_solving(client, monkeypatch, form):
    first = client.get("/wythoff/5/7")
    assert first.headers["Cache-Control"] == "public, max-age=3600"
    monkeypatch.setattr(core, "analyse", None)
    again = client.get(
        "/wythoff/5/7", headers={"If-None-Match": form.format(first.headers["ETag"])}
    )
    assert (again.status_code, again.data) == (304, b"")
    assert again.headers["ETag"] == first.headers["ETag"]


def test_a_star_matches_any_answer_that_exists(client):
    statuses = [
        client.get(f"/squares/{n}", headers={"If-None-Match": "*"}).status_code for n in (3, 2)
    ]
    assert statuses == [304, 422]


@pytest.mark.parametrize("url", ["/squares/3", "/squares/200", "/openapi.yaml"])
@pytest.mark.parametrize(
    ("form", "status"), [("{}", 200), ("*", 200), ('"a", {}', 200), ('"a"', 412), ("W/{}", 412)]
)
def test_if_match_must_name_the_etag(client, url, form, status):
    wanted = {"If-Match": form.format(client.get(url, buffered=True).headers["ETag"])}
    assert client.get(url, headers=wanted, buffered=True).status_code == status


def test_an_etag_changes_with_the_url_the_format_and_the_limits():
    others = tag("/squares/3?seed=1"), tag(headers={"Accept": "text/csv"}), tag(max_pairs=5)
    assert len({tag(), *others}) == 4


def test_replicas_of_different_sizes_agree():
    assert tag() == tag(threads=20)


def test_an_etag_changes_with_the_code_and_not_with_its_place(tmp_path, monkeypatch):
    before = tag()
    monkeypatch.setattr(caching, "_PACKAGE", shutil.copytree(caching._PACKAGE, tmp_path / "copy"))
    assert tag() == before
    with open(tmp_path / "copy/core/squares/grid.py", "a") as source:
        source.write("#")
    assert tag() != before
