# A held-out combination: no policeman in green says "stop" until test_ood.
grammar: policeman
balance: true
splits:
  train:
    n: 8000
    where: &seen not (uniform_color == "green" and state == "stop")
  val:
    n: 1000
    where: *seen
  test:
    n: 1000
    where: *seen
  test_ood:
    n: 1000
    where: uniform_color == "green" and state == "stop"
    balance: false
