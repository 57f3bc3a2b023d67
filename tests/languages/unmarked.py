"""Lists text that is not marked for translation: `python -m tests.languages.unmarked PATH...`

It reads templates, Python and scripts without running them. In code it can only guess which
strings are for players, so the tests hold only templates to it.
"""

import ast
import html
import re
import sys
from pathlib import Path

# What players shout, and names, are the same in every language.
KEPT = re.compile(
    r"\b(Whots?|Hold on|Pick (two|three|2|3)|Suspension|General market|(Semi )?[Ll]ast card"
    r"|Semi last|Check up|Double decking|WhatsApp|Python|Pidgin|Français|English)\b"
)
WORD = re.compile(r"[A-Za-z]{2}")
SENTENCE = re.compile(r"^\W*[A-Z][a-z]*(?:[ .,:!?…'’]|$)(?<=..)|\b[a-z]{2,} [a-z]{2,} [a-z]{2,}\b")
SPOKEN_ATTRIBUTES = (
    "aria-label",
    "aria-description",
    "aria-valuetext",
    "alt",
    "placeholder",
    "title",
)

_BLOCK = re.compile(r"\{% blocktranslate\b.*?%\}(.*?)\{% endblocktranslate %\}", re.DOTALL)
_NO_WORDS = re.compile(
    r"\{#.*?#\}|\{% (?:comment.*?endcomment|block body_class.*?endblock) %\}"
    r"|Whot <span>Lounge</span>"
    r"|<(script|style|code|kbd)\b.*?</\1\s*>",
    re.DOTALL,
)
_SYNTAX = re.compile(r"\{%.*?%\}|\{\{.*?\}\}")
_QUOTED = re.compile(r"""(?<!_\()(["'`])((?:(?!\1).)*)\1|_\((["']).*?\3\)""")
_TAG = re.compile(r"<[^<>]*>")
_ATTRIBUTE = re.compile(r'([\w-]+)="([^"]*)"')
_MARKS = re.compile(r"_|n?p?gettext(_lazy|_noop)?")
_FOR_PROGRAMMERS = re.compile(
    r"logger\.\w+|Gauge|Counter|Histogram|re\.\w+|admin\.\w+|models\.\w+Field"
    r"|Http404|(Value|Type|Runtime|Command|Build|Integrity|Operational)Error|ImproperlyConfigured"
)


def is_for_players(path):
    parts = {*path.parts, path.stem}
    return not parts & {"admin", "migrations", "management", "tools", "shims"}


def in_template(source):
    """Yields a position in the source, and what is there."""
    source = _blanked(_NO_WORDS, source)
    for block in _BLOCK.finditer(source):
        for blank in re.finditer(r"\{\{ *\w+[.|].*?\}\}", block[1]):
            yield block.start(), f"{blank[0]} would be empty: name it in `with`"
    source = _BLOCK.sub(lambda block: _keep_opening_tag(block[0]), source)
    for tag in _SYNTAX.finditer(source):
        if "|pluralize" in tag[0]:
            yield tag.start(), f"{tag[0]} needs `count`"
        elif not tag[0].startswith(("{% translate ", "{% avatar ")):
            wanted = re.sub(r'(\|(date|time):|context )"[^"]*"', "", tag[0])
            for quoted in _QUOTED.finditer(wanted):
                if _is_sentence(quoted[2] or ""):
                    yield tag.start(), quoted[2]
    source = _blanked(_SYNTAX, source)
    for tag in _TAG.finditer(source):
        for name, value in _ATTRIBUTE.findall(tag[0]):
            is_spoken = name in SPOKEN_ATTRIBUTES and has_words(value)
            if is_spoken or (name.startswith(("data-", "content")) and _is_sentence(value)):
                yield tag.start(), value
    for text in re.finditer(r"[^\s\0][^\0]*", _TAG.sub(lambda tag: "\0" * len(tag[0]), source)):
        if has_words(html.unescape(text[0])):
            yield text.start(), text[0]


def has_words(text):
    return bool(WORD.search(KEPT.sub("", " ".join(text.split()))))


def in_script(source):
    for quoted in _QUOTED.finditer(_blanked(re.compile(r"(?<!\S)//.*|/\*[\s\S]*?\*/"), source)):
        if _is_sentence(quoted[2] or ""):
            yield quoted.start(), quoted[2]


def in_python(node):
    """Yields a line's number, and what is there."""
    match node:
        case ast.Expr(ast.Constant()) | ast.Assert():
            return
        case ast.Call(function) if _FOR_PROGRAMMERS.fullmatch(ast.unparse(function)):
            return
        case ast.Call(function, given) if _MARKS.fullmatch(ast.unparse(function).split(".")[-1]):
            if any(isinstance(one, ast.JoinedStr) for one in given):
                yield node.lineno, "an f-string cannot be translated"
            return
        case ast.Constant(str(text)) if _is_sentence(text):
            yield node.lineno, text
    for child in ast.iter_child_nodes(node):
        yield from in_python(child)


def findings(paths):
    """Yields a file, a line and its text."""
    files = [one for path in map(Path, paths) for one in sorted(path.rglob("*")) or [path]]
    for path in filter(is_for_players, files):
        if path.suffix not in (".py", ".js", ".html", ".txt") or path.name == "worker.js":
            continue
        source = path.read_text()
        if path.suffix == ".py":
            found = in_python(ast.parse(source))
        else:
            places = (in_script if path.suffix == ".js" else in_template)(source)
            found = [(source.count("\n", 0, at) + 1, text) for at, text in places]
        yield from ((path, line, " ".join(text.split())) for line, text in sorted(found))


def report(paths):
    return [f"{path}:{line}: {text[:90]}" for path, line, text in findings(paths)]


def _is_sentence(text):
    return bool(SENTENCE.search(text)) and has_words(text)


def _blanked(pattern, source):
    return pattern.sub(lambda found: re.sub(r"\S", " ", found[0]), source)


def _keep_opening_tag(block):
    end = block.index("%}") + 2
    return block[:end] + re.sub(r"\S", " ", block[end:])


if __name__ == "__main__":
    print(*(lines := report(sys.argv[1:])), sep="\n")
    sys.exit(bool(lines))
