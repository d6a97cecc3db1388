"""Benchmarks of the Python package: on one thread, with the state read into NumPy at each step."""

import argparse

import batches
import landers
import pile

PARTS = {
    "c": pile.compare_with_c,
    "pymunk": pile.compare_with_pymunk,
    "batch": batches.compare_with_pile,
    "landers": landers.compare_with_box2d,
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="./dev bench python", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"of {', '.join(PARTS)}")
    names = parser.parse_args().parts or PARTS
    for name in set(names) - set(PARTS):
        parser.error(f"{name!r} is none of {', '.join(PARTS)}")
    for name in names:
        PARTS[name]()
