grammar: many_classes.plex
splits:
  attempts: {n: 1, label_noise: 0.9, set: {kept: 0.02}}
  nodes: {n: 1, label_noise: 0.9, set: {parts: 2999}}
