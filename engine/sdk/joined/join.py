#!/usr/bin/env python3
"""Joins the SDK's parts into the one header that is installed, and lists its symbols for the linker.

Usage: join.py TOP HEADER EXPORTS SCRIPT DEPFILE PART...
"""

import re
import sys
from pathlib import Path

INCLUDE = re.compile(r'#include (?:"(.+)"|(<.+>))')
DECLARATION = re.compile(r'^ *(?!typedef|static|FB_INLINE|return|else)[A-Za-z][\w *]*[ *](fb_\w+)(?: \(|\[\];)', re.M)

OPENING = '''\
/* The Flyball SDK: all that a library of algorithms or instruments is written against, in C or C++.
 * `flyball-cli new-library NAME` starts one. The reference is docs/sdk.md. */
#pragma once

{includes}

#ifdef __cplusplus
extern "C" {{
#endif
'''
CLOSING = '''
#ifdef __cplusplus
}
#endif
'''


class Joiner:
    def __init__(self, top: Path) -> None:
        self.top = top
        self.parts: list[Path] = []
        self.includes: set[str] = set()
        self.lines: list[str] = []

    def add(self, part: Path) -> None:
        part = part.resolve()
        if part in self.parts:
            return
        self.parts.append(part)
        self.lines.append('')
        for line in part.read_text(encoding='utf-8').splitlines():
            include = INCLUDE.match(line)
            if include and include[1]:
                self.add((self.top if '/' in include[1] else part.parent) / include[1])
            elif include:
                self.includes.add(include[0])
            elif line != '#pragma once':
                self.lines.append(line)


def write_if_changed(path: Path, text: str) -> None:
    if not path.exists() or path.read_text(encoding='utf-8') != text:
        path.write_text(text, encoding='utf-8')


def main() -> None:
    top, header, exports, script, depfile, *parts = map(Path, sys.argv[1:])
    joiner = Joiner(top)
    for part in parts:
        joiner.add(part)

    body = re.sub(r'\n{3,}', '\n\n', '\n'.join(joiner.lines)) + '\n'
    write_if_changed(header, OPENING.format(includes='\n'.join(sorted(joiner.includes))) + body + CLOSING)

    # A function that only libraries call must still be taken from its archive.
    symbols = sorted(set(DECLARATION.findall(body)))
    options = ''.join(f'--undefined={s} --export-dynamic-symbol={s}\n' for s in symbols)
    write_if_changed(exports, options)

    # libsoup's flags export everything, so the rest is hidden again. GtkBuilder looks types up by name.
    write_if_changed(script, f'{{ global: {"; ".join(symbols)}; fb_*_get_type; local: fb_*; }};\n')

    paths = ' '.join(str(part).replace(' ', '\\ ') for part in joiner.parts)
    depfile.write_text(f'{header}: {paths}\n', encoding='utf-8')


if __name__ == '__main__':
    main()
