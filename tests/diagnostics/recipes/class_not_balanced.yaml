grammar: coin.plex
n: 4
balance: true
where: rule == "heads"
