grammar: policeman
splits:
  train:
    n: 10
    set: {uniform_color: red}
