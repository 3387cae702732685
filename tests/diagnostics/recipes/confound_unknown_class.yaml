grammar: policeman
splits:
  train:
    n: 10
    confound: {global: uniform_color, strength: 0.9, values: {stop: red, og: green}}
