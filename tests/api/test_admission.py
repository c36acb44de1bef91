"""Who waits, for what, and for how long. tests/server has the same under real gunicorn."""

import io
import time
import zipfile
from concurrent.futures import ThreadPoolExecutor

import pytest

from queensquare import core
from queensquare.api import create_app
from queensquare.api.http.admission import Admission, Permit
from queensquare.api.http.problems import Busy
from queensquare.api.http.route import Route
from queensquare.formats.writing import grids
from queensquare.settings import Settings
from tests import limits
from tests.servers import wait_for
from tests.tools import send

MIB = 2**20


def zipped(size):
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("a", "1" * size)
    return packed.getvalue()


LIGHT = {
    "health": ("/health", None),
    "a large static file": ("/static/swagger-ui-bundle.js", None),
    "a stream": ("/squares/500", None),
    "a sum that needs no search": ("/squares/4?sum=50", None),
    "a page of the catalog": ("/squares/4/catalog", None),
    "a small verify": ("/squares/verify", limits.grid(20)),
    "a small transform": ("/squares/transform?ops=transpose", "1"),
    "a position": ("/wythoff/1/2?explain=true", None),
    "a line": ("/wythoff/12/14/line", None),
    "a small batch": limits.REQUESTS["max_batch_positions"](50),
    "pairs": ("/wythoff/pairs?explain=true", None),
    "a board": ("/wythoff/board?show=grundy", None),
}
HEAVY = {
    "a seed at a large order": ("/squares/20000?rows=0:1&cols=0:1&seed=1", None),
    "a sum that needs a search": ("/squares/4?sum=51", None),
    "a large picture": ("/squares/64?format=svg", None),
    "the whole catalog": ("/squares/4/catalog?limit=880", None),
    "a large verify": ("/squares/verify", limits.grid(100)),
    "a small zip of much text": ("/squares/verify", zipped(100_000)),
    "make_magic": ("/squares/transform?ops=make_magic", "1"),
    "compose": ("/squares/transform?ops=compose:200", "1"),
    "complete": ("/squares/complete", "_"),
    "a puzzle": ("/squares/3/puzzle", None),
    "a worksheet": ("/squares/3/worksheet?count=1", None),
    "a long explanation": limits.REQUESTS["max_pile_digits"](3000),
    "a long line": ("/wythoff/12/14/line?limit=1000", None),
    "a large batch": limits.REQUESTS["max_batch_positions"](1000),
    "many pairs": ("/wythoff/pairs?count=5000", None),
    "a large board": ("/wythoff/board?a=0:99&b=0:99&show=remoteness", None),
    "a far Grundy value": ("/wythoff/board?a=500:501&b=500:501&show=grundy", None),
}


@pytest.fixture
def slots(monkeypatch):
    """The size of the body of each request that asks for a slot."""
    asked, wait = [], Permit.wait_for_slot
    monkeypatch.setattr(
        Permit, "wait_for_slot", lambda permit, size: asked.append(size) or wait(permit, size)
    )
    return asked


@pytest.mark.parametrize("name", LIGHT | HEAVY)
def test_only_a_heavy_request_takes_a_slot(client, slots, name):
    send(client, *(LIGHT | HEAVY)[name])
    assert len(slots) == (name in HEAVY)


def test_only_the_first_sum_of_games_is_heavy(client, slots):
    send(client, "/wythoff/sum", "[[1, 2]]")
    slots.clear()
    assert send(client, "/wythoff/sum", "[[1, 2]]").status_code == 200 and not slots


@pytest.mark.parametrize("size", [5000, 5 * MIB])
def test_a_spreadsheet_counts_as_what_it_unpacks_to(client, slots, size):
    send(client, "/squares/verify", zipped(size))
    client.post("/squares/verify", data={"file": (io.BytesIO(zipped(size)), "a.xlsx")})
    assert [size < each < size + 10_000 for each in slots] == [True, True]


def admission_of(app):
    return app.extensions["queensquare"].admission


def in_slot(admission, body_size=0):
    permit = Permit(admission, {})
    permit.wait_for_slot(body_size)
    return permit


def transferring(admission, size=0):
    permit = Permit(admission, {})
    permit.begin_transfer(size)
    return permit


def queue_of(admission, length):
    wait_for(lambda: len(admission.queue) == length)


def test_a_full_queue_and_a_long_wait_are_refused_before_any_work(monkeypatch):
    app = create_app(Settings(heavy_slots=1, queue_length=1, queue_seconds=1))
    monkeypatch.setattr(Route, "_call_view", None)
    in_slot(admission_of(app))
    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(send, app.test_client(), "/squares/3/puzzle")
        queue_of(admission_of(app), 1)
        refusals = send(app.test_client(), "/squares/3/puzzle"), waiting.result()
    for refusal, words in zip(refusals, ["is full", "in 1 s"], strict=True):
        assert (refusal.status_code, refusal.headers["Retry-After"]) == (503, "1")
        assert words in refusal.json["detail"]
    queue_of(admission_of(app), 0)


@pytest.mark.parametrize(
    ("path", "body", "status"),
    [
        ("/squares/3/puzzle?seed=x", None, 400),
        ("/squares/2000000?seed=1&rows=0:1&cols=0:1", None, 422),
        ("/squares/65?format=svg", None, 422),
        ("/squares/65?explain=true", None, 422),
        (f"/squares/3/worksheet?start={10**100 - 1}", None, 422),
        (f"/squares/complete?start=1/{3**200}&step=1/{2**300}", "_", 422),
    ],
    ids=["malformed", "seeded order", "picture", "lesson", "worksheet's digits", "denominator"],
)
def test_a_bad_query_does_not_wait(client, slots, path, body, status):
    assert (send(client, path, body).status_code, slots) == (status, [])


def test_a_304_does_not_wait(client, slots):
    held = {"If-None-Match": send(client, "/squares/3/puzzle").headers["ETag"]}
    assert client.get("/squares/3/puzzle", headers=held).status_code == 304
    assert len(slots) == 1


def test_turns_come_in_order_of_arrival():
    admission, served = Admission(Settings(heavy_slots=1)), []
    first = in_slot(admission)

    def ask(name):
        permit = in_slot(admission, 5 * MIB * (name % 2))
        served.append(name)
        permit.close()

    with ThreadPoolExecutor(4) as pool:
        for k in range(4):
            pool.submit(ask, k)
            queue_of(admission, k + 1)
        first.close()
    assert served == [0, 1, 2, 3]


def test_a_small_request_never_waits_behind_a_large_one_while_a_slot_is_free():
    app = create_app(Settings(queue_seconds=5))
    admission = admission_of(app)
    reading = in_slot(admission, 100 * MIB)
    with ThreadPoolExecutor() as pool:
        large = pool.submit(in_slot, admission, 100 * MIB)
        queue_of(admission, 1)
        assert send(app.test_client(), "/squares/complete", "_").status_code == 200
        assert send(app.test_client(), "/squares/verify", zipped(5000)).status_code == 400
        assert not large.done()
        reading.close()
        assert list(admission.in_slots) == [large.result()]


def test_uploads_wait_for_bytes_but_the_largest_may_always_finish():
    admission = Admission(Settings(buffer_bytes=10 * MIB, queue_seconds=5))
    first, second = transferring(admission), transferring(admission)
    first.wait_for_bytes(11 * MIB)
    second.wait_for_bytes(10 * MIB)
    with ThreadPoolExecutor() as pool:
        growing = pool.submit(second.wait_for_bytes, 12 * MIB)
        queue_of(admission, 1)
        transferring(admission)  # a small one passes
        first.wait_for_bytes(50 * MIB)
        assert not growing.done()
        first.close()
        growing.result()


def test_large_answers_stop_at_the_budget_and_small_ones_at_twice_that():
    admission = Admission(Settings(buffer_bytes=4 * MIB))
    transferring(admission, 30 * MIB), transferring(admission, 4 * MIB)
    with pytest.raises(Busy):
        transferring(admission, 2 * MIB)
    for _ in range(4):
        transferring(admission)
    with pytest.raises(Busy):
        transferring(admission)


def test_a_body_is_charged_as_it_arrives(client, monkeypatch):
    charged = []
    monkeypatch.setattr(Permit, "wait_for_bytes", lambda _, size: charged.append(size))
    send(client, "/squares/verify", "1".ljust(MIB))
    assert charged == list(range(MIB // 4, MIB + 1, MIB // 4))


@pytest.mark.parametrize(
    ("path", "body", "least"),
    [
        ("/squares/transform?ops=transpose", limits.grid(1000), 4 * 1000**2),
        ("/squares/1000000?seed=1&rows=0:99&cols=0:99", None, 16 * 10**6),
        (f"/wythoff/pairs?start={10**150}&count=5000", None, 5000 * 450),
    ],
    ids=["a stored grid", "a seed's shuffle", "a whole answer"],
)
def test_an_unread_answer_holds_its_bytes_and_no_slot(path, body, least):
    app = create_app(Settings())
    with app.test_client().open(path, method="POST" if body else "GET", data=body):
        (held,) = admission_of(app).bytes_held.values()
        assert least <= held < 1.2 * least and not admission_of(app).in_slots


def test_streams_take_turns_and_an_unread_one_holds_up_no_other(monkeypatch):
    app, working, together = create_app(Settings()), [], []

    def slowly(_):
        for _ in range(5):
            working.append(1)
            time.sleep(0.005)
            together.append(len(working))
            working.pop()
            yield b"1\n"

    monkeypatch.setattr(grids, "as_csv", slowly)
    path = "/squares/500?format=csv"
    with app.test_client().get(path), ThreadPoolExecutor(4) as pool:
        answers = [pool.submit(send, app.test_client(), path) for _ in range(4)]
        assert [each.result(20).data for each in answers] == [b"1\n" * 5] * 4
    assert max(together) == 1


def test_everything_comes_back_after_head_refusals_bugs_and_leavers(monkeypatch):
    app = create_app(Settings())
    client, admission = app.test_client(), admission_of(app)
    monkeypatch.setattr(core, "puzzle", None)
    assert client.head("/squares/10000", buffered=True).status_code == 200
    assert send(client, "/squares/complete", "1 2".ljust(3 * MIB)).status_code == 422
    assert send(client, "/squares/3/puzzle").status_code == 500
    with client.get("/squares/10000"):
        assert len(admission.bytes_held) == 1
    assert admission.in_slots == admission.bytes_held == {}
