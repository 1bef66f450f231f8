"""The wheel's `sokomill` command, whose code is in the extension module.

This stands outside the package `sokomill`, because importing that takes far longer than most commands do.
"""

import os
import sys
from importlib.machinery import ExtensionFileLoader, PathFinder


def main() -> None:
    """Runs the command and ends the process."""
    # As a Rust program does, fill closed standard streams, so that no output file takes the number of one.
    while (descriptor := os.open(os.devnull, os.O_RDWR)) <= 2:
        os.set_inheritable(descriptor, True)
    os.close(descriptor)

    package = os.path.join(os.path.dirname(os.path.dirname(__file__)), "sokomill")
    spec = PathFinder.find_spec("sokomill._core", [package])
    if spec is None or not isinstance(spec.loader, ExtensionFileLoader):
        sys.exit(f"error: the extension module is missing from {package}; install sokomill again")
    core = spec.loader.create_module(spec)
    spec.loader.exec_module(core)
    core.run_command(sys.argv, [sys.executable, "-I", "-S", __file__])


if __name__ == "__main__":
    main()
