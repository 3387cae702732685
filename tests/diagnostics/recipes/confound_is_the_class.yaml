grammar: lamp.plex
splits:
  train:
    n: 10
    confound: {global: paint, strength: 0.9, values: {red: red, green: green}}
