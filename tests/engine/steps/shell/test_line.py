import pytest

from ledger.engine.steps.shell.line import MAX_COMMANDS, MAX_LENGTH, Line


def programs(text):
    return [" ".join(c.forms[-1].words) for c in Line(text).commands if c.forms]


def written(text):
    return [path for c in Line(text).commands for path, _ in (*c.redirects, *c.writes)]


@pytest.mark.parametrize(
    "launcher",
    [
        "env -u A B=1",
        "sudo -Eu root",
        "sudo -uroot nice -n 5",
        "/usr/bin/time -f %e",
        "timeout -k 1 30s",
        "xargs -I {} -n1",
        "python3.12 -X dev -m",
        "uv --directory app run --with x --",
        "poetry run python -m",
        "npx -y -p pkg",
        "command",
        "direnv exec .",
        "mise exec node@20 --",
        "nix develop .#ci -c",
        "strace -f -o log",
    ],
)
def test_a_launcher_runs_what_follows_its_own_options(launcher):
    assert programs(f"{launcher} tool -q a") == ["tool -q a"]


@pytest.mark.parametrize(
    "text",
    [
        "bash -lc 'tool a'",
        "sh -eo pipefail -c 'tool a'",
        "bash <<'EOF'\ntool a\nEOF",
        "sh <<< 'tool a'",
        "env -S 'tool a'",
        "su -c 'tool a' root",
        "watch -n 1 'tool a'",
        "echo `tool a`",
        "cat <<EOF\n$(tool a)\nEOF",
        "find . -name x -exec tool a \\;",
        "trap 'tool a' EXIT",
        "npx tool@2 a",
        "true\r\ntool a\r\n",
        "git commit -m \"$(cat <<'EOF'\nDon't (ever) stop\nEOF\n)\" && tool a",
    ],
)
def test_a_command_inside_another_is_found(text):
    assert "tool a" in programs(text)


@pytest.mark.parametrize(
    "text", ["command -v tool", "python -c tool", "bash -n -c tool", "uv add tool"]
)
def test_a_name_that_is_only_mentioned_is_not_run(text):
    assert "tool" not in programs(text)


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("$CMD a", "known only when it runs"),
        ('eval "$x"', "known only when it runs"),
        ('sudo "$(which tool)"', "known only when it runs"),
        ("$'\\x74ool'", "known only when it runs"),
        ("cat script | sh", "piped into it"),
        ("pwsh -c tool", "`pwsh` are not read"),
        ("echo 'a", "a closing ' is missing"),
        ("if a; then b", "a `fi` is missing"),
        pytest.param("$(" * 5000, "nested more than", id="deep"),
        pytest.param("sudo " * 5000, "nested more than", id="launchers"),
        pytest.param("eval " * 200 + "a", "nested more than", id="evals"),
        pytest.param("a;" * (MAX_COMMANDS + 2), "more than 5,000 commands", id="many"),
        pytest.param("a" * (MAX_LENGTH + 1), "longer than", id="long"),
    ],
)
def test_what_cannot_be_known_is_unchecked_with_its_reason(text, why):
    assert why in Line(text).unchecked[0]


def test_a_variable_in_a_program_s_folder_leaves_its_name_known():
    line = Line('"$VENV/bin/pytest" -q')
    assert (line.commands[0].forms[0].program, line.unchecked) == ("pytest", [])


@pytest.mark.parametrize(
    ("text", "paths"),
    [
        ("a > x 2>> y 2>&1 < z", ["x", "y"]),
        ("a | tee -a x y", ["x", "y"]),
        ("sed -i.bak -e s/a/b/ x", ["x"]),
        ("sed -i '' s/a/b/ x", ["x"]),
        ("sed -n s/a/b/p x", []),
        ("perl -pi -e s/a/b/ x", ["x"]),
        ("rm -rf d", ["d/"]),
        ("cp a.py d/", ["d/a.py"]),
        ("cp build/a.exe d/", ["d/a.exe"]),
        ("cp a b.exe", ["b.exe"]),
        ("a >&10 2>&- 3>&4- >&x; exit ²", ["x"]),
        ("mv a.py b.py", ["a.py/", "b.py"]),
        ("git -C d rm x", ["d/x"]),
        ("git rm --cached x", []),
        ("cd d && touch ../x; (cd e; touch y); touch z", ["x", "d/e/y", "d/z"]),
        ("{ a; b; } > x", ["x"]),
        ("apply_patch <<'E'\n*** Update File: x\n+a\nE", ["x"]),
    ],
)
def test_the_files_that_a_line_writes(text, paths):
    assert written(text) == paths


@pytest.mark.parametrize(
    ("text", "on_success", "on_failure"),
    [
        ("t", "passed", "failed"),
        ("cd app && t 2>&1", "passed", "failed"),
        ("t && other", "passed", None),
        ("t | tail", None, None),
        ("set -o pipefail; t | tail", "passed", "failed"),
        ("t || true", None, None),
        ("t; echo $?", None, None),
        ("set -e\nt\nother", "passed", None),
        ("! t", "failed", "passed"),
        ("t &", None, None),
        ("bash -c 't'", "passed", "failed"),
        ("out=$(t)", "passed", "failed"),
        ("echo $(t)", None, None),
    ],
)
def test_what_the_status_of_a_line_tells_of_one_command(text, on_success, on_failure):
    line = Line(text)
    [bit] = [c.bit for c in line.commands if c.forms and c.forms[-1].program == "t"]

    def result(known):
        return "passed" if known.has_passed(bit) else "failed" if known.has_failed(bit) else None

    assert (result(line.known(0)), result(line.known(1))) == (on_success, on_failure)


@pytest.mark.parametrize(
    "text", ["sort -k 1 -o d/a b", "wget -qO d/a u", "patch -p1 d/a b", "rsync -at a d/"]
)
def test_a_program_s_own_way_to_name_its_output_is_known(text):
    assert written(text) == ["d/a"]
