# English templates. The wording is model-written; docs/words.md explains the format.
# A thing's `one`, `many`, `a` and `article` forms are made by rule unless its vocabulary gives them.

defaults: {is: is, does: does, it: it, with: with, of: of, shortest: vertically shortest}

colors:
  red: red
  orange: orange
  yellow: yellow
  green: green
  blue: blue
  purple: purple
  pink: pink
  brown: brown
  black: black
  gray: grey
  white: white

words:
  yes: yes
  no: no
  left: left
  right: right
  above: above
  below: below
  # `across` is there for users' own templates.
  wider: {word: wider, across: from side to side}
  narrower: {word: narrower, across: from side to side}
  taller: {word: taller, across: from top to bottom}
  shorter: {word: shorter, across: from top to bottom, in_full: shorter in height}    # not in length

kinds:
  circle: circle
  rect: rectangle
  polygon: polygon
  line: line
  curve: curve
  text: {word: text, a: text, any: any text, one: piece of text, many: pieces of text, a_unit: a piece of text}

synonyms:
  circle: [disc, disk]
  curve: [curved line]
  top: [upper, top half, upper half]
  bottom: [bottom half, lower half]
  higher: [higher up]
  lower: [lower down]

phrases:
  the: the {thing}
  colored: the {color} {thing}
  colored_thing: the {color} thing
  leftmost: the leftmost {thing}
  rightmost: the rightmost {thing}
  highest: the highest {thing}
  lowest: the lowest {thing}
  widest: the widest {thing}
  narrowest: the narrowest {thing}
  tallest: the tallest {thing}
  shortest: the {thing.shortest} {thing}
  having: the {thing} {part.with} the {color} {part}
  part_of: the {thing} {thing.of} {anchor}
  attached: the {thing} attached to {anchor}
  left: the {thing} that {thing.is} further left than {anchor}
  right: the {thing} that {thing.is} further right than {anchor}
  above: the {thing} that {thing.is} higher up than {anchor}
  below: the {thing} that {thing.is} lower down than {anchor}

templates:
  exist:
    ask:
      - "{thing.is} there {thing.any|a} in the picture?"
      - Can you see {thing.any|a}?
      - Does the picture show {thing.any|a}?
    say:
      yes: Yes, there {thing.is} {thing.a}.
      no: No, there {thing.is} no {thing}.
  exist_color:
    ask:
      - "{thing.is} there {color.{thing.article}} {thing} in the picture?"
      - Can you see {color.{thing.article}} {thing}?
      - Does the picture show {color.{thing.article}} {thing}?
    say:
      yes: Yes, there {thing.is} {color.{thing.article}} {thing}.
      no: No, there {thing.is} no {color} {thing}.
  count:
    ask:
      - How many {thing.many} are there?
      - How many {thing.many} can you see?
      - How many {thing.many} are in the picture?
    say:
      1: There is 1 {thing.one}.
      other: There are {answer} {thing.many}.
  count_color:
    ask:
      - How many {color} {thing.many} are there?
      - How many {color} {thing.many} can you see?
      - How many of the {thing.many} are {color}?
    say:
      1: There is 1 {color} {thing.one}.
      other: There are {answer} {color} {thing.many}.
  count_left:
    ask:
      - As you look at the picture, how many {thing.many} are to the left of {a}?
      - How many {thing.many} are further left in the picture than {a}?
    say:
      1: There is 1 {thing.one} to the left of {a}.
      other: There are {answer} {thing.many} to the left of {a}.
  count_right:
    ask:
      - As you look at the picture, how many {thing.many} are to the right of {a}?
      - How many {thing.many} are further right in the picture than {a}?
    say:
      1: There is 1 {thing.one} to the right of {a}.
      other: There are {answer} {thing.many} to the right of {a}.
  count_above:
    ask:
      - How many {thing.many} are higher up than {a}?
      - How many {thing.many} are nearer the top of the picture than {a}?
    say:
      1: There is 1 {thing.one} higher up than {a}.
      other: There are {answer} {thing.many} higher up than {a}.
  count_below:
    ask:
      - How many {thing.many} are lower down than {a}?
      - How many {thing.many} are nearer the bottom of the picture than {a}?
    say:
      1: There is 1 {thing.one} lower down than {a}.
      other: There are {answer} {thing.many} lower down than {a}.
  color:
    ask:
      - What colour {a.is} {a}?
      - What is the colour of {a}?
      - In this picture, what colour {a.is} {a}?
    say: ["{a} {a.is} {answer}.", "{a.it} {a.is} {answer}."]
  is_color:
    ask:
      - "{a.is} {a} {color}?"
      - In this picture, {a.is} {a} {color}?
    say:
      yes: Yes, {a} {a.is} {color}.
      no: No, {a} {a.is} not {color}.
  same_color:
    ask:
      - Are {a} and {b} the same colour?
      - "{a.is} {a} the same colour as {b}?"
      - Do {a} and {b} have the same colour?
    say:
      yes: Yes, they are the same colour.
      no: No, they are different colours.
  what_has_color:
    ask:
      - What is the {color} thing?
      - Which thing in the picture is {color}?
      - What can you see that is {color}?
    say: The {color} thing is {answer.a_unit|a}.
  which_has_color:
    ask:
      - Which is {color}, {a} or {b}?
      - Which of the two is {color}, {a} or {b}?
    say: The {answer} {answer.is} {color}.
  horizontal_side:
    ask:
      - "{a.is} {a} on the left or the right side of the picture?"
      - In the picture, {a.is} {a} on the left or on the right?
    say: ["{a} {a.is} on the {answer} side of the picture.", "{a.it} {a.is} on the {answer}."]
  vertical_side:
    ask:
      - "{a.is} {a} in the top or the bottom half of the picture?"
      - "{a.is} {a} nearer the top or the bottom of the picture?"
    answers: {above: top, below: bottom}
    say: ["{a} {a.is} in the {answer} half.", "{a.it} {a.is} in the {answer} half."]
  horizontal_relation:
    ask:
      - In the picture, {a.is} {a} to the left or right of {b}?
      - As you look at the picture, {a.is} {a} to the left or right of {b}?
    say: ["{a} {a.is} to the {answer} of {b}.", "{a.it} {a.is} to the {answer}."]
  vertical_relation:
    ask:
      - "{a.is} {a} higher or lower in the picture than {b}?"
      - "{a.does} {a} sit higher or lower than {b}?"
    answers: {above: higher, below: lower}
    say: ["{a} {a.is} {answer} in the picture than {b}.", "{a.it} {a.is} {answer}."]
  compare_size:
    ask:
      - "{a.is} {a} {size.in_full|word} than {b}?"
      - In this picture, {a.is} {a} {size.in_full|word} than {b}?
    say:
      yes: Yes, {a} {a.is} {size}.
      no: No, {b} {b.is} {size}.
  which_size:
    ask:
      - Which is {size.in_full|word}, {a} or {b}?
      - Which of the two is {size.in_full|word}, {a} or {b}?
    say: The {answer} {answer.is} {size}.
  what_attached:
    ask:
      - What {a.is} {a} attached to?
      - What {a.is} {a} joined to?
    say: ["{a} {a.is} attached to {answer.a}.", "{a.it} {a.is} attached to {answer.a}."]
  attached_color:
    ask:
      - What colour is the thing that {a} {a.is} attached to?
      - What colour is the thing joined to {a}?
    say: It is {answer}.
  any_attached:
    ask:
      - "{thing.is} there {thing.a} attached to {a}?"
      - "{a.does} {a} have {thing.a} attached?"
    say:
      yes: Yes, there {thing.is} {thing.a} attached to {a}.
      no: No, there {thing.is} no {thing} attached to {a}.
