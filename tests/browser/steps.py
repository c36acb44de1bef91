"""What a user does on the page, and sees."""

from playwright.sync_api import expect

PHONE = {"width": 390, "height": 740}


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


def square_on_board(page, a, b):
    return page.locator(f'#board [aria-label^="({a}, {b})"]')
