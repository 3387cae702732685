# English for the tree. The wording is model-written.

things:
  trunk: trunk
  fruit: fruit

questions:
  tree_leaf_color:
    ask:
      - What colour are the leaves?
      - What is the colour of the tree's leaves?
    say: The leaves are {answer}.
  tree_fruit_color:
    ask:
      - What colour is the fruit?
      - What is the colour of the fruit on the tree?
    say: The fruit is {answer}.
  tree_left_fruit:
    ask:
      - How many fruits hang on the limb on our left?
      - How many fruits are in the left half of the picture?
    say: &fruit_count
      0: The number of fruits on that side is 0.
      1: There is 1 fruit on that side.
      other: There are {answer} fruits on that side.
  tree_right_fruit:
    ask:
      - How many fruits hang on the limb on our right?
      - How many fruits are in the right half of the picture?
    say: *fruit_count
  tree_more_fruit:
    ask:
      - As we see the tree, which side bears more fruit, the left or the right?
      - Is there more fruit in the left or the right half of the picture?
    say: There is more fruit on the {answer}.
  tree_equal_fruit:
    ask:
      - Do the two sides of the tree bear the same number of fruits?
      - Are there as many fruits on one side of the tree as on the other?
    say:
      yes: Yes, the two sides bear the same number.
      no: No, one side bears more than the other.
  tree_left_bears:
    ask:
      - Does the limb on our left bear any fruit?
      - Is any fruit hanging from the branches on our left?
    say: &bears
      yes: Yes, there is fruit on that side.
      no: No, there is no fruit on that side.
  tree_right_bears:
    ask:
      - Does the limb on our right bear any fruit?
      - Is any fruit hanging from the branches on our right?
    say: *bears
  tree_both_bear:
    ask:
      - Is there fruit on both sides of the tree?
      - Do both of the tree's main limbs bear fruit?
    say:
      yes: Yes, there is fruit on both sides.
      no: No, at least one side has no fruit.
