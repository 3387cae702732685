grammar: policman
n: 3
