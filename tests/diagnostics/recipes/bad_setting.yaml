grammar: lamp.plex
splits:
  train:
    n: 10
    set: {paint: '"redd"'}
