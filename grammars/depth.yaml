# Depth extrapolation: learn on shallow trees, and be tested on deeper ones in test_ood.
grammar: tree
balance: true
splits:
  train:
    n: 8000
    set: &shallow {depth: "randint(2, 3)"}
  val:
    n: 1000
    set: *shallow
  test:
    n: 1000
    set: *shallow
  test_ood:
    n: 1000
    set: {depth: "randint(5, 6)"}
