"""Prints wall_card.html, the rules and buttons on one page, to a PDF.

Needs Chromium or Chrome, and the font Roboto Condensed.

python -m artwork.wall_card docs/wall-card.pdf
"""

import hashlib
import sys
from pathlib import Path

from artwork.staging import chromium

SOURCE = Path(__file__).with_suffix(".html")


def source_stamp() -> bytes:
    """A comment at the PDF's end. No two browsers print the same bytes, so tests compare this."""
    digest = hashlib.sha256(SOURCE.read_text(encoding="utf-8").encode()).hexdigest()
    return f"% Made from {SOURCE.name}, sha256 {digest}\n".encode()


def make_card() -> bytes:
    with chromium() as browser:
        page = browser.new_page()
        page.set_content(SOURCE.read_text(encoding="utf-8"))
        pdf = page.pdf(prefer_css_page_size=True, print_background=True)
    return pdf.rstrip() + b"\n" + source_stamp()


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit("Name the file to write, such as docs/wall-card.pdf.")
    Path(sys.argv[1]).write_bytes(make_card())
