grammar: coin.plex
splits:
  train:
    n: 10
    where: rule == "heads"
    label_noise: 0.1
