# Chinese for the policeman. The wording is model-written.

things:
  policeman: {word: 警察, measure: 名}
  hat: {word: 帽子, measure: 顶, with: 戴, of: 戴的, as_part: formal, formal: 警帽}    # 戴绿帽子 is an insult
  mbody: {word: 上衣, measure: 件, with: 穿, of: 穿的}
  sign: {word: 指示牌, measure: 块, with: 拿, of: 手里的}
  legs: {word: 裤子, measure: 条, with: 穿, of: 穿的}
  pedestal: {word: 指挥台, measure: 个, with: 站在, after: 上, of: 脚下的}

briefings:
  signals: "警察用手臂打出三种不同的信号：\
    举起指示牌，或者举起双臂，表示“停止”；\
    只举起一只手，而且这只手是空的，表示“准备停止”；\
    双臂都放下，表示“通行”。\
    没有举起的指示牌不算信号，颜色也与信号无关。"
  sides: 警察的左右是指他自己的左右，不是看图人的左右。

synonyms:
  警察: [交警, 交通警察, 警官, 警员, 民警]
  帽子: [警帽, 大檐帽]
  上衣: [外套, 外衣, 夹克, 制服上衣]
  裤子: [长裤, 警裤]
  指挥台: [台子, 岗台, 底座, 站台, 圆台]
  举起: [抬起, 举着, 抬着, 高举]
  放下: [垂下, 垂着, 下垂]
  什么也没有: [什么都没有, 没有东西, 空的]
  指示牌: [牌子, 标志牌, 标牌, 停车牌, 标志, 指挥牌, 停止牌]
  停止: [停车, 停下, 停止前进, 禁止通行]
  准备停止: [准备停车, 准备停下, 预备停止]
  通行: [前进, 放行, 通过]
  举起了指示牌: [举着指示牌, 举起了牌子, 举着牌子, 指示牌举起来了]
  举起了双臂: [举着双臂, 举起了双手, 双手举起, 双臂都举起了]
  双臂都放下了: [放下了双臂, 双手都放下了, 双臂下垂]
  只举起了一只空手: [只举起了一只手, 只举起了一只手臂, 举起了一只空手]

questions:
  signal:
    briefing: signals
    ask:
      - "{subject}在打什么信号？"
      - "{subject}在示意车辆做什么？"
      - "{subject}发出的是什么指令？"
    answers: {stop: 停止, prepare for stop: 准备停止, go: 通行}
    say: 他在示意车辆{answer}。
  signals_stop:
    briefing: signals
    ask:
      - "{subject}是在示意车辆立即停止吗？"
      - "{subject}是不是在示意车辆马上停下？"
    say:
      yes: 是的，他在示意车辆立即停止。
      no: 不是，他打的不是停止信号。
  signals_go:
    briefing: signals
    ask:
      - "{subject}是在示意车辆通行吗？"
      - "{subject}是不是在放行？"
    say:
      yes: 是的，他在示意车辆通行。
      no: 不是，他打的不是通行信号。
  left_arm_pose:
    briefing: sides
    ask:
      - "{subject}是举起了左臂，还是放下了左臂？"
      - "{subject}的左臂是举起的还是放下的？"
    answers: &pose {true: 举起, false: 放下}
    say: 他{answer}了左臂。
  right_arm_pose:
    briefing: sides
    ask:
      - "{subject}是举起了右臂，还是放下了右臂？"
      - "{subject}的右臂是举起的还是放下的？"
    answers: *pose
    say: 他{answer}了右臂。
  any_arm_raised:
    ask:
      - "{subject}有没有举起手臂？"
      - "{subject}有没有举手？"
    answers: {yes: 有, no: 没有}
    say:
      yes: 有，他举起了手臂。
      no: 没有，他的双臂都放下了。
  raised_arms:
    ask:
      - "{subject}举起了几只手臂？"
      - "{subject}有几只手是举着的？"
    say: 他举起了{answer}只手臂。
  empty_hands:
    ask:
      - "{subject}有几只手是空着的？"
      - "{subject}有几只手没拿东西？"
    say: 他有{answer}只手是空着的。
  glove_color:
    ask:
      - "{subject}戴着什么颜色的手套？"
      - "{subject}戴的手套是什么颜色？"
    say: 他的手套是{answer}的。
  in_left_hand:
    briefing: sides
    ask:
      - "{subject}左手拿着什么？"
      - "{subject}左手里有什么？"
    answers: &held {true: 指示牌, false: 什么也没有}
    say:
      true: 他的左手拿着一块指示牌。
      false: 他的左手里什么也没有。
  in_right_hand:
    briefing: sides
    ask:
      - "{subject}右手拿着什么？"
      - "{subject}右手里有什么？"
    answers: *held
    say:
      true: 他的右手拿着一块指示牌。
      false: 他的右手里什么也没有。
  sign_hand:
    briefing: sides
    ask:
      - "{subject}是用左手还是右手拿着指示牌？"
      - "{subject}用哪只手拿着指示牌，左手还是右手？"
    answers: {larm: 左手, rarm: 右手}
    say: 指示牌在他的{answer}里。
  in_raised_hand:
    ask:
      - "{subject}举起的那只手里有什么？"
      - "{subject}举起的手里拿着什么？"
    answers: *held
    say:
      true: 他举起的手里有一块指示牌。
      false: 他举起的手里什么也没有。
  color_in_raised_hand:
    ask:
      - "{subject}手里举着的东西是什么颜色的？"
      - "{subject}举起的那只手拿着什么颜色的东西？"
    say: 他举着的东西是{answer}的。
  color_in_lowered_hand:
    ask:
      - "{subject}放下的那只手拿着什么颜色的东西？"
      - "{subject}垂着的那只手里拿的东西是什么颜色？"
    say: 那只手里的东西是{answer}的。
  sign_arm_pose:
    ask:
      - "{subject}是把指示牌举起了，还是放下了？"
      - "{subject}拿指示牌的那只手是举起的还是放下的？"
    answers: *pose
    say: 他{answer}了拿指示牌的那只手。
  why_stop:
    briefing: signals
    ask:
      - 看到{subject}，车辆为什么必须停下？
      - 从哪里能看出{subject}在示意停止？
      - 为什么说{subject}打的是停止信号？
    answers: {sign: 举起了指示牌, two_arms: 举起了双臂}
    say: 因为他{answer}。
  why_not_stop:
    briefing: signals
    ask:
      - 看到{subject}，车辆为什么还不用停下？
      - 从哪里能看出{subject}打的不是停止信号？
    answers: {arms_down: 双臂都放下了, one_arm: 只举起了一只空手}
    say: 因为他{answer}。
