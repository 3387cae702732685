grammar: coin.plex
splits:
  train:
    n: 10
    where: rule == "edge"
