"""Layout, trees and painting in C, where the install had a compiler.

Each C file repeats a Python module, which says what is done and does it where `compiled` is None. Both must give
the same bytes.
"""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from polgen.native import _compiled as compiled
else:
    try:
        from polgen.native import _compiled as compiled
    except ImportError:
        compiled = None

__all__ = ["compiled"]
