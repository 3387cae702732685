# English for the tree. The wording is model-written.

things:
  trunk: trunk
  fruit: {word: fruit, a: fruit, any: any fruit, one: piece of fruit, many: pieces of fruit}

synonyms:
  trunk: [tree trunk]
  fruit: [apple, piece of fruit]

questions:
  tree_leaf_color:
    ask:
      - What colour are the leaves?
      - What colour are the leaves on the tree?
    say: The leaves are {answer}.
  tree_fruit_color:
    ask:
      - What colour is the fruit?
      - What colour is the fruit on the tree?
    say: The fruit is {answer}.
  tree_left_fruit:
    ask:
      - How many pieces of fruit are on the left side of the tree?
      - How many pieces of fruit are in the left half of the picture?
    say: &fruit_count
      1: There is 1 piece of fruit on that side.
      other: There are {answer} pieces of fruit on that side.
  tree_right_fruit:
    ask:
      - How many pieces of fruit are on the right side of the tree?
      - How many pieces of fruit are in the right half of the picture?
    say: *fruit_count
  tree_more_fruit:
    ask:
      - Which side of the tree has more fruit, the left or the right?
      - Is there more fruit in the left or the right half of the picture?
    say: There is more fruit on the {answer}.
  tree_equal_fruit:
    ask:
      - Do both sides of the tree have the same amount of fruit?
      - Are there as many pieces of fruit on one side of the tree as on the other?
    say:
      yes: Yes, both sides have the same amount of fruit.
      no: No, one side has more fruit than the other.
  tree_left_bears:
    ask:
      - Is there any fruit on the left side of the tree?
      - Is any fruit hanging from the branches on the left?
    say: &bears
      yes: Yes, there is fruit on that side.
      no: No, there is no fruit on that side.
  tree_right_bears:
    ask:
      - Is there any fruit on the right side of the tree?
      - Is any fruit hanging from the branches on the right?
    say: *bears
  tree_both_bear:
    ask:
      - Is there fruit on both sides of the tree?
      - Do both of the tree's main branches have fruit on them?
    say:
      yes: Yes, there is fruit on both sides.
      no: No, at least one side has no fruit.
