# A replaced global draws at the address of its own name.
grammar: outside_rules.plex
seed: 7
set: {a: "uniform(5, 6) + uniform(0, 1)"}
splits:
  train: {n: 1}
  Test_2: {n: 1, set: {b: "normal(0, 1)", 颜色: 'choice("red": 1, "blue": 2, "gray": 3)'}}
