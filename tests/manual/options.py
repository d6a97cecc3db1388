"""--help, the man page and the manual give each command the same options, choices and defaults.

usage: options.py PROGRAM DOCS
"""

import re
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

program, docs = sys.argv[1], Path(sys.argv[2])


def help_of(*words):
    return subprocess.check_output([program, *words, "--help"], text=True)


COMMANDS = re.findall(r"^  (\w+) ", help_of(), re.M)


def describe(entries, heading, names, text):
    for command in set(re.findall(r"\w+", heading)) & set(COMMANDS):
        for option in re.findall(r"--([a-z-]+)", names):
            entries[command, option] += text.replace(",", "") + " "


def from_man_page():
    """Each subsection is named for the commands that take its options."""
    entries = defaultdict(str)
    page = (docs / "scree.1").read_text().replace("\\-", "-")
    for section in page.split(".SH OPTIONS")[1].split(".SH ")[0].split(".SS ")[1:]:
        heading, *paragraphs = section.split(".TP\n")
        for paragraph in paragraphs:
            describe(entries, heading, paragraph.splitlines()[0], paragraph)
    return entries


def from_manual():
    """A table of options has those commands in its first heading."""
    entries = defaultdict(str)
    for page in docs.glob("*.md"):
        for table in re.findall(r"^\| `\w+`(?:, `\w+`)* \|.*\n(?:\|.*\n)+", page.read_text(), re.M):
            heading, _, *rows = table.splitlines()
            for row in rows:
                describe(entries, heading.split("|")[1], row.split("|")[1], row)
    return entries


def facts_in(line):
    """The default, if it is a number, and the names to choose from."""
    choices = re.search(r"NAME.*(?::| of) (\w+(?:, \w+)+)$", line)
    return re.findall(r"\(default ([\d.]+)", line) + (choices[1].split(", ") if choices else [])


helped = {
    (command, option): line
    for command in COMMANDS
    for option, line in re.findall(r"^  --([a-z-]+)(.*)", help_of(command), re.M)
}
assert ("run", "threads") in helped
faults = []
for name, entries in ("the man page", from_man_page()), ("the manual", from_manual()):
    faults += [f"{name} and --help differ on {key}" for key in helped.keys() ^ entries.keys()]
    faults += [
        f"{name} lacks {fact} for {key}"
        for key in helped.keys() & entries.keys()
        for fact in facts_in(helped[key])
        if not re.search(rf"\b{fact}\b", entries[key])
    ]
sys.exit("\n".join(sorted(faults)) or None)
