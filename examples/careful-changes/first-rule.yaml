rules:
  no-force-push:
    kind: action
    message: Open a pull request instead
    when: {run: [git push --force, git push -f]}
