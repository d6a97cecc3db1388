"""Checks that no public call computes in the host's floating-point mode.

Takes an unoptimised x86-64 build of the shared library, where code stands in the source's order.
"""

import re
import subprocess
import sys

ARITHMETIC = re.compile(r"\tv?((add|sub|mul|div|sqrt|min|max|u?comi|cmp\w*)[sp][sd] |cvt)")


def output(*command: str) -> str:
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def main(library: str) -> int:
    listing = output("objdump", "-d", "--no-show-raw-insn", library)
    functions = re.findall(r"^0*(\w+) <(\S+)>:\n(.*?)\n$", listing, re.MULTILINE | re.DOTALL)
    names = {address: name for address, name, _ in functions}
    addresses = {name: address for address, name in names.items()}
    unguarded = {address: code.split("float_mode_enter>")[0] for address, _, code in functions}

    def path_to_arithmetic(address: str, seen: set[str]) -> list[str]:
        address = addresses.get(names[address].removesuffix("@plt"), address)
        if address in seen:
            return []
        seen.add(address)
        if ARITHMETIC.search(unguarded[address]):
            return [names[address]]
        for callee in re.findall(r"\tcall +(\w+) <[^+>]+>", unguarded[address]):
            if path := path_to_arithmetic(callee, seen):
                return [names[address], *path]
        return []

    public = output("nm", "-D", "--defined-only", "-j", library).split()
    paths = [path for name in public if (path := path_to_arithmetic(addresses[name], set()))]
    for path in paths:
        print(" > ".join(path), "computes before ENTER_FLOAT_MODE")
    return 1 if paths else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
