grammar: policeman
splits:
  train:
    n: 10
    label_noise: lots
