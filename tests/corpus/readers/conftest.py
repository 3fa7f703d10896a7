import io
import textwrap
import zipfile
from html import escape

import docx
import pytest

from kgbuild.corpus.readers import read_passages


@pytest.fixture
def read(tmp_path):
    """Save text or bytes under a file name and give its passages."""

    def read(name, data):
        path = tmp_path / name
        path.write_bytes(data if isinstance(data, bytes) else data.encode())
        return list(read_passages(path))

    return read


@pytest.fixture
def texts(read):
    return lambda name, data: [passage.text for passage in read(name, data)]


class Write:
    """Small real files. A chapter is a list of paragraphs, in which "## " starts a heading."""

    @staticmethod
    def zip(members):
        stream = io.BytesIO()
        with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, data in members.items():
                archive.writestr(name, data)
        return stream.getvalue()

    @staticmethod
    def pages(pages, trailer=""):
        """A PDF in Courier. A page is a list of (x, y, size, text) or of raw operators."""
        font = "<</Type/Font/Subtype/Type1/BaseFont/Courier/Encoding/WinAnsiEncoding>>"
        kids = " ".join(f"{3 + 2 * n} 0 R" for n in range(len(pages)))
        objects = [
            "<</Type/Catalog/Pages 2 0 R>>",
            f"<</Type/Pages/Count {len(pages)}/Kids[{kids}]>>",
        ]
        for page in pages:
            drawn = "\n".join(
                item
                if isinstance(item, str)
                else f"BT /F {item[2]} Tf {item[0]} {item[1]} Td "
                f"<{item[3].encode('cp1252').hex()}> Tj ET"
                for item in page
            )
            objects += [
                f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Resources<</Font<</F {font}>>>>"
                f"/Contents {len(objects) + 2} 0 R>>",
                f"<</Length {len(drawn)}>>\nstream\n{drawn}\nendstream",
            ]
        body, table = "%PDF-1.4\n", f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n"
        for number, item in enumerate(objects, start=1):
            table += f"{len(body):010} 00000 n \n"
            body += f"{number} 0 obj\n{item}\nendobj\n"
        end = f"trailer\n<</Size {len(objects) + 1}/Root 1 0 R{trailer}>>\nstartxref\n{len(body)}"
        return f"{body}{table}{end}\n%%EOF".encode()

    @classmethod
    def pdf(cls, chapter, columns=1, numbered=False, rows=40):
        """Set a chapter under a running head, drawing each page across its columns."""
        width = 84 // columns - 3
        lines = []
        for text in chapter:
            if text.startswith("## "):
                lines += [(10, ""), *((12, x) for x in textwrap.wrap(text[3:], width * 3 // 4))]
            else:
                lines += [(10, x) for x in textwrap.wrap(text, width, initial_indent="  ")]
        pages = []
        for index, (size, text) in enumerate(lines):
            page, place = divmod(index, rows * columns)
            if not place:
                pages.append([(60, 760, 10, "Notes on science"), (300, 30, 10, str(page + 1))])
            y = 720 - 13 * (place % rows)
            x = 60 + place // rows * (width + 3) * 6 + 12 * text.startswith(" ")
            pages[-1] += [(x, y, size, text.strip())] if text else []
            pages[-1] += [(30, y, 10, str(index + 1))] if numbered else []
        return cls.pages([sorted(page, key=lambda item: (-item[1], item[0])) for page in pages])

    @staticmethod
    def text(chapter, width=72):
        return "\n\n".join(textwrap.fill(text.removeprefix("## "), width) for text in chapter)

    @staticmethod
    def html(chapter):
        body = "\n".join(
            f"<h2>{escape(text[3:])}</h2>" if text.startswith("## ") else f"<p>{escape(text)}</p>"
            for text in chapter
        )
        return (
            '<html><body><div><a href="/">Home</a> Sign in to read more.</div>'
            f"<div>{body}</div><footer>All rights are reserved.</footer></body></html>"
        )

    @staticmethod
    def docx(chapter, edit=lambda document: None):
        document, stream = docx.Document(), io.BytesIO()
        for text in chapter:
            style = "Heading 2" if text.startswith("## ") else None
            document.add_paragraph(text.removeprefix("## "), style)
        edit(document)
        document.save(stream)
        return stream.getvalue()

    @classmethod
    def epub(cls, bodies, **others):
        names = [f"part {len(bodies) - n}.xhtml" for n in range(len(bodies))]
        items = "".join(
            f'<item id="c{n}" href="{name.replace(" ", "%20")}" media-type="text/html"/>'
            for n, name in enumerate(names)
        )
        spine = "".join(f'<itemref idref="c{n}"/>' for n in range(len(names)))
        return cls.zip(
            {
                "META-INF/container.xml": '<container><rootfile full-path="b/a.opf"/></container>',
                "b/a.opf": f"<package>{items}{spine}</package>",
                **{
                    f"b/{name}": f"<html><head><title/></head><body>{body}</body></html>"
                    for name, body in sorted(zip(names, bodies, strict=True))
                },
                **others,
            }
        )


@pytest.fixture(scope="session")
def write():
    return Write
