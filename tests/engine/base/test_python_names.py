import shutil
import sys
from pathlib import PureWindowsPath

import pytest

from ledger.engine.base.programs import command_line, with_python

STUB = r"C:\Users\a\AppData\Local\Microsoft\WindowsApps\python.exe"


@pytest.fixture
def system(monkeypatch):
    def become(platform, **programs):
        monkeypatch.setattr(sys, "platform", platform)
        monkeypatch.setattr(sys, "executable", r"C:\own\python.exe")
        monkeypatch.setattr(shutil, "which", programs.get)

    return become


@pytest.mark.parametrize(
    ("programs", "python"),
    [
        ({"py": r"C:\Windows\py.exe", "python": STUB}, "py -3"),
        ({"python": r"C:\conda\python.exe", "python3": STUB}, "python"),
        ({"python": STUB, "python3": STUB}, "C:/own/python.exe"),
    ],
)
def test_a_command_on_windows_names_a_python_that_is_there(system, programs, python):
    system("win32", **programs)
    line = command_line(PureWindowsPath(r"C:\my skills\gate.py"), "review")
    assert line == f'{python} "C:/my skills/gate.py" review'


def test_a_rules_script_is_not_given_to_the_stores_stub(system):
    system("win32", python3=STUB)
    assert with_python(["python3", "a.py"]) == with_python(["a.py"]) == [sys.executable, "a.py"]


def test_a_rule_keeps_the_users_python_unless_that_proved_too_old(system, monkeypatch):
    system("darwin", python3="/usr/bin/python3")
    assert with_python(["python3", "a.py"])[0] == "python3"
    monkeypatch.setenv("LEDGER_RELAUNCHED", "1")
    assert with_python(["python3", "a.py"])[0] == sys.executable
