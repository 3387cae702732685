# A third language, whose articles and adjectives agree with the noun. The wording is model-written.

defaults: {gender: word, a: un, the: le}
things:
  disc: {word: rondelle, many: rondelles, gender: feminine, a: une, the: la}
  bar: {word: barre, many: barres, gender: feminine, a: une, the: la}
  post: {word: poteau, many: poteaux}
colors:
  red: {word: rouge, feminine: rouge}
  green: {word: vert, feminine: verte}
  blue: {word: bleu, feminine: bleue}
words:
  yes: oui
  no: non
  left: à gauche
  right: à droite
  above: en haut
  below: en bas
  wider: plus de largeur
  narrower: moins de largeur
  taller: plus de hauteur
  shorter: moins de hauteur

phrases:
  the: "{thing.the} {thing}"
  colored: "{thing.the} {thing} {color.{thing.gender}}"
  colored_thing: la chose {color.feminine}
  leftmost: "{thing.the} {thing} {thing.the} plus à notre gauche"
  rightmost: "{thing.the} {thing} {thing.the} plus à notre droite"
  highest: "{thing.the} {thing} {thing.the} plus en haut"
  lowest: "{thing.the} {thing} {thing.the} plus en bas"
  left: "{thing.the} {thing} qu'on voit plus à gauche que {anchor}"
  right: "{thing.the} {thing} qu'on voit plus à droite que {anchor}"
  above: "{thing.the} {thing} qu'on voit plus haut que {anchor}"
  below: "{thing.the} {thing} qu'on voit plus bas que {anchor}"

templates:
  exist: {ask: "Y a-t-il {thing.a} {thing} ?", say: &short "{answer}."}
  exist_color: {ask: "Y a-t-il {thing.a} {thing} {color.{thing.gender}} ?", say: *short}
  count: {ask: "Combien y a-t-il de {thing.many} ?", say: &number "Il y en a {answer}."}
  count_color: {ask: "Combien de {thing.many} sont de couleur {color.feminine} ?", say: *number}
  count_left: {ask: "Combien de {thing.many} voit-on plus à gauche que {a} ?", say: *number}
  count_right: {ask: "Combien de {thing.many} voit-on plus à droite que {a} ?", say: *number}
  count_above: {ask: "Combien de {thing.many} voit-on plus haut que {a} ?", say: *number}
  count_below: {ask: "Combien de {thing.many} voit-on plus bas que {a} ?", say: *number}
  color: {ask: "De quelle couleur est {a} ?", say: "C'est {answer}."}
  is_color: {ask: "Est-ce que {a} est {color.{a.gender}} ?", say: *short}
  same_color: {ask: "Est-ce que {a} et {b} sont de la même couleur ?", say: *short}
  what_has_color: {ask: "Qu'est-ce qui est {color} ?", say: &thing "C'est {answer.the} {answer}."}
  which_has_color: {ask: "Qu'est-ce qui est {color}, {a} ou {b} ?", say: *thing}
  horizontal_side: {ask: "Voit-on {a} à gauche ou à droite ?", say: *short}
  vertical_side: {ask: "Voit-on {a} en haut ou en bas ?", say: *short}
  horizontal_relation: {ask: "Voit-on {a} plus à gauche ou plus à droite que {b} ?", say: *short}
  vertical_relation: {ask: "Voit-on {a} plus en haut ou plus en bas que {b} ?", say: *short}
  compare_size: {ask: "Est-ce que {a} a {size} que {b} ?", say: *short}
  which_size: {ask: "Qu'est-ce qui a {size}, {a} ou {b} ?", say: *thing}
