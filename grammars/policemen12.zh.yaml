# Chinese for the twelve classes. The wording is model-written.

things:
  hat: {word: 帽子, measure: 顶}
  torso: {word: 上衣, measure: 件}
  trousers: {word: 裤子, measure: 条}
  pedestal: {word: 指挥台, measure: 个}

briefings:
  sides: 警察的左右是指他自己的左右，不是看图人的左右。

synonyms:
  警察: [交警, 交通警察, 警官, 警员, 民警]
  帆船: [船, 小船, 船只]
  房子: [房屋, 屋子, 小屋, 住宅]
  帽子: [警帽, 大檐帽]
  上衣: [外套, 外衣, 夹克, 制服上衣]
  裤子: [长裤, 警裤]
  指挥台: [台子, 岗台, 底座, 站台, 圆台]
  举起: [抬起, 举着, 抬着, 高举]
  放下: [垂下, 垂着, 下垂]
  什么也没有: [什么都没有, 没有东西, 空的]
  指挥棒: [警棍, 棍子, 棒子, 交通指挥棒]

questions:
  picture_of:
    ask:
      - 图中画的是什么？
      - 这张图画的是什么？
    answers: {policeman: 警察, ship: 帆船, house: 房子}
    say:
      policeman: 图中画的是一名警察。
      ship: 图中画的是一艘帆船。
      house: 图中画的是一座房子。
  left_arm_pose:
    briefing: sides
    ask:
      - 警察的左臂是举起的还是放下的？
      - 警察是举起了左臂，还是放下了左臂？
    answers: {true: 举起, false: 放下}
    say: 他{answer}了左臂。
  in_right_hand:
    briefing: sides
    ask:
      - 警察右手拿着什么？
      - 警察右手里有什么？
    answers: {true: 指挥棒, false: 什么也没有}
    say:
      true: 他的右手拿着一根指挥棒。
      false: 他的右手里什么也没有。
