# Chinese for the tree. The wording is model-written.

things:
  trunk: {word: 树干, measure: 根}
  fruit: {word: 果子, measure: 个}

synonyms:
  树干: [主干]
  果子: [果实, 水果, 苹果]

questions:
  tree_leaf_color:
    ask:
      - 树叶是什么颜色的？
      - 这棵树的叶子是什么颜色？
    say: 树叶是{answer}的。
  tree_fruit_color:
    ask:
      - 果子是什么颜色的？
      - 树上结的果子是什么颜色？
    say: 果子是{answer}的。
  tree_left_fruit:
    ask:
      - 左边的树枝上有几个果子？
      - 画面的左半边有几个果子？
    say: &fruit_count 那边有{answer}个果子。
  tree_right_fruit:
    ask:
      - 右边的树枝上有几个果子？
      - 画面的右半边有几个果子？
    say: *fruit_count
  tree_more_fruit:
    ask:
      - 这棵树哪边的果子更多，左边还是右边？
      - 画面左边的果子多，还是右边的多？
    say: "{answer}的果子更多。"
  tree_equal_fruit:
    ask:
      - 树两边的果子一样多吗？
      - 这棵树两边的果子是不是一样多？
    say:
      yes: 是的，两边的果子一样多。
      no: 不是，两边的果子不一样多。
  tree_left_bears:
    ask:
      - 画面左边的树枝上有果子吗？
      - 左边的树枝上有没有结果子？
    answers: &presence {yes: 有, no: 没有}
    say: &bears
      yes: 有，那边挂着果子。
      no: 没有，那边没有果子。
  tree_right_bears:
    ask:
      - 画面右边的树枝上有果子吗？
      - 右边的树枝上有没有结果子？
    answers: *presence
    say: *bears
  tree_both_bear:
    ask:
      - 树的两边是不是都有果子？
      - 这棵树两边都结了果子吗？
    say:
      yes: 是的，两边都有果子。
      no: 不是，至少有一边没结果子。
