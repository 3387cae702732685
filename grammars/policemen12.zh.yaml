# Chinese for the twelve classes. The wording is model-written.

things:
  hat: {word: 帽子, measure: 顶}
  torso: {word: 上衣, measure: 件}
  trousers: {word: 裤子, measure: 条}
  pedestal: {word: 指挥台, measure: 个}

questions:
  picture_of:
    ask:
      - 图中画的是什么？
      - 这幅画画的是什么？
    answers: {policeman: 警察, ship: 帆船, house: 房子}
    say:
      policeman: 图中画的是一名警察。
      ship: 图中画的是一艘帆船。
      house: 图中画的是一座房子。
  left_arm_pose:
    ask:
      - 警察自己的左臂是举起还是放下的？
      - 警察把他的左臂举起了还是放下了？
    answers: {true: 举起, false: 放下}
    say: 他的左臂是{answer}的。
  in_right_hand:
    ask:
      - 警察的右手拿着什么？
      - 警察自己的右手里有什么？
    answers: {true: 指挥棒, false: 什么也没有}
    say:
      true: 他的右手拿着一根指挥棒。
      false: 他的右手里什么也没有。
