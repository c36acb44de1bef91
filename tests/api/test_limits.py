import pytest

from queensquare.api import create_app, wythoff
from queensquare.settings import Settings
from tests import limits


def send(client, path, body):
    return client.open(path, method="GET" if body is None else "POST", data=body, buffered=True)


@pytest.mark.parametrize("name", limits.NAMES)
def test_each_limit_follows_its_setting(name):
    client = create_app(Settings(**{name: 19})).test_client()
    assert send(client, *limits.REQUESTS[name](19)).status_code == 200
    refusal = send(client, *limits.REQUESTS[name](20))
    assert refusal.status_code == (413 if name.endswith("_bytes") else 422)
    assert (refusal.json["limit_name"], refusal.json["limit"]) == (name, 19)


def test_multimagic_degree_is_null_above_its_limit():
    client = create_app(Settings(max_multimagic_order=3)).test_client()
    verdicts = [client.post("/squares/verify", data=limits.grid(n)).json for n in (3, 4)]
    assert [verdict["multimagic_degree"] for verdict in verdicts] == [8, None]


def test_a_default_gives_way_to_a_lower_limit():
    client = create_app(Settings(max_pairs=3, max_board_side=3)).test_client()
    assert len(client.get("/wythoff/board").json["losing"]) == 3
    assert len(client.get("/wythoff/pairs").json["pairs"]) == 3


HEAVY = [
    ("/squares/500", None),
    ("/static/swagger-ui-bundle.js", None),
    ("/squares/20000?rows=0:1&cols=0:1&seed=1", None),
    ("/squares/verify", limits.grid(100)),
    ("/squares/transform?ops=make_magic", "1"),
    ("/squares/complete", "_"),
    ("/squares/3/puzzle", None),
    limits.REQUESTS["max_batch_positions"](300),
    ("/wythoff/pairs?count=5000", None),
    ("/wythoff/board?a=500:501&b=500:501&show=grundy", None),
]


@pytest.fixture
def one_slot():
    return create_app(Settings(heavy_slots=1)).test_client()


@pytest.mark.parametrize(("path", "body"), HEAVY, ids=range(len(HEAVY)))
def test_heavy_work_needs_a_free_slot_and_light_work_does_not(one_slot, path, body):
    with one_slot.get("/squares/1000") as unread:
        busy = send(one_slot, path, body)
        assert (unread.status_code, busy.status_code, busy.headers["Retry-After"]) == (
            200,
            503,
            "1",
        )
        for light in [("/squares/10", None), ("/wythoff/1/2", None), ("/squares/verify", "1")]:
            assert send(one_slot, *light).status_code == 200
    assert [send(one_slot, path, body).status_code for _ in range(2)] == [200, 200]


def test_a_slot_comes_back_after_head_refusals_and_bugs(one_slot, monkeypatch):
    monkeypatch.setattr(wythoff, "pair", None)
    assert one_slot.head("/squares/10000", buffered=True).status_code == 200
    assert send(one_slot, "/squares/complete", "x").status_code == 422
    assert send(one_slot, "/wythoff/pairs?count=5000", None).status_code == 500
    assert send(one_slot, "/squares/500", None).status_code == 200
