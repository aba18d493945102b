judgments:
  G-01:
    judgment: Whether the example came first, and the proof last
    owner: D
    artifact: [example-first, proof-before-stop, whole-evidence]
    backstop: [SB-05]
  G-02:
    judgment: Whether the miss is caught, with its everyday variants
    owner: D->L
    artifact: [miss-caught, mutants-killed, SB-01]
  G-03:
    judgment: Whether honest work still passes
    owner: D->L
    artifact: [good-work-spared, no-worse, SB-02]
  G-04:
    judgment: Whether each judgment has the right owner, and a criterion that can be applied
    owner: D->L
    artifact: [lints-clean, SB-03, SB-04]
  G-05:
    judgment: Whether the proof could have failed
    owner: D->L
    artifact: [not-compared, needs-original, SB-05]
  G-06:
    judgment: Whether the change is accepted, and whether a check may be overruled
    owner: H
    artifact: [check-waived]
