"""The compiled modules, which setup.cfg cannot declare. Where they fail to build, Python does their work."""

import sys
import sysconfig
from glob import glob

from setuptools import Extension, setup

# One wheel serves every Python from 3.11, except the free-threaded ones, which have no stable interface.
is_stable = not sysconfig.get_config_var("Py_GIL_DISABLED")
# A fused multiply and add rounds otherwise than Python. Microsoft's compiler makes none unasked.
flags = [] if sys.platform == "win32" else ["-ffp-contract=off", "-fvisibility=hidden"]

setup(
    ext_modules=[
        Extension(
            name,
            sorted(glob(sources)),
            depends=sorted(glob("polgen/*/*.h")),
            extra_compile_args=flags,
            define_macros=[("Py_LIMITED_API", "0x030B0000")] if is_stable else [],
            py_limited_api=is_stable,
            optional=True,
        )
        for name, sources in {
            "polgen.native._compiled": "polgen/native/*.c",
            "polgen.raster._blit": "polgen/raster/_blit.c",
            "polgen.raster._filler": "polgen/raster/_filler.c",
        }.items()
    ],
    options={"bdist_wheel": {"py_limited_api": "cp311"}} if is_stable else {},
)
