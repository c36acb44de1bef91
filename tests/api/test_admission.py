"""Who waits, for what, and for how long. tests/server has the same under real gunicorn."""

import io
import zipfile
from concurrent.futures import ThreadPoolExecutor

import pytest

from queensquare import core
from queensquare.api import create_app
from queensquare.api.http.admission import Admission, Share, Ticket
from queensquare.api.http.problems import Busy
from queensquare.api.http.route import Route
from queensquare.settings import Settings
from tests import limits
from tests.servers import wait_for
from tests.tools import send

MIB = 2**20


def zipped():
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        archive.writestr("a", "1")
    return packed.getvalue()


# A request; then the heavy slots that it computes in, and the transfer slots for its answer.
SHARES = [
    ("/health", None, 0, 0),
    ("/docs", None, 0, 0),
    ("/static/swagger-ui-bundle.js", None, 0, 0),
    ("/squares/10", None, 0, 0),
    ("/squares/500", None, 0, 1),
    ("/squares/20000?rows=0:1&cols=0:1&seed=1", None, 1, 1),
    ("/squares/4/catalog", None, 0, 0),
    ("/squares/4/catalog?limit=880", None, 1, 1),
    ("/squares/verify", "1", 0, 0),
    ("/squares/verify", limits.grid(100), 1, 0),
    ("/squares/verify", "1".ljust(5 * MIB), 3, 0),
    ("/squares/verify", zipped(), 3, 0),
    ("/squares/transform?ops=transpose", "1", 0, 0),
    ("/squares/transform?ops=make_magic", "1", 1, 0),
    ("/squares/transform?ops=compose:200", "1", 1, 1),
    ("/squares/complete", "_", 1, 0),
    ("/squares/3/puzzle", None, 1, 0),
    ("/squares/4?sum=50", None, 0, 0),
    ("/squares/4?sum=51", None, 1, 0),
    ("/squares/5/worksheet?difficulty=hard&count=16&start=1e99&step=1e99", None, 3, 1),
    ("/wythoff/1/2", None, 0, 0),
    (*limits.REQUESTS["max_batch_positions"](5), 0, 0),
    (*limits.REQUESTS["max_batch_positions"](1000), 1, 1),
    ("/wythoff/pairs", None, 0, 0),
    ("/wythoff/pairs?count=5000", None, 1, 1),
    ("/wythoff/board", None, 0, 0),
    ("/wythoff/board?a=500:501&b=500:501&show=grundy", None, 1, 0),
]


@pytest.fixture
def shares(monkeypatch):
    """Each share that a request asks for."""
    asked, hold = [], Ticket.hold
    monkeypatch.setattr(Ticket, "hold", lambda *both: asked.append(both[1]) or hold(*both))
    return asked


@pytest.mark.parametrize(("path", "body", "heavy", "transfer"), SHARES, ids=range(len(SHARES)))
def test_what_a_request_takes(client, shares, path, body, heavy, transfer):
    send(client, path, body)
    working = max(reversed(shares), key=lambda share: share.heavy_slots, default=Share())
    assert (working.heavy_slots, working.transfer_slots) == (heavy, transfer)


@pytest.mark.parametrize("name", limits.NAMES)
@pytest.mark.parametrize("size", [19, 60, 250])
def test_an_answer_held_in_memory_is_no_larger_than_its_cost_said(client, shares, name, size):
    path, body = limits.REQUESTS[name](min(size, getattr(Settings(), name)))
    answer = send(client, f"{path}{'&' if '?' in path else '?'}ints=string", body)
    assert answer.status_code == 200
    if len(answer.data) > 64 * 1024:
        assert shares[-1].transfer_slots == 1
        assert shares[-1].bytes >= (answer.content_length or 0)


def admission_of(app):
    return app.extensions["queensquare"].admission


def taken(admission, **share):
    ticket = Ticket(admission, {})
    ticket.hold(Share(**share))
    return ticket


def queue_of(admission, length):
    wait_for(lambda: len(admission._queue) == length)


def test_a_full_queue_and_a_long_wait_are_refused_before_any_work(monkeypatch):
    app = create_app(Settings(heavy_slots=1, queue_length=1, queue_seconds=1))
    monkeypatch.setattr(Route, "_write", None)
    taken(admission_of(app), heavy_slots=1)
    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(send, app.test_client(), "/squares/3/puzzle")
        queue_of(admission_of(app), 1)
        refusals = send(app.test_client(), "/squares/3/puzzle"), waiting.result()
    for refusal, words in zip(refusals, ["is full", "in 1 s"], strict=True):
        assert (refusal.status_code, refusal.headers["Retry-After"]) == (503, "1")
        assert words in refusal.json["detail"]
    queue_of(admission_of(app), 0)


def test_a_304_and_a_bad_query_do_not_wait():
    app = create_app(Settings(heavy_slots=1))
    client = app.test_client()
    held = {"If-None-Match": send(client, "/squares/3/puzzle").headers["ETag"]}
    taken(admission_of(app), heavy_slots=1)
    assert client.get("/squares/3/puzzle", headers=held).status_code == 304
    assert client.get("/squares/3/puzzle?seed=x").status_code == 400


def test_turns_come_in_order_but_transfers_hold_up_no_search():
    admission, served = Admission(Settings(heavy_slots=1, transfer_slots=1)), []
    computing, sending = taken(admission, heavy_slots=1), taken(admission, transfer_slots=1)

    def ask(name, share):
        ticket = taken(admission, **{share: 1})
        served.append(name)
        ticket.release()

    with ThreadPoolExecutor(4) as pool:
        for k, share in enumerate(["transfer_slots", *["heavy_slots"] * 3]):
            pool.submit(ask, k, share)
            queue_of(admission, k + 1)
        computing.release()
        wait_for(lambda: len(served) == 3)
        sending.release()
    assert served == [1, 2, 3, 0]


def test_small_work_does_not_pass_large_work_for_ever():
    admission = Admission(Settings())
    running = [taken(admission, heavy_slots=1) for _ in range(4)]
    with ThreadPoolExecutor() as pool:
        large = pool.submit(taken, admission, heavy_slots=3)
        queue_of(admission, 1)
        running.pop().release()
        small = pool.submit(taken, admission, heavy_slots=1)
        queue_of(admission, 2)
        running.pop().release()
        running.pop().release()
        assert large.result().share.heavy_slots == 3 and not small.done()
        running.pop().release()


def test_an_upload_keeps_its_transfer_slot_for_a_large_answer(client, shares):
    send(client, "/squares/transform?ops=transpose", limits.grid(300))
    assert all(share.transfer_slots for share in shares)


def test_an_unread_answer_is_charged_what_it_holds_and_not_what_it_might_have():
    app = create_app(Settings())
    with app.test_client().post("/squares/transform?ops=transpose", data=limits.grid(1000)):
        assert admission_of(app)._bytes == 4 * 1000**2


def test_only_the_first_sum_of_games_is_heavy(client, shares):
    send(client, "/wythoff/sum", "[[1, 2]]")
    shares.clear()
    assert send(client, "/wythoff/sum", "[[1, 2]]").status_code == 200 and not shares
    send(client, "/wythoff/sum", "[[1, 2]]".ljust(20_000))  # but any large body is
    assert any(share.heavy_slots for share in shares)


def test_one_upload_at_a_time_may_pass_the_budget_and_small_ones_never_wait():
    admission = Admission(Settings(buffer_bytes=10 * MIB, queue_seconds=1))
    first, second = taken(admission, bytes=6 * MIB), taken(admission, bytes=6 * MIB)
    first.hold(Share(bytes=50 * MIB))
    taken(admission, bytes=MIB)
    with pytest.raises(Busy):
        second.hold(Share(bytes=7 * MIB))
    first.release()
    second.hold(Share(bytes=50 * MIB))


def test_a_body_is_charged_as_it_arrives(client, shares):
    send(client, "/squares/verify", "1".ljust(MIB))
    charged = [share.bytes for share in shares if share.transfer_slots]
    assert charged[:5] == list(range(0, MIB + 1, MIB // 4))


def test_everything_comes_back_after_head_refusals_bugs_and_leavers(monkeypatch):
    app = create_app(Settings())
    client, admission = app.test_client(), admission_of(app)
    monkeypatch.setattr(core, "puzzle", None)
    assert client.head("/squares/10000", buffered=True).status_code == 200
    assert send(client, "/squares/complete", "1 2".ljust(3 * MIB)).status_code == 422
    assert send(client, "/squares/3/puzzle").status_code == 500
    with client.get("/squares/10000"):
        assert admission._transfer_slots == 1
    assert (admission._heavy_slots, admission._transfer_slots, admission._bytes) == (0, 0, 0)
