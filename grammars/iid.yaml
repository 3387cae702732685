# The plain task: every split comes from the same distribution.
grammar: policeman
balance: true
splits:
  train: {n: 8000}
  val: {n: 1000}
  test: {n: 1000}
