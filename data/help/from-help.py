#!/usr/bin/env python3
"""Usage: from-help.py FORMAT PROGRAM TEMPLATE OUT

Fills in a template from what PROGRAM --help prints, so that no subcommand or option is written twice.
FORMAT is man, bash or zsh."""

import os
import re
import subprocess
import sys
from dataclasses import dataclass, field
from pathlib import Path

OPTION = re.compile(r"^  (?:(-\w), )?(--[\w-]+)(?:[= ](\S+))?\s{2,}(\S.*)", re.M)
SUBCOMMAND = re.compile(r"^((?:  [a-z].*\n)+)      (.*)", re.M)
CHOICES = re.compile(r"[a-z]+(\|[a-z]+)*")


@dataclass
class Option:
    short: str
    long: str
    value: str
    help: str

    @property
    def names(self) -> list[str]:
        return [name for name in (self.short, self.long) if name]

    @property
    def choices(self) -> list[str]:
        return self.value.split("|") if CHOICES.fullmatch(self.value) else []

    @property
    def takes_file(self) -> bool:
        return "FILE" in self.value


@dataclass
class Command:
    name: str
    description: str
    options: list[Option]
    usages: list[str] = field(default_factory=list)
    summary: str = ""
    subcommands: list["Command"] = field(default_factory=list)

    @property
    def verbs(self) -> list[str]:
        """The fixed words that may follow its name, such as add and list."""
        seconds = [word for usage in self.usages for word in usage.split()[1:2] if CHOICES.fullmatch(word)]
        return [verb for word in seconds for verb in word.split("|")]


# ---- Reading ----


def ask(*words: str) -> str:
    """In English, and with none of the builder's own libraries."""
    quiet = {"LC_ALL": "C.UTF-8", "LANGUAGE": "C", "FLYBALL_LIBRARY_PATH": "", "XDG_DATA_HOME": os.devnull}
    return subprocess.run(words, env=os.environ | quiet, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


def read_command(name: str, text: str) -> Command:
    options = [Option(*found) for found in OPTION.findall(text) if not found[1].startswith("--help-")]
    between = re.search(r"\n\n(.*?)\n\nHelp Options:", text, re.S)
    return Command(name, between[1] if between else "", options)


def read_program(path: str) -> Command:
    text = ask(path, "--help")
    program = read_command(Path(path).name, text)
    found: dict[str, Command] = {}
    for usages, summary in SUBCOMMAND.findall(text):
        name = usages.split()[0]
        if name not in found:
            found[name] = read_command(name, ask(path, name, "--help"))
            found[name].summary = summary
            found[name].options = [option for option in found[name].options if option.long != "--help"]
        found[name].usages += [usage.strip() for usage in usages.splitlines()]
    program.subcommands = list(found.values())
    return program


# ---- Manual pages ----


def roff(text: str) -> str:
    text = text.replace("\\", "\\e").replace("-", "\\-").replace("…", "...")
    text = re.sub(r"`(.+?)`", r"\\fB\1\\fP", text)
    text = re.sub(r"[^\0-\x7f]", lambda found: f"\\[u{ord(found[0]):04X}]", text)
    return re.sub(r"^(?=[.'])", r"\\&", text, flags=re.M)


def roff_paragraphs(text: str) -> list[str]:
    lines = []
    for paragraph in filter(None, text.split("\n\n")):
        lines += [".PP", *([".nf", roff(paragraph), ".fi"] if paragraph.startswith(" ") else [roff(paragraph)])]
    return lines


def roff_options(options: list[Option]) -> list[str]:
    lines = []
    for option in options:
        names = ", ".join(f"\\fB{roff(name)}\\fP" for name in option.names)
        lines += [".TP", names + (f" \\fI{roff(option.value)}\\fP" if option.value else ""), roff(option.help) + "."]
    return lines


def fill_man(program: Command) -> dict[str, list[str]]:
    lines = []
    for command in program.subcommands:
        lines += [".SS " + roff(command.name)]
        lines += ["\n.br\n".join(f"\\fB{roff(program.name)} {roff(usage)}\\fP" for usage in command.usages)]
        lines += roff_paragraphs(command.description)
        lines += roff_options(command.options)
    return {"DESCRIPTION": roff_paragraphs(program.description)[1:], "OPTIONS": roff_options(program.options),
            "SUBCOMMANDS": lines}


# ---- Completion ----


def fill_bash(program: Command) -> dict[str, list[str]]:
    options, verbs, values = [], [], []
    for name, command in [*((command.name, command) for command in program.subcommands), ("", program)]:
        longs = sorted({"--help", *(option.long for option in command.options)})
        options.append(f"    {name or '*'}) options='{' '.join(longs)}' ;;")
        if words := command.verbs or [subcommand.name for subcommand in command.subcommands]:
            verbs.append(f"    '{name}') verbs='{' '.join(words)}' ;;")
        for option in command.options:
            if option.value:
                pattern = " | ".join(f"{name or '*'}:{word}" for word in option.names)
                action = "return" if option.takes_file else f"choices='{' '.join(option.choices)}'"
                values.append(f"    {pattern}) {action} ;;")
    return {"OPTIONS": options, "VERBS": verbs, "VALUES": values}


def zsh_quote(text: str) -> str:
    return "'" + text.replace("'", "'\\''") + "'"


def zsh_options(options: list[Option]) -> list[str]:
    specs = []
    for option in options:
        value, help_text = (re.sub(r"([][:])", r"\\\1", text) for text in (option.value, option.help))
        action = "_files" if option.takes_file else f"({' '.join(option.choices)})" if option.choices else " "
        specs += [zsh_quote(f"*{name}{'=' if value and name == option.long else ''}[{help_text}]"
                            + (f":{value}:{action}" if value else "")) for name in option.names]
    return specs


def fill_zsh(program: Command) -> dict[str, list[str]]:
    cases = []
    for command in program.subcommands:
        specs = zsh_options(command.options) + [f"'1:action:({' '.join(command.verbs)})'"] * bool(command.verbs)
        cases += [f"  {command.name})", "    specs=(", *("      " + spec for spec in specs), "    ) ;;"]
    return {"OPTIONS": ["  " + spec for spec in zsh_options(program.options)], "CASES": cases,
            "SUBCOMMANDS": ["  " + zsh_quote(f"{c.name}:{c.summary}") for c in program.subcommands]}


def main(form: str, path: str, template: str, out: str) -> None:
    program = read_program(os.path.abspath(path))
    parts = {"man": fill_man, "bash": fill_bash, "zsh": fill_zsh}[form](program)
    parts |= {"NAME": [program.name], "VERSION": ask(os.path.abspath(path), "--version").split()[1:]}
    text = Path(template).read_text(encoding="utf-8")
    Path(out).write_text(re.sub(r"@([A-Z]+)@", lambda found: "\n".join(parts[found[1]]), text), encoding="utf-8")


if __name__ == "__main__":
    if len(sys.argv) != 5:
        sys.exit(__doc__)
    main(*sys.argv[1:])
