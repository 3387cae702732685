grammar: policeman
splits:
  train:
    n: 10
    n: 20
