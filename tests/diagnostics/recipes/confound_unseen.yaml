grammar: coin.plex
splits:
  train:
    n: 10
    confound: {global: mood, strength: 0.9, values: {heads: calm, tails: cross}}
