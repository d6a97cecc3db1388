"""The generated glue, against what the C compiler makes of the same headers."""

import ctypes
import re
import subprocess
from pathlib import Path

import scree
from scree import _native

PROJECT = Path(__file__).resolve().parents[2]
HEADERS = [*PROJECT.glob("include/scree/*.h"), PROJECT / "src/tools/scene/scene.h"]
DECLARATIONS = "".join(header.read_text() for header in HEADERS)


def assert_in_c(claims):
    source = '#include "scene/scene.h"\n'
    source += "".join(f'_Static_assert({claim}, "{claim}");\n' for claim in claims)
    command = ["cc", "-fsyntax-only", "-Iinclude", "-Isrc/tools", "-x", "c", "-"]
    result = subprocess.run(command, input=source, cwd=PROJECT, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr


def test_every_struct_is_laid_out_as_in_c():
    names = re.findall(r"typedef struct (\w+) \{", DECLARATIONS)
    assert "scree_world_def" in names
    claims = []
    for name in names:
        struct = getattr(_native, name)
        claims.append(f"sizeof({name}) == {ctypes.sizeof(struct)}")
        for field, _ in struct._fields_:
            member, place = field.removesuffix("_"), getattr(struct, field)
            claims.append(f"offsetof({name}, {member}) == {place.offset}")
            claims.append(f"sizeof((({name} *)0)->{member}) == {place.size}")
    assert_in_c(claims)


def test_every_constant_has_its_value_in_c():
    names = re.findall(r"\b((?:SCREE|SCENE)_[A-Z_]+) =", DECLARATIONS) + ["SCENE_WORLD"]
    assert "SCREE_OK" in names
    assert_in_c(f"{name} == {getattr(_native, name)}" for name in names)


def test_the_library_exports_the_declared_functions_and_no_others():
    declared = set(re.findall(r"\b((?:scree|scene)_\w+)\((?!&)", DECLARATIONS))
    symbols = ["nm", "-D", "--defined-only", "--format=just-symbols", _native.library._name]
    exported = set(subprocess.check_output(symbols, text=True).split())
    assert exported == declared
    assert all(getattr(_native, name).argtypes is not None for name in declared)


def test_no_other_libscree_in_the_process_can_take_its_calls():
    relocations = subprocess.check_output(["objdump", "-R", _native.library._name], text=True)
    assert "malloc" in relocations
    assert not re.findall(r" (?:scree|scene)_\w+", relocations)


def test_the_version_is_the_projects():
    assert f"version: '{scree.__version__}'" in (PROJECT / "meson.build").read_text()
