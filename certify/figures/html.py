"""Figures for a notebook, and a certificate as one page that needs no other file and runs no script."""

from collections.abc import Iterable
from functools import cache
from html import escape
from itertools import repeat

from .document import Document, pretty
from .kinds import Branch, Figure, Grid, Network, Note, Tree
from .summary import PICTURE, Room, count_leaves, edge_list, summarise
from .svg import picture

_PAGE = Room(rows=1024, columns=65, leaves=1024, vertices=1024, characters=400)
_OPEN_ROWS = 32
# Every rule is scoped, since a notebook's page is not ours.
_STYLE = """<style>
.certify figure { margin: 1em 0; overflow-x: auto }
.certify figcaption { margin-bottom: .5em; font-style: italic; text-align: left }
.certify svg { max-width: 100%; height: auto }
.certify table { border-collapse: collapse; border-block: 1.5px solid; font-variant-numeric: tabular-nums }
.certify thead { border-bottom: 1px solid }
.certify th, .certify td { padding: .12em .65em; text-align: center; white-space: pre }
.certify .marked { background: #0072b226; font-weight: bold }
.certify summary { cursor: pointer }
.certify .folded { margin: 0 0 0 .3em; padding-left: 1.2em; border-left: 1px solid #8886; list-style: none }
</style>"""
_PAGE_STYLE = """<style>
body { max-width: 56em; margin: 2.5em auto; padding: 0 1.2em; font: 16px/1.5 Helvetica, Arial, sans-serif;
  color: #1b1f24; background: #fff; overflow-wrap: anywhere }
h1 { font-size: 1.6em } h2 { font-size: 1.15em; margin: 1.6em 0 .3em; padding-top: .7em; border-top: 1px solid #ddd }
dt { font-weight: bold; margin-top: .4em } footer { margin-top: 3em; color: #59616b; font-size: .9em }
</style>"""


def render(figures: Iterable[Figure]) -> str:
    return _scoped(map(_figure, figures))


def render_report(document: Document) -> str:
    parts = [f"<p>About {escape(document.subject)}:</p>", "<dl>"]
    for quantity, bounds, meaning in document.statements:
        parts.append(f"<dt>{_claim(bounds)}</dt><dd>where {escape(quantity)} is {_claim(meaning)}.</dd>")
    parts += ["</dl>", *(f"<p><b>{_claim(conclusion)}</b></p>" for conclusion in document.conclusions)]
    for title, figures, *_ in document.sections(_PAGE):
        parts += [f"<h2>{_claim(title)}</h2>", *map(_figure, figures)]
    return _scoped(parts)


def render_document(document: Document) -> str:
    title = ", ".join(statement.bounds for statement in document.statements) or document.subject
    return f"""<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Certificate: {_claim(title)}</title>
{_PAGE_STYLE}
</head>
<body>
<h1>Certificate</h1>
{render_report(document)}
<footer>The checker accepted the certificate before this page was written. The page itself is no proof:
<code>certify check</code> on the certificate is.</footer>
</body>
</html>
"""


def _claim(text: str) -> str:
    return escape(pretty(text))


def _scoped(parts: Iterable[str]) -> str:
    return "\n".join(['<div class="certify">', _STYLE, *parts, "</div>"])


def _figure(whole: Figure) -> str:
    """What can be taken in at a glance, with more of a large figure folded away below it."""
    figure = summarise(whole, _PAGE)
    if isinstance(figure, Note):
        return f"<p>{escape(figure.text)}</p>"
    if isinstance(figure, Grid):
        table = _table(figure)
        body = table if len(figure.rows) <= _OPEN_ROWS else _fold(f"Show {len(figure.rows):,} rows", table)
        return f"<figure><figcaption>{escape(figure.caption)}</figcaption>{body}</figure>"
    glance = summarise(whole, PICTURE)
    assert isinstance(glance, Tree | Network)
    body = picture(glance)
    if glance != figure and isinstance(figure, Tree):
        body += _fold(f"Unfold: {figure.caption}", _branches([("", figure.root)]))
    elif glance != figure and isinstance(figure, Network):
        body += _fold(f"List the edges: {figure.caption}", _table(edge_list(figure)))
    return f"<figure><figcaption>{escape(glance.caption)}</figcaption>{body}</figure>"


def _fold(summary: str, body: str) -> str:
    return f"<details><summary>{escape(summary)}</summary>{body}</details>"


def _table(grid: Grid) -> str:
    marks = [' class="marked"' * (column in grid.marked) for column in range(len(grid.header))]

    @cache
    def cell(tag: str, mark: str, text: str) -> str:
        return f"<{tag}{mark}>{escape(text)}</{tag}>"

    def line(tag: str, cells: Iterable[str]) -> str:
        return "<tr>" + "".join(map(cell, repeat(tag), marks, cells)) + "</tr>\n"

    body = "".join(line("td", row) for row in grid.rows)
    return f"<table><thead>{line('th', grid.header)}</thead><tbody>\n{body}</tbody></table>"


def _branches(children: Iterable[tuple[str, Branch]]) -> str:
    def item(edge: str, branch: Branch) -> str:
        label = f"{edge} → {branch.label}" if edge else branch.label
        if not branch.children:
            return escape(label)
        inner = _branches(branch.children)
        return escape(label) + inner if count_leaves(branch) <= 4 else _fold(label, inner)

    return '<ul class="folded">' + "".join(f"<li>{item(*child)}</li>\n" for child in children) + "</ul>"
