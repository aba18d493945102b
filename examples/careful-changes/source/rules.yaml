# Written for a Python project with `src/` and `tests/`. Change the commands and the globs to yours.
rules:
  failing-test-first:
    kind: action
    message: Write a test that fails before you change {match}
    help: add the test, run it, and see it fail for the reason that you expect
    assumes: the change alters behaviour; for a pure refactoring, ask the person to allow it
    level: ask
    roles: [change]
    when: {edit: ["src/**/*.py"]}
    unless: {edit: ["src/generated/**"]}
    needs: {run: pytest, result: failed}
    examples:
      level: ask
      bad:
        - {edit: src/cart.py}
        - [{edit: tests/test_cart.py}, {run: pytest, exit: 0}, {edit: src/cart.py}]
      good:
        - [{edit: tests/test_cart.py}, {run: uv run pytest -x, exit: 1}, {edit: src/cart.py}]
        - {edit: README.md}
        - {edit: src/generated/client.py}

  tests-before-commit:
    kind: action
    message: Commit only after the tests have passed
    when: {run: git commit}
    needs: {run: pytest, result: passed}
    since: {edit: ["src/**", "tests/**"]}
    examples:
      level: error
      bad:
        - [{run: pytest, exit: 0}, {edit: src/cart.py}, {run: git commit -am "Round totals"}]
        - [{edit: tests/test_cart.py}, {run: pytest, exit: 1}, {run: git commit -am "Add a test"}]
        - [{edit: src/cart.py}, {run: pytest | tail -3, exit: 0}, {run: git commit -am "Round totals"}]
      good:
        - [{edit: src/cart.py}, {run: pytest && git commit -am "Round totals"}]
        - [{edit: README.md}, {run: git commit -am "Mend a link"}]

  tests-before-stop:
    kind: action
    message: Run the tests before you finish, and say how they ended
    roles: [change]
    when: stop
    needs: {run: pytest}
    since: {edit: ["src/**", "tests/**"]}
    examples:
      level: error
      bad:
        - [{edit: tests/test_cart.py}, {say: All tests pass.}]
        - [{run: pytest, exit: 1}, {edit: src/cart.py}]
      good:
        - [{edit: src/cart.py}, {run: python -m pytest -q, exit: 0}]
        - {say: "Should a total round up, or to the nearest cent?"}

  no-generated-edits:
    kind: action
    message: "{match} is generated"
    help: change what it is generated from, and run the generator
    when: {edit: ["src/generated/**"]}
    examples:
      level: error
      bad:
        - {edit: src/generated/client.py}
        - {run: "cd src && sed -i 's/int/float/' generated/client.py"}
      good:
        - {run: grep -n total src/generated/client.py}

  no-skipped-tests:
    kind: regex
    message: "`{match}` turns a test off"
    help: make the test pass, or tell the person why it cannot
    level: warning
    always: true
    files: ["tests/**/*.py"]
    scope: raw
    patterns: ['\bpytest\.(?:mark\.)?(?:skip|xfail)\b']
    examples:
      level: warning
      bad: ["@pytest.mark.skip(reason='flaky')"]
      good: ["@pytest.mark.parametrize('cents', [1, 99])"]
