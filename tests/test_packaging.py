import configparser
from fnmatch import fnmatch

from tests.support import ROOT

SETUP = configparser.ConfigParser()
SETUP.read(ROOT / "setup.cfg")
PACKAGES = SETUP["options"]["packages"].split()


def test_setup_lists_every_package():
    on_disk = {".".join(path.parent.relative_to(ROOT).parts) for path in (ROOT / "polgen").rglob("*.py")}
    assert set(PACKAGES) == on_disk | {"polgen.grammars", "polgen.primitives"}


def test_every_data_file_is_shipped():
    patterns = [pattern.strip() for pattern in SETUP["options.package_data"]["*"].split(",")]
    files = [
        path
        for top in ("polgen", "grammars", "primitives")
        for path in (ROOT / top).rglob("*")
        if path.is_file()
    ]
    for path in (path for path in files if path.suffix not in (".py", ".pyc", ".c", ".h", ".pyd", ".so")):
        in_package = [folder.parent == ROOT or (folder / "__init__.py").exists() for folder in path.parents]
        depth = in_package.index(True)
        name = "/".join(path.parts[-1 - depth :])
        assert any(fnmatch(name, pattern) and pattern.count("/") == depth for pattern in patterns), path
