#!/usr/bin/env python3
"""Translates the texts of the examples, so that each model is written once.

  examples.py extract FOLDER                       prints their texts as a .pot file
  examples.py translate FOLDER OUT DEPFILE MO...   writes OUT/LANGUAGE/NAME.fbs for each catalogue
"""

import gettext
import re
import sys
from pathlib import Path
from typing import Callable

# Takes a context and a text.
Translate = Callable[[str, str], str]

PAIR = re.compile(r'(\w+)=("(?:[^"\\]|\\.)*"|\S+)')
PROSE_KEYS = re.compile(r"desc|briefing|hint|title|label\d*|texts|positions|o(n|ff)_text")
GROUP_KEYS = ("system", "group")
# Items whose names are captions. All other names are tags, and stay.
CAPTIONED = ("sheet", "panel", "trend", "watch", "lesson", "malfunction")


def unquote(word: str) -> str:
    if not word.startswith('"'):
        return word
    return re.sub(r'\\(["\\n])', lambda match: match[1].replace("n", "\n"), word[1:-1])


def quote(text: str) -> str:
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n") + '"'


def has_words(text: str) -> bool:
    """A tag such as LT-101 has none."""
    return re.search(r"[A-Za-z]{2}", re.sub(r"\b[A-Z]+-\d+[A-Z]?\b", "", text)) is not None


def translate_pairs(line: str, translate: Translate) -> str:
    prose = "example label" if line.startswith("instrument ") else "example"

    def replace(match: re.Match[str]) -> str:
        key, text = match[1], unquote(match[2])
        is_prose = PROSE_KEYS.fullmatch(key) or key == "text" and line.startswith("note ")
        if not (is_prose or key in GROUP_KEYS) or text.startswith("@") or not has_words(text):
            return match[0]
        return f"{key}={quote(translate(prose if is_prose else 'example group', text))}"

    return PAIR.sub(replace, line)


def translate_script(script: str, translate: Translate) -> str:
    """The first two lines are comments, with the title and the description."""
    lines = script.splitlines()
    out = ["# " + translate("example", line.removeprefix("# ")) for line in lines[:2]]
    renames = []
    for line in lines[2:]:
        out.append(line if line.startswith("#") else translate_pairs(line, translate))
        words = line.split()
        if words and words[0] in CAPTIONED and (name := translate("example name", words[1])) != words[1]:
            renames.append(f"rename {words[1]} {name}")
    snapshots = next((i for i, line in enumerate(out) if line.startswith("saved ")), len(out))
    return "\n".join(out[:snapshots] + renames + out[snapshots:]) + "\n"


def extract(scripts: list[Path]) -> None:
    texts: dict[tuple[str, str], str] = {}

    def note(context: str, text: str) -> str:
        return texts.setdefault((context, text), text)

    for script in scripts:
        translate_script(script.read_text(encoding="utf-8"), note)
    entries = ['msgid ""\nmsgstr "Content-Type: text/plain; charset=UTF-8\\n"\n']
    entries += [f'msgctxt {quote(context)}\nmsgid {quote(text)}\nmsgstr ""\n' for context, text in texts]
    sys.stdout.buffer.write("\n".join(entries).encode())


def write_all(scripts: list[Path], out: Path, catalogues: list[Path]) -> None:
    for catalogue in catalogues:
        with catalogue.open("rb") as file:
            translate = gettext.GNUTranslations(file).pgettext
        folder = out / catalogue.parts[-3]  # LANGUAGE/LC_MESSAGES/flyball.mo
        folder.mkdir(parents=True, exist_ok=True)
        for script in scripts:
            text = translate_script(script.read_text(encoding="utf-8"), translate)
            (folder / script.name).write_text(text, encoding="utf-8")
    out.touch()


def main(arguments: list[str]) -> None:
    match arguments:
        case ["extract", folder]:
            extract(sorted(Path(folder).glob("*.fbs")))
        case ["translate", folder, out, depfile, *catalogues]:
            scripts = sorted(Path(folder).glob("*.fbs"))
            write_all(scripts, Path(out), [Path(name) for name in catalogues])
            sources = " ".join(str(path).replace(" ", "\\ ") for path in [folder, *scripts])
            Path(depfile).write_text(f"{out}: {sources}\n", encoding="utf-8")
        case _:
            sys.exit(__doc__)


if __name__ == "__main__":
    main(sys.argv[1:])
