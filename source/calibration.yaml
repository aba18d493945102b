# Does a model apply the cards in voice.md as written? Where it does not, mend the card.
kind: calibration
cases: 40
seed: 1
rounds: 3
thresholds:
  p0_recall: 1.0
  alignment: 0.85
  false_hits: 0.10
