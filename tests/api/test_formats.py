"""Which format an answer takes, and where its notes go."""

from urllib.parse import unquote

import pytest

LO_SHU = "8 1 6\n3 5 7\n4 9 2"
FIREFOX = "text/html,application/xhtml+xml,application/xml;q=0.9,image/svg+xml,*/*;q=0.8"


@pytest.mark.parametrize(
    ("url", "body"),
    [
        ("/squares/3", None),
        ("/squares/3/puzzle", None),
        ("/squares/complete", "8 1 _\n_ _ _\n_ _ _"),
        ("/squares/transform?ops=transpose", LO_SHU),
    ],
    ids=["build", "puzzle", "complete", "transform"],
)
@pytest.mark.parametrize(
    ("accept", "media_type"),
    [
        ("text/csv", "text/csv"),
        ("text/csv, text/html;q=0", "text/csv"),
        ("text/html, text/csv;q=0.5", "text/csv"),
        ("text/csv;q=0", "application/json"),
        ("text/*, text/csv;q=0", "text/plain"),
        ("*/*, application/json;q=0", "text/csv"),
        ("image/svg+xml, text/html;q=0.1", "image/svg+xml"),
        ("application/json, text/plain, */*", "application/json"),
        (FIREFOX, "application/json"),
    ],
)
def test_accept_chooses_the_format(client, url, body, accept, media_type):
    method = "POST" if body else "GET"
    response = client.open(url, method=method, data=body, headers={"Accept": accept}, buffered=True)
    assert (response.mimetype, response.headers["Vary"]) == (media_type, "Accept")


@pytest.mark.parametrize(
    ("query", "accept", "media_type"),
    [
        ("", FIREFOX, "text/html"),
        ("", "*/*", "application/json"),
        ("&format=json", FIREFOX, "application/json"),
    ],
    ids=["a browser", "curl", "format wins"],
)
def test_a_browser_gets_the_worksheet_as_a_page(client, query, accept, media_type):
    url = f"/squares/3/worksheet?count=1{query}"
    assert client.get(url, headers={"Accept": accept}, buffered=True).mimetype == media_type


@pytest.mark.parametrize(
    "url",
    [
        *(f"/squares/transform?ops=transpose&format={f}" for f in ("csv", "text", "npy", "svg")),
        *(f"/squares/complete?format={f}" for f in ("csv", "text", "svg")),
    ],
)
def test_notes_go_in_a_header(client, url):
    titled = f"Zoë's 洛書 %d\n{LO_SHU}"
    notes = client.post("/squares/verify", data=titled).json["notes"]
    header = client.post(url, data=titled, buffered=True).headers["Queensquare-Note"]
    assert header.isascii() and header.isprintable()
    assert unquote(header) == " ".join(notes) and "Zoë's 洛書 %d" in unquote(header)
    assert "Queensquare-Note" not in client.post(url, data=LO_SHU, buffered=True).headers


def test_a_long_note_is_cut_between_characters(client):
    part = "--x\r\nContent-Disposition: form-data; name={}\r\n\r\n{}\r\n".format
    fields = "".join(part(f'"{k}{"書" * 30}"', "a") for k in range(90))
    form = fields + part('"file"; filename="a"', LO_SHU) + "--x--"
    header = client.post("/squares/verify", data=form, buffered=True).headers["Queensquare-Note"]
    assert len(header) < 2100 and unquote(header, errors="strict").endswith("...")
