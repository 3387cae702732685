grammar: world.plex
seed: 7
masks: true
size: 48
splits:
  train:
    n: 9
    balance: true
    label_noise: 0.3
    confound:
      global: mood
      strength: 0.7
      values:
        '1': green
        '2': orange
  test:
    n: 3
    set:
      mood: '"purple"'
    where:
    - state != "go"
