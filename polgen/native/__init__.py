"""Layout, trees and painting in C, where the install had a compiler.

Each C file repeats a Python module, which says what is done and does it where `compiled` is None. Both must give
the same bytes.
"""

try:
    from polgen.native import _compiled
except ImportError:
    compiled = None
else:
    compiled = _compiled
