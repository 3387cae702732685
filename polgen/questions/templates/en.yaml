# English templates. The wording is model-written; docs/questions.md explains the format.
# A thing's `one`, `many`, `a` and `article` forms are made by rule unless its vocabulary gives them.

defaults: {is: is, does: does, it: it, with: with}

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
  wider: {word: wider, across: from side to side}
  narrower: {word: narrower, across: from side to side}
  taller: {word: taller, across: from top to bottom}
  shorter: {word: shorter, across: from top to bottom}

phrases:
  the: the {thing}
  colored: the {color} {thing}
  colored_thing: the {color} thing
  leftmost: the {thing} furthest to our left
  rightmost: the {thing} furthest to our right
  highest: the highest {thing}
  lowest: the lowest {thing}
  widest: the widest {thing}
  narrowest: the narrowest {thing}
  tallest: the tallest {thing}
  shortest: the least tall {thing}
  having: the {thing} {part.with} the {color} {part}
  part_of: the {thing} of {anchor}
  attached: the {thing} attached to {anchor}
  left: the {thing} that we see to the left of {anchor}
  right: the {thing} that we see to the right of {anchor}
  above: the {thing} that {thing.is} higher up than {anchor}
  below: the {thing} that {thing.is} lower down than {anchor}

templates:
  exist:
    ask:
      - "{thing.is} there {thing.a} in the picture?"
      - Can you see {thing.a}?
      - Does the picture show {thing.a}?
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
      - What is the number of {thing.many} in the picture?
    say:
      0: The number of {thing.many} is 0.
      1: There is 1 {thing.one}.
      other: There are {answer} {thing.many}.
  count_color:
    ask:
      - How many {color} {thing.many} are there?
      - How many {color} {thing.many} can you see?
      - How many of the {thing.many} are {color}?
    say:
      0: The number of {color} {thing.many} is 0.
      1: There is 1 {color} {thing.one}.
      other: There are {answer} {color} {thing.many}.
  count_left:
    ask:
      - From our point of view, how many {thing.many} are to the left of {a}?
      - How many {thing.many} do we see further left in the picture than {a}?
    say:
      0: The number of {thing.many} on that side is 0.
      1: There is 1 {thing.one} on that side.
      other: There are {answer} {thing.many} on that side.
  count_right:
    ask:
      - From our point of view, how many {thing.many} are to the right of {a}?
      - How many {thing.many} do we see further right in the picture than {a}?
    say:
      0: The number of {thing.many} on that side is 0.
      1: There is 1 {thing.one} on that side.
      other: There are {answer} {thing.many} on that side.
  count_above:
    ask:
      - How many {thing.many} are higher up than {a}?
      - How many {thing.many} are nearer the top of the picture than {a}?
    say:
      0: The number of {thing.many} higher up is 0.
      1: There is 1 {thing.one} higher up.
      other: There are {answer} {thing.many} higher up.
  count_below:
    ask:
      - How many {thing.many} are lower down than {a}?
      - How many {thing.many} are nearer the bottom of the picture than {a}?
    say:
      0: The number of {thing.many} lower down is 0.
      1: There is 1 {thing.one} lower down.
      other: There are {answer} {thing.many} lower down.
  color:
    ask:
      - What colour {a.is} {a}?
      - What is the colour of {a}?
      - Which colour {a.is} {a}?
    say: ["{a} {a.is} {answer}.", "{a.it} {a.is} {answer}."]
  is_color:
    ask:
      - "{a.is} {a} {color}?"
      - Is {color} the colour of {a}?
    say:
      yes: Yes, {a} {a.is} {color}.
      no: No, {a} {a.is} not {color}.
  same_color:
    ask:
      - Are {a} and {b} the same colour?
      - "{a.does} {a} have the same colour as {b}?"
      - "{a.does} {a} match {b} in colour?"
    say:
      yes: Yes, they are the same colour.
      no: No, they are different colours.
  what_has_color:
    ask:
      - What is the {color} thing?
      - Which thing in the picture is {color}?
      - What can you see that is {color}?
    say: The {color} thing is {answer.a}.
  which_has_color:
    ask:
      - Which is {color}, {a} or {b}?
      - Of {a} and {b}, which is {color}?
    say: The {answer} {answer.is} {color}.
  horizontal_side:
    ask:
      - "{a.is} {a} in the left or the right half of the picture?"
      - On which side of the picture {a.is} {a}, left or right?
    say: ["{a} {a.is} on the {answer} of the picture.", "{a.it} {a.is} on the {answer}."]
  vertical_side:
    ask:
      - "{a.is} {a} in the top or the bottom half of the picture?"
      - In which half of the picture {a.is} {a}, top or bottom?
    answers: {above: top, below: bottom}
    say: ["{a} {a.is} in the {answer} half.", "{a.it} {a.is} in the {answer} half."]
  horizontal_relation:
    ask:
      - From our point of view, {a.is} {a} to the left or to the right of {b}?
      - As you look at the picture, {a.is} {a} left or right of {b}?
    say: ["{a} {a.is} to the {answer} of {b}.", "{a.it} {a.is} to the {answer}."]
  vertical_relation:
    ask:
      - "{a.is} {a} higher or lower in the picture than {b}?"
      - Compared with {b}, {a.is} {a} placed higher or lower?
    answers: {above: higher, below: lower}
    say: ["{a} {a.is} {answer} in the picture than {b}.", "{a.it} {a.is} {answer}."]
  compare_size:
    ask:
      - "{a.is} {a} {size} than {b}, {size.across}?"
      - "{size.across}, {a.does} {a} look {size} than {b}?"
    say:
      yes: Yes, {a} {a.is} {size}.
      no: No, {b} {b.is} {size}.
  which_size:
    ask:
      - Which is {size} {size.across}, {a} or {b}?
      - Of {a} and {b}, which looks {size} {size.across}?
    say: The {answer} {answer.is} {size}.
  what_attached:
    ask:
      - What {a.is} {a} attached to?
      - What {a.is} {a} joined to?
    say: ["{a} {a.is} attached to {answer.a}.", "{a.it} {a.is} attached to {answer.a}."]
  attached_color:
    ask:
      - What colour is the thing that {a} {a.is} attached to?
      - What is the colour of the thing joined to {a}?
    say: It is {answer}.
  any_attached:
    ask:
      - "{thing.is} there {thing.a} attached to {a}?"
      - "{a.does} {a} have {thing.a} attached?"
    say:
      yes: Yes, {a.it} {a.does} have {thing.a} attached.
      no: No, {a.it} {a.does} not have {thing.a} attached.
