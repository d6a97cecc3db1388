"""Writes scree/_native.py, the C API for ctypes, and the list of the library's exports.

usage: generate.py MODULE EXPORTS LIBRARY HEADER COMPILER...

cffi reads the headers, so no layout, prototype or constant is typed twice. It is needed only here.
"""

import keyword
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from cffi import FFI

CType = Any

PREAMBLE = '''\
"""The C API under its C names. Generated from the headers by generate.py: do not edit."""

from __future__ import annotations

import ctypes
import os
from typing import TYPE_CHECKING, Any, Final

library = ctypes.CDLL(os.path.join(os.path.dirname(__file__), "{library}"))
'''

BINDER = '''\
    def __getattr__(name):
        """Binds a function when it is first used, which keeps the import quick."""
        if name not in _PROTOTYPES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        function = library[name]
        function.restype, *arguments = _PROTOTYPES[name]
        function.argtypes = arguments
        globals()[name] = function
        return function
'''

FUNCTION = re.compile(r"(?<=;)([\w\s*]+?\b(\w+)\()")
MACRO = re.compile(r"^#define ((?:SCREE|SCENE)_(?!API\b)\w+) +\S", re.MULTILINE)


def preprocess(compiler: list[str], source: str) -> str:
    """The declarations and macros of the project's own headers, without the system's."""
    command = [*compiler, "-std=c17", "-D__attribute__(x)=", "-E", "-dD", "-x", "c", "-"]
    text = subprocess.run(command, input=source, stdout=subprocess.PIPE, text=True, check=True)
    kept, ours = [], False
    for line in text.stdout.splitlines():
        if marker := re.match(r'# \d+ "(.*)"', line):
            ours = bool(re.search(r"(scree/\w+\.h|scene\.h|<stdin>)$", marker[1]))
        elif ours:
            kept.append(line)
    return "\n".join(kept)


def ctype(t: CType) -> str:
    """The name of a C type in ctypes. A void pointer takes addresses as well as objects."""
    if t.kind == "array":
        return f"({ctype(t.item)} * {t.length})"
    if t.kind == "struct":
        return str(t.cname.removeprefix("struct "))
    if t.kind == "void":
        return "None"
    if t.kind in ("pointer", "function"):
        return "ctypes.c_char_p" if t.cname == "char *" else "ctypes.c_void_p"
    return "ctypes.c_" + re.sub(r"(?<=\d)_t$|^_", "", t.cname).lower()


def annotation(t: CType) -> str:
    """The Python type that ctypes gives for a C type."""
    if t.kind == "array":
        return "bytes" if t.item.cname == "char" else f"ctypes.Array[{ctype(t.item)}]"
    if t.kind in ("struct", "void"):
        return ctype(t)
    if t.kind in ("pointer", "function"):
        return "Any"
    return {"float": "float", "double": "float", "_Bool": "bool"}.get(t.cname, "int")


def structure(t: CType, written: set[CType]) -> Iterator[str]:
    """The class of a struct, after those of its members."""
    while t.kind == "array":
        t = t.item
    if t.kind != "struct" or t in written or t.fields is None:
        return
    written.add(t)
    fields = {name + "_" * keyword.iskeyword(name): field.type for name, field in t.fields}
    for member in fields.values():
        yield from structure(member, written)
    yield f"\n\nclass {ctype(t)}(ctypes.Structure):"
    yield "    __slots__ = ()"  # or a misspelt field would be set in silence
    yield from (f"    {name}: {annotation(member)}" for name, member in fields.items())
    yield "    _fields_ = ["
    yield from (f'        ("{name}", {ctype(member)}),' for name, member in fields.items())
    yield "    ]"


def functions(types: dict[str, CType]) -> Iterator[str]:
    """Signatures for a type checker, and prototypes for the interpreter."""
    yield "\n\nif TYPE_CHECKING:"
    for name, t in types.items():
        arguments = [f"__{i}: {annotation(argument)}" for i, argument in enumerate(t.args)]
        yield f"    def {name}({', '.join(arguments)}) -> {annotation(t.result)}: ..."
    yield "else:\n    _PROTOTYPES = {"
    for name, t in types.items():
        yield f'        "{name}": [{", ".join(map(ctype, (t.result, *t.args)))}],'
    yield "    }\n"
    yield BINDER


def main(module: str, exports: str, library: str, header: str, *compiler: str) -> None:
    # cffi evaluates enumerators but not macros, and gives a function's type only as a typedef.
    source = f'#include "{Path(header).resolve()}"\n'
    for name in MACRO.findall(preprocess([*compiler], source)):
        source += f"enum {{ MACRO_{name} = {name} }};\n"
    text = re.sub(r"^#.*", "", preprocess([*compiler], source), flags=re.MULTILINE)
    names = [name for _, name in FUNCTION.findall(text)]
    ffi = FFI()
    ffi.cdef(FUNCTION.sub(r"typedef \1", text))

    lines = [PREAMBLE.format(library=Path(library).name)]
    constants = ffi.dlopen(None)
    for name in dir(constants):
        lines.append(f"{name.removeprefix('MACRO_')}: Final = {getattr(constants, name)}")
    written: set[CType] = set()
    for name in ffi.list_types()[1]:
        lines += structure(ffi.typeof(f"struct {name}"), written)
    lines += functions({name: ffi.typeof(f"{name} *") for name in names})

    Path(module).write_text("\n".join(lines))
    Path(exports).write_text(f"{{ global: {'; '.join(names)}; local: *; }};\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
