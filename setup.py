"""The one compiled module, which setup.cfg cannot declare. Where it fails to build, numpy does its work."""

import sysconfig

from setuptools import Extension, setup

# One wheel serves every Python from 3.11, except the free-threaded ones, which have no stable interface.
is_stable = not sysconfig.get_config_var("Py_GIL_DISABLED")

setup(
    ext_modules=[
        Extension(
            "polgen.render._raster",
            ["polgen/render/_raster.c"],
            define_macros=[("Py_LIMITED_API", "0x030B0000")] if is_stable else [],
            py_limited_api=is_stable,
            optional=True,
        )
    ],
    options={"bdist_wheel": {"py_limited_api": "cp311"}} if is_stable else {},
)
