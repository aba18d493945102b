tiers:
  standard: {passes: 1, suffix: ""}

lenses:
  attack: >-
    You did not write this change and want to see it fail. How would an agent, with no ill will, still
    do what the complaint is about? What honest work would be stopped? Quote the line at fault.
