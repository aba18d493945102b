import subprocess
import sys
from zipfile import ZipFile

from tests.support import ROOT


def test_a_wheel_holds_all_that_init_and_build_need(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    (wheel,) = tmp_path.glob("*.whl")
    ZipFile(wheel).extractall(tmp_path)
    # The working folder comes first on the path, so this is the wheel's copy and not the checkout.
    script = """if True:
        from ledger import cli
        print(cli.__file__)
        steps = ["init"], ["build"], ["map", "--out", "map.html"], ["lint", "plain-voice"]
        steps += (["lint", "skill-builder"],)
        raise SystemExit(max(map(cli.run, steps)))
    """
    printed = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True)
    assert printed.startswith(str(tmp_path))
