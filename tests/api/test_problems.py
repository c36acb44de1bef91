import gc
import gzip
import zlib

import pytest

from queensquare.api.http.body import Body

MALFORMED = [
    ("/squares/0", "n", "at least 1"),
    ("/squares/-3", "n", "at least 1"),
    ("/squares/abc", "n", "must be an integer"),
    ("/squares/3.0", "n", "must be an integer"),
    ("/squares/٣", "n", "digits 0 to 9"),
    ("/squares/1_0", "n", "must be an integer"),
    ("/squares/3%0A", "n", "'3\\n'"),
    ("/squares/3?method=guess", "method", "one of siamese, terrace"),
    ("/squares/3?start=1,234", "start", "ambiguous"),
    ("/squares/3?sum=1/0", "sum", "divides by zero"),
    ("/squares/3?step=0", "step", "not be 0"),
    ("/squares/complete?step=0", "step", "not be 0"),
    ("/squares/complete?step=0.0", "step", "not be 0"),
    ("/squares/3/worksheet?step=0:1", "step", "not be 0"),
    ("/squares/3?seed=", "seed", "must be an integer"),
    ("/squares/3?rows=2", "rows", "such as 2:5"),
    ("/squares/3?cols=2:2", "cols", "end after it starts"),
    ("/squares/3?explain=yes", "explain", "true, false, 1 or 0"),
    ("/squares/3?metod=lux", "metod", "unknown. This route takes cols, explain, format"),
    ("/squares/3?seed=1&seed=1", "seed", "repeated"),
    ("/squares/3?%ff=1", "\N{REPLACEMENT CHARACTER}", "unknown"),
    ("/squares/4/catalog?pattern=abc", "pattern", "no pattern"),
    ("/wythoff/-1/2", "a", "at least 0"),
    ("/wythoff/1/2.5", "b", "must be an integer"),
    ("/wythoff/1/-" + "9" * 5000, "b", "at least 0"),
    ("/wythoff/pairs?count=0", "count", "at least 1"),
    ("/squares/transform", "ops", "is required"),
    ("/squares/transform?ops=rotate90,spin", "ops", "no operation 'spin'"),
    ("/squares/complete?timeout=nan", "timeout", "seconds above 0"),
    ("/squares/complete?require=bordered", "require", "one of pandiagonal, associative"),
]
PART = '--x\r\nContent-Disposition: form-data; name="a"\r\n\r\n1\r\n'
OTHERS = [
    ("/squares/2", None, 422, "no-such-square", {"methods": []}),
    ("/squares/1?method=lux", None, 422, "no-such-square", {}),
    ("/squares/3?rows=0:4", None, 422, "not-applicable", {"parameter": "rows"}),
    ("/squares/3?explain=1&format=csv", None, 422, "not-applicable", {"parameter": "explain"}),
    ("/squares/3?explain=1&rows=0:1", None, 422, "not-applicable", {"parameter": "explain"}),
    (f"/squares/3?start={2**63 - 8}&format=npy", None, 422, "not-applicable", {}),
    (f"/squares/3?seed={2**53}", None, 422, "over-limit", {"limit": 2**53 - 1}),
    (f"/squares/3?start={10**100 - 8}", None, 422, "over-limit", {"limit_name": "max_cell_digits"}),
    ("/squares/" + "9" * 5000, None, 422, "over-limit", {"limit_name": "max_order"}),
    ("/wythoff/1/" + "9" * 5000, None, 422, "over-limit", {"parameter": "b", "limit": 4000}),
    ("/squares/6/puzzle?difficulty=hard", None, 422, "not-applicable", {}),
    ("/wythoff/board?show=grundy&misere=1", None, 422, "not-applicable", {"parameter": "show"}),
    ("/squares/verify", "", 400, "unreadable-body", {}),
    ("/squares/verify", "[" * 10**5, 400, "unreadable-body", {}),
    ("/squares/verify", "[[1,2],[3]]", 422, "not-a-square", {"row": 1}),
    ("/squares/verify", "--x\r\nContent-Type: a\r\n\r\n1", 400, "unreadable-body", {}),
    ("/squares/transform?ops=" + "compose:3," * 31 + "compose:3", "1", 422, "over-limit", {}),
    ("/squares/complete", f"[[{10**13}]]", 422, "over-limit", {"limit_name": "largest_clue"}),
    ("/wythoff/batch", "{}", 400, "unreadable-body", {}),
    ("/wythoff/batch", "[" * 10**5, 400, "unreadable-body", {}),
    ("/wythoff/batch", '{"positions":[],"misere":true}', 400, "unreadable-body", {}),
    ("/wythoff/batch", '{"positions":[[1,2],[1,2,3]]}', 400, "unreadable-body", {"index": 1}),
    ("/wythoff/batch", '{"positions":[[1,2],[true,2]]}', 400, "unreadable-body", {"index": 1}),
    ("/wythoff/batch", '{"positions":[[1e3,2]]}', 400, "unreadable-body", {"index": 0}),
    ("/wythoff/batch", '{"positions":[{"a":1,"b":-2}]}', 400, "unreadable-body", {"index": 0}),
    ("/wythoff/batch", f'{{"positions":[[1,{10**200}]]}}', 422, "over-limit", {"index": 0}),
    ("/wythoff/batch", '{"positions":[[1,' + "9" * 5000 + "]]}", 422, "over-limit", {"index": 0}),
    ("/squares/verify", PART * 120 + "--x--", 400, "unreadable-body", {}),
    ("/problems/unheard-of", None, 404, "not-found", {}),
    ("/squares", None, 404, "not-found", {}),
    ("/squares//3", None, 404, "not-found", {}),
    ("/static/..%2fsettings.py", None, 404, "not-found", {}),
    ("/squares/3", "", 405, "method-not-allowed", {}),
]


def problem(response, status, kind):
    assert (response.status_code, response.mimetype) == (status, "application/problem+json")
    assert (response.json["status"], response.json["type"]) == (status, f"/problems/{kind}")
    assert len(response.json["detail"]) < 400
    return response.json


@pytest.mark.parametrize(("url", "parameter", "words"), MALFORMED, ids=lambda v: str(v)[:40])
def test_malformed_parameters(client, url, parameter, words):
    method = "POST" if "transform" in url or "complete" in url else "GET"
    found = problem(client.open(url, method=method), 400, "invalid-parameter")
    assert found["parameter"] == parameter
    assert words in found["detail"]


@pytest.mark.parametrize(
    ("url", "body", "status", "kind", "facts"), OTHERS, ids=lambda v: str(v)[:40]
)
def test_other_problems(client, url, body, status, kind, facts):
    response = client.get(url) if body is None else client.post(url, data=body)
    assert problem(response, status, kind).items() >= facts.items()
    described = client.get(response.json["type"]).json
    assert described["title"] == response.json["title"] and described["description"]


@pytest.mark.parametrize("name", ["verify", "transform", "complete"])
def test_a_post_route_is_not_taken_for_an_order(client, name):
    response = client.get(f"/squares/{name}")
    problem(response, 405, "method-not-allowed")
    assert response.headers["Allow"] == "OPTIONS, POST"


def test_names_that_start_with_an_underscore_are_ignored(client):
    assert client.get("/squares/3?_=1&_=2&_x").json == client.get("/squares/3").json


@pytest.mark.parametrize("url", ["/squares/verify", "/squares/complete", "/wythoff/batch"])
@pytest.mark.parametrize(("name", "pack"), [("gzip", gzip.compress), ("deflate", zlib.compress)])
def test_a_compressed_body_is_told_so(client, url, name, pack):
    body = pack(b"[[8,1,6],[3,5,7],[4,9,2]]")
    response = client.post(url, data=body, headers={"Content-Encoding": name})
    assert f"Content-Encoding, '{name}'" in problem(response, 415, "unreadable-body")["detail"]
    assert response.headers["Accept-Encoding"] == "identity"


def test_an_encoding_that_was_named_but_not_applied_does_no_harm(client):
    assert client.post("/squares/verify", data="1", headers={"Content-Encoding": "utf-8"}).json[
        "magic"
    ]


@pytest.mark.parametrize("body", ["1,2,3\n4,5,6", '{"square": [1,'], ids=["ragged", "cut short"])
def test_a_refused_body_is_freed_without_the_garbage_collector(client, body):
    gc.collect()
    gc.disable()
    try:
        assert client.post("/squares/verify", data=body).status_code >= 400
        assert Body not in map(type, gc.get_objects())
    finally:
        gc.enable()
