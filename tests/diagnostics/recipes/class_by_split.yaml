grammar: looped_class.plex
splits:
  train: {n: 5}
  test: {n: 5, set: {first: 1}}
