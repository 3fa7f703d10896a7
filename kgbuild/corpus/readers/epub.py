"""EPUB books: the chapters in reading order."""

import posixpath
import re
from collections.abc import Iterator
from typing import BinaryIO
from urllib.parse import unquote
from zipfile import ZipFile

from kgbuild.corpus.readers.html import content, parse_html
from kgbuild.corpus.readers.prose import Block
from kgbuild.corpus.readers.source import archive, encrypted
from kgbuild.corpus.readers.tree import as_utf8, parse_xml

_ENCRYPTION = "META-INF/encryption.xml"
# An HTML parser would take XHTML's <title/> or <script/> to run to the end of the chapter.
_SELF_CLOSED = re.compile(rb"<(title|script|style|textarea|iframe)\b[^<>]*/>")


def read(stream: BinaryIO, name: str) -> Iterator[Block]:
    """Yield each chapter's headings and paragraphs."""
    with archive(stream, name, "EPUB") as book:
        chapters = _spine(book, name)
        if _ENCRYPTION in book.namelist():
            locked = parse_xml(book.read(_ENCRYPTION), name).iterfind(".//{*}CipherReference")
            if any(unquote(part.get("URI", "")) in chapters for part in locked):
                raise encrypted(name)
        for chapter in chapters:
            if markup := _SELF_CLOSED.sub(b"", as_utf8(book.read(chapter), name)).strip():
                yield from content(parse_html(markup, name))


def _spine(book: ZipFile, name: str) -> list[str]:
    container = parse_xml(book.read("META-INF/container.xml"), name)
    location = container.findall(".//{*}rootfile")[0].attrib["full-path"]
    package = parse_xml(book.read(location), name)
    files = {
        item.get("id"): posixpath.join(posixpath.dirname(location), unquote(item.attrib["href"]))
        for item in package.iterfind(".//{*}item")
        if "html" in item.get("media-type", "") and "nav" not in item.get("properties", "").split()
    }
    order = dict.fromkeys(item.get("idref") for item in package.iterfind(".//{*}itemref"))
    return [posixpath.normpath(files[key]) for key in order if key in files]
