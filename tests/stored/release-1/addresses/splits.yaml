# The dealing of ids to splits, and of classes, confounders and wrong labels within one.
grammar: classes.plex
seed: 12345678901234567890
splits:
  balanced: {n: 5, balance: true}
  held: {n: 2, where: v > 0.8}
  noisy: {n: 4, label_noise: 0.5}
  confounded:
    n: 4
    confound: {global: paint, strength: 0.4, values: {b: navy, a: red, 丙: gold}}
  together:
    n: 7
    balance: true
    label_noise: 0.5
    confound: {global: paint, strength: 0.4, values: {b: navy, a: red, 丙: gold}}
