tiers:
  standard: {passes: 1, suffix: ""}
