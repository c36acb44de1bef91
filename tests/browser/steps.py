"""What a user does on the page, and sees."""

from playwright.sync_api import expect

PHONE = {"width": 390, "height": 720}


def view(page):
    return page.locator("section:visible")


def settle(page):
    """Wait until the view has its answers."""
    expect(view(page)).to_have_attribute("aria-busy", "false")


def visit(page, address):
    page.goto(f"/#{address}")
    settle(page)


def status(page):
    return view(page).locator(".status")


def findings(page):
    return view(page).locator(".findings")


def problem(page):
    return page.locator("#problem:visible #problem-text")


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def press(page, name):
    button(page, name).click()
    settle(page)


def field(page, name):
    return view(page).locator(f"[name={name}]")


def unfold(page, summary):
    view(page).locator("summary", has_text=summary).click()


def cell(page, row, col):
    """Counted from 1."""
    return view(page).get_by_label(f"Row {row}, column {col}", exact=True)


def grid(page):
    """The editor's cells, once the view has settled."""
    settle(page)
    rows = view(page).locator(".editor tr:has(input)")
    return rows.evaluate_all(
        "rows => rows.map(r => [...r.querySelectorAll('input')].map(i => i.value))"
    )


def as_strings(square):
    return [["" if value is None else str(value) for value in row] for row in square]


def in_url(square):
    return ";".join(map(",".join, as_strings(square)))


def paste_into(page, target, text):
    target.focus()
    page.evaluate("text => navigator.clipboard.writeText(text)", text)
    page.keyboard.press("ControlOrMeta+V")


def copied(page, name):
    """Press a Copy button, and give what it put on the clipboard."""
    button(page, name).click()
    expect(button(page, "Copied")).to_be_visible()
    return page.evaluate("navigator.clipboard.readText()")


def expect_in_sight(page, part):
    """On the screen, and not under the verdict, which stays at the top of a phone."""
    expect(part).to_be_in_viewport(ratio=0.95)
    verdict = status(page).bounding_box()
    assert part.bounding_box()["y"] >= verdict["y"] + verdict["height"]


def square_on_board(page, a, b):
    return page.locator(f'#board [aria-label^="({a}, {b})"]')
