grammar: policeman
splits:
  train:
    n: 10
    where: uniform_colour == "red"
