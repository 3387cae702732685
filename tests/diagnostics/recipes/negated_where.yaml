grammar: policeman
where: ! (uniform_color == "green" and state == "stop")
