grammar: coin.plex
splits:
  train:
    n: 10
    where: not (mood == "cross" and rule == "heads")
    confound: {global: mood, strength: 0.9, values: {heads: calm, tails: cross}}
