"""The zip file that holds a workbook's XML."""

import zipfile
from io import BytesIO
from typing import IO, Any

from queensquare.core.errors import Unreadable
from queensquare.formats.reading.reading import Reading

ZIP = b"PK\x03\x04"
DAMAGED = "The workbook is damaged, encrypted or cut short."


class Archive(zipfile.ZipFile):
    """Each file is charged to the reading as it is opened, and so before it is parsed."""

    def __init__(self, body: bytes, reading: Reading) -> None:
        self.body, self.reading = body, reading
        reading.spend(2 * body.count(b"PK\x01\x02"))  # the files that it lists
        try:
            super().__init__(BytesIO(body))
        except Exception:  # zipfile has many errors for a damaged file
            raise Unreadable(DAMAGED) from None
        # zipfile gives no more of a file than its entry declares.
        size = sum(entry.file_size for entry in self.infolist())
        reading.settings.max_body_bytes.check(size, "The workbook's size in bytes, once unpacked,")

    def open(self, name: Any, *_: Any, **__: Any) -> IO[bytes]:
        entry = self.getinfo(name)
        if entry.compress_type > zipfile.ZIP_DEFLATED:  # the others unpack without a bound
            raise Unreadable(DAMAGED)
        self.reading.spend(20 + entry.file_size / 128)
        with super().open(entry) as file:
            xml = file.read()
        self.charge(xml)
        return BytesIO(xml)

    def charge(self, xml: bytes) -> None:
        self.reading.spend(elements(xml) / 2 + xml.count(b"=") / 16)


def elements(xml: bytes) -> int:
    return xml.count(b"<") - xml.count(b"</")
