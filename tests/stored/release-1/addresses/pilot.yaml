grammar: many_classes.plex
splits:
  train: {n: 1, label_noise: 0.9}
