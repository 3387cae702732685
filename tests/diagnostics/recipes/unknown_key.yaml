grammar: policeman
splits:
  train:
    n: 10
    lable_noise: 0.1
