import pytest

from queensquare.api import create_app
from queensquare.settings import Settings
from tests import limits
from tests.tools import send


@pytest.mark.parametrize("name", limits.NAMES)
def test_each_limit_follows_its_setting(name):
    client = create_app(Settings(**{name: 19})).test_client()
    assert send(client, *limits.REQUESTS[name](19)).status_code == 200
    refusal = send(client, *limits.REQUESTS[name](20))
    assert refusal.status_code == (413 if name.endswith("_bytes") else 422)
    assert (refusal.json["limit_name"], refusal.json["limit"]) == (name, 19)


@pytest.mark.parametrize(("name", "member"), limits.NULLING.items())
def test_a_costly_member_is_null_above_its_limit(name, member):
    client = create_app(Settings(**{name: 3})).test_client()
    verdicts = [client.post("/squares/verify", data=limits.grid(n)).json for n in (3, 4)]
    assert [verdict[member] is None for verdict in verdicts] == [False, True]


def test_a_default_gives_way_to_a_lower_limit():
    client = create_app(Settings(max_pairs=3, max_board_side=3)).test_client()
    assert len(client.get("/wythoff/board").json["losing"]) == 3
    assert len(client.get("/wythoff/pairs").json["pairs"]) == 3
