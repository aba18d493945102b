judgments:
  J-01: {judgment: Promises, owner: D, artifact: [no-promises], backstop: [VC-01]}
  J-04: {judgment: Promises in other words, owner: L, artifact: [VC-01]}
  J-02: {judgment: Untested commits, owner: D, artifact: [tests-before-commit], backstop: [J-03]}
  J-03: {judgment: What no pattern sees, owner: H}
