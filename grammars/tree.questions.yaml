# What may be asked about the tree. The words are in tree.LANG.yaml.

things:
  trunk: [position]
  fruit: [existence, count, position]
  branch: []
  leaf: []        # they overlap too much to be counted or told apart

programs:
  all_fruit: scene().filter_symbol(fruit)
  left_fruit: all_fruit.filter_side(left).count()
  right_fruit: all_fruit.filter_side(right).count()

questions:
  tree_leaf_color:
    family: color
    program: scene().filter_symbol(leaf).common_color()
  tree_fruit_color:
    family: color
    program: all_fruit.common_color()
  tree_left_fruit:
    family: count
    program: left_fruit
  tree_right_fruit:
    family: count
    program: right_fruit
  tree_more_fruit:
    family: position
    program: which(left_fruit.greater_than(right_fruit), right_fruit.greater_than(left_fruit), left, right)
  tree_equal_fruit:
    family: count
    only_if: all_fruit.exist()
    program: left_fruit.equal_number(right_fruit)
  tree_left_bears:
    family: attachment
    program: all_fruit.filter_side(left).exist()
  tree_right_bears:
    family: attachment
    program: all_fruit.filter_side(right).exist()
  tree_both_bear:
    family: existence
    program: both(all_fruit.filter_side(left).exist(), all_fruit.filter_side(right).exist())
