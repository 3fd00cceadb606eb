"""The pages must work in Safari 15.4 and Chrome 100.

`baseline.txt` lists what they may use. Before adding a word to it, look it up in MDN's compatibility tables. Anything
newer belongs inside `@supports`, with a fallback outside it.
"""

import re
from pathlib import Path

import pytest

import hotfoot

SOURCE = Path(hotfoot.__file__).parent
BASELINE = set(re.sub(r"#.*", "", Path(__file__).with_name("baseline.txt").read_text("utf-8")).split())


def without_supports(css):
    while start := re.search(r"@supports[^{]*\{", css):
        depth, end = 1, start.end()
        while depth:
            depth += {"{": 1, "}": -1}.get(css[end], 0)
            end += 1
        css = css[: start.start()] + css[end:]
    return css


def css_features(css):
    """Properties, the keywords, functions and units of their values, pseudo-classes, at-rules and media features."""
    css = without_supports(
        re.sub(r'/\*.*?\*/|"[^"]*"|#[0-9a-f]{3,8}\b|(?<=url\()#[\w-]+|--[\w-]+', "", css, flags=re.DOTALL)
    )
    for head in re.findall(r"([^{};]*)\{", css):
        if head.strip().startswith("@media"):
            yield from re.findall(r"[@a-z-]{3,}|[<>]", head.replace("not (", "not-alone ("))
        else:
            yield from re.findall(r"@[a-z-]+|::?[a-z-]+|&", head)
    for name, value in re.findall(r"([a-z-]*):\s([^{};]*);", css):
        yield f"{name or '--variable'}:"
        own_words = name in ("animation", "font", "grid-area", "counter-reset", "counter-increment", "content")
        yield from (word for word in re.findall(r"[a-z][a-zA-Z-]*\(?", value) if word.endswith("(") or not own_words)
    yield from ["nested rules"] * bool(re.search(r";[^{}]*\{", re.sub(r"@import[^;]*;", "", css)))


def js_features(script):
    """The methods that it calls, and the globals that it uses, with whatever it reads from them."""
    yield from re.findall(r"\(\?<[=!]|\bstatic \{", script)
    script = re.sub(r'//\s.*|/\*[\s\S]*?\*/|"[^"\n]*"', "", script)
    yield from re.findall(r"(?<!\.)(\.\w+)(?:\?\.)?\(", script)
    yield from re.findall(r"(?<![\w.])(?:navigator|document|crypto|[A-Z][a-z]\w+|JSON|URL\w*|CSS)\.\w+", script)
    yield from re.findall(r"new ([A-Z]\w+)", script)
    own = {*re.findall(r"(?:function|const|let) (\w+)|^  (\w+)\(.*\) \{$", script, re.MULTILINE)}
    own = {name for pair in own for name in pair} | {*re.findall(r"\w+", " ".join(re.findall(r"import .*", script)))}
    yield from (name for name in re.findall(r"(?<![\w.])([a-z]\w+)\(", script) if name not in own)


def test_the_styles_and_scripts_keep_to_the_baseline():
    used = {(file.name, word) for file in SOURCE.rglob("*.css") for word in css_features(file.read_text("utf-8"))}
    used |= {(file.name, word) for file in SOURCE.rglob("*.js") for word in js_features(file.read_text("utf-8"))}
    assert sorted((file, word) for file, word in used if word not in BASELINE) == []


@pytest.mark.parametrize(
    ("features", "source"),
    [
        (css_features, "a { color: light-dark(#fff, #000); }"),
        (css_features, "a { --tint: color-mix(in srgb, red, blue); }"),
        (css_features, "a:has(b) { color: inherit; }"),
        (css_features, "a { height: 100dvh; }"),
        (css_features, "a { translate: 0; }"),
        (css_features, "a { grid-template-rows: subgrid; }"),
        (css_features, "a { color: inherit; b { color: inherit; } }"),
        (css_features, "@media (width < 40rem) { a { color: inherit; } }"),
        (js_features, "fetch(url, { signal: AbortSignal.timeout(9) });"),
        (js_features, "form.requestSubmit();"),
        (js_features, "requestIdleCallback(draw);"),
        (js_features, "text.split(/(?<=,)/);"),
    ],
)
def test_the_check_sees_what_is_newer(features, source):
    assert set(features(source)) - BASELINE
