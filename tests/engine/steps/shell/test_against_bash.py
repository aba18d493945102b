"""Random lines are run by bash, with programs that only log their arguments and exit as told."""

import os
import shutil
import subprocess
from itertools import count

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ledger.engine.steps.shell.line import Line

BASH = shutil.which("bash")
pytestmark = pytest.mark.skipif(not BASH or os.name != "posix", reason="needs bash")

#: `p N STATUS WORD...`. Its log is one write, since the parts of a pipe run at once.
PRELUDE = r"""
p() { local line; printf -v line '%s\037' "$@"; printf '%s\036' "${line//$'\n'/$'\035'}" >&9; return $2; }
export -f p; exec 9>&1 >/dev/null
"""
#: `@` is a command that runs, whatever the others return.
CERTAIN = [
    "@; @", "@\n@", "@ | @", "@ |& @", "( @ )", "{ @; }", "! @", "time @", "@ & wait",
    ": $( @ )", ': "a $( @ ) b"', "x=$( @ )", ": ${x9:-$( @ )}", ": $(( 1 + 0$( @ ) ))",
    "cat <( @ )", "for i in 1; do @; done", "case a in b|a) @;; esac", "case a in (a) @;; esac",
    "if @; then :; fi", "f#() { @; }; f#", "function f# { @; }; f#", "[[ -z $( @ ) ]]",
    "@ # p 0 0\n:", "@; : 'p 0 0' \"p 0 0; p 0 0\"", "@; : \\; p 0 0", "@; : a#b",
    "cat <<'E#'\np 0 0 $(p 0 0)\nE#\n@", "cat <<-E#\n\tp 0 0 \\$(p 0 0)\n\tE#\n@",
    "g#() { p 0 0; }; @", "x=(p 0 0); @", "{ @; } 2>&1", ": '$(p 0 0)' \"\\`p 0 0\\`\"; @",
]  # fmt: skip
#: Here a command may run or not.
BRANCHING = [
    "@ && @", "@ || @", "@ && @ || @", "@ || @ && @", "@ &&\n@", "@ || true", "@ || exit 1; @",
    "if @; then @; else @; fi", "if ! @; then @; elif @; then @; fi", "( set -e; @; @ )",
    "( set -o pipefail; @ | @ )", "( @ || exit; @ )", "( @ && exit 0; @ )", "@ | cat",
    "while @; do @; break; done",
]  # fmt: skip
PIECES = [
    "a", "-f", "'a b'", '"a b"', "''", "\\ ", "\\'", '"\\""', "'\"'", "\"'\"", "'$x'", '"\\$x"',
    "a#", "'a;b'", '"a|b"', "\\&", "$'a\\tb'", "$'\\''", "a\\\nb", '"a\nb"', '"\\a"',
    "=", "é", "a{", "'\\'", '"\\\\"',
]  # fmt: skip
ALONE = ["@", "@", "@", "X=1 @", "2>/dev/null @", "@ </dev/null"]
QUOTING = ["bash -c {}", "eval {}", "env A=1 bash -c {}"]

words = st.lists(st.lists(st.sampled_from(PIECES), min_size=1, max_size=3).map("".join), max_size=2)


@st.composite
def lines(draw, shapes):
    numbers = count(1)

    def line(depth):
        if not depth or not draw(st.integers(0, 4)):
            command = " ".join([f"p {next(numbers)} {draw(st.integers(0, 1))}", *draw(words)])
            return draw(st.sampled_from(ALONE)).replace("@", command)
        if not draw(st.integers(0, 11)):
            quoted = "'" + line(depth - 1).replace("'", "'\\''") + "'"
            return draw(st.sampled_from(QUOTING)).format(quoted)
        shape, own = draw(st.sampled_from(shapes)), next(numbers)
        for name in ("f", "g", "E"):
            shape = shape.replace(f"{name}#", f"{name}{own}")
        first, *rest = shape.split("@")
        return "{ " + first + "".join(line(depth - 1) + text for text in rest) + "; }"

    return line(3)


def in_bash(text):
    """The line's exit status, and the words of each `p` that ran, by its number."""
    done = subprocess.run(
        [BASH, "-c", PRELUDE + text], check=False, input=b"", capture_output=True, timeout=20
    )
    assert b"syntax error" not in done.stderr
    log = done.stdout.decode().replace("\x1d", "\n")
    calls = [call.split("\x1f")[:-1] for call in log.split("\x1e")[:-1]]
    return done.returncode, {call[0]: call for call in calls}


def as_read(line):
    return {
        c.forms[-1].words[1]: c for c in line.commands if c.forms and c.forms[-1].program == "p"
    }


@settings(max_examples=int(os.environ.get("EXAMPLES", "60")))
@given(lines(CERTAIN))
def test_the_commands_and_their_words_are_those_that_bash_runs(text):
    line = Line(text)
    read = {number: command.forms[-1].words[1:] for number, command in as_read(line).items()}
    assert (read, line.unchecked) == (in_bash(text)[1], [])


@settings(max_examples=int(os.environ.get("EXAMPLES", "60")))
@given(lines(CERTAIN[:12] + BRANCHING * 2))
def test_whatever_is_said_to_be_known_of_a_status_is_true_in_bash(text):
    line, (status, ran) = Line(text), in_bash(text)
    commands = as_read(line)
    assert ran.keys() <= commands.keys()
    for known in (line.known(status), line.known(None), *(commands[n].given for n in ran)):
        for number, command in commands.items():
            result = ran[number][1] if number in ran else None
            assert not known.has_passed(command.bit) or result == "0"
            assert not known.has_failed(command.bit) or result == "1"


@settings(max_examples=400)
@given(
    st.lists(st.sampled_from([*"();&|<>'\"`$\\{}#\n ", "a", "if ", "case ", "<<", "$(", " in "]))
)
def test_any_text_is_read_or_listed_as_unchecked(pieces):
    line = Line("".join(pieces))
    assert all(reason for reason in line.unchecked)
    assert not line.known(0).has_passed(1 << len(line.commands))
