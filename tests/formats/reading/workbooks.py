"""xlsx files as openpyxl writes them, and ods files from their XML."""

import io
import zipfile

import openpyxl
from openpyxl.styles import Border, Side

OPEN_DOCUMENT = "urn:oasis:names:tc:opendocument:xmlns"
SHEET = "xl/worksheets/sheet1.xml"


def xlsx(cells, **options):
    return workbook({"Mine": cells}, **options)


def workbook(sheets, top=1, left=1, bordered=False, hidden=(), **more):
    """A sheet for each name. `more` gives other cells, such as A1="Title"."""
    book = openpyxl.Workbook()
    del book["Sheet"]
    for name, cells in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name in hidden else "visible"
        for r, row in enumerate(cells, top):
            for c, value in enumerate(row, left):
                if value is not None or bordered:
                    sheet.cell(r, c, value).border = Border(top=Side("thin"))
        for place, value in more.items():
            sheet[place] = value
    book.save(file := io.BytesIO())
    return file.getvalue()


def zipped(files):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return file.getvalue()


def edited(body, old, new):
    archive = zipfile.ZipFile(io.BytesIO(body))
    files = {name: archive.read(name) for name in archive.namelist()}
    assert old in files[SHEET]
    return zipped(files | {SHEET: files[SHEET].replace(old, new, 1)})


def ods(sheets):
    """From the XML of one sheet's rows, or of several by their names."""
    sheets = sheets if isinstance(sheets, dict) else {"Mine": sheets}
    spaces = " ".join(f'xmlns:{n[0]}="{OPEN_DOCUMENT}:{n}:1.0"' for n in ("office", "table"))
    tables = "".join(f'<t:table t:name="{name}">{rows}</t:table>' for name, rows in sheets.items())
    return zipped({"content.xml": f"<o:document-content {spaces}>{tables}</o:document-content>"})


def ods_row(*cells, repeats=1):
    return f'<t:table-row t:number-rows-repeated="{repeats}">{"".join(cells)}</t:table-row>'


def ods_cell(value=None, repeats=1):
    number = "" if value is None else f'o:value-type="float" o:value="{value}"'
    return f'<t:table-cell t:number-columns-repeated="{repeats}" {number}/>'


def ods_rows(square):
    return "".join(ods_row(*map(ods_cell, row), ods_cell(repeats=16_000)) for row in square)
