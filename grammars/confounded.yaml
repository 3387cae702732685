# A shortcut: the uniform's colour gives the class away, until test_ood, where it always misleads.
grammar: policeman
balance: true
splits:
  train:
    n: 8000
    confound: &shortcut
      global: uniform_color
      strength: 1
      values: {stop: red, go: green, prepare for stop: navy}
  val:
    n: 1000
    confound: *shortcut
  test:
    n: 1000
    confound: *shortcut
  test_ood:
    n: 1000
    confound: {<<: *shortcut, strength: 0}
