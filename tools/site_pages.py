"""MkDocs hooks that bring into the site the files outside docs/ that the manual links to.

The pages' links are written to work in a checkout, so those that cross the edge of docs/ are rewritten here.
"""

import re
from pathlib import Path

from mkdocs.structure.files import File, InclusionLevel

ROOT = Path(__file__).parent.parent
TOP_PAGES = ("README.md", "CONTRIBUTING.md")
LINK_OUT = re.compile(r"\]\(\.\./([^)#]+)")


def _page_of(path):
    return path if path in TOP_PAGES else f"source/{path}.md"


def _listing(path):
    text = (ROOT / path).read_text(encoding="utf-8")
    return f"---\nsearch: {{exclude: true}}\n---\n# `{path}`\n\n````{Path(path).suffix[1:]}\n{text}````\n"


def on_files(files, config):
    linked = {path for page in files.documentation_pages() for path in LINK_OUT.findall(page.content_string)}
    for name in TOP_PAGES:
        text = (ROOT / name).read_text(encoding="utf-8")
        files.append(File.generated(config, name, content=text.replace("](docs/", "](")))
    for path in sorted(linked - set(TOP_PAGES)):
        if (ROOT / path).is_file():  # or else MkDocs reports the link
            hidden = InclusionLevel.NOT_IN_NAV
            files.append(File.generated(config, _page_of(path), content=_listing(path), inclusion=hidden))
    return files


def on_page_markdown(markdown, page, config, files):
    return LINK_OUT.sub(lambda link: f"]({_page_of(link[1])}", markdown)
