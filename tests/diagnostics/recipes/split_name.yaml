grammar: policeman
splits:
  test-ood: {n: 1}
