grammar: policeman
n: 3
label: stat
