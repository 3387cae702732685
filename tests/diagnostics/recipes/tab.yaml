grammar: policeman
splits:
	train: {n: 1}
