# Chinese for the policeman. The wording is model-written.

things:
  policeman: {word: 警察, measure: 名}
  hat: {word: 帽子, measure: 顶, with: 戴, as_part: formal, formal: 警帽}    # 戴绿帽子 is an insult
  mbody: {word: 上衣, measure: 件, with: 穿}
  sign: {word: 指示牌, measure: 块}
  legs: {word: 裤子, measure: 条, with: 穿}
  pedestal: {word: 指挥台, measure: 个, with: 脚踩}

questions:
  signal:
    ask:
      - "{subject}在打什么信号？"
      - "{subject}在示意车辆做什么？"
      - "{subject}发出的是什么指令？"
    answers: {stop: 停止, prepare for stop: 准备停止, go: 通行}
    say: 他在示意车辆{answer}。
  signals_stop:
    ask:
      - "{subject}是在命令车辆立即停止吗？"
      - "{subject}是不是在示意车辆马上停下？"
    say:
      yes: 是，他在命令车辆立即停止。
      no: 不是，他并未命令车辆立即停止。
  signals_go:
    ask:
      - "{subject}是在示意车辆通行吗？"
      - "{subject}是不是在放行？"
    say:
      yes: 是，他在示意车辆通行。
      no: 不是，他并未示意车辆通行。
  left_arm_pose:
    ask:
      - "{subject}自己的左臂是举起还是放下的？"
      - "{subject}把他的左臂举起了还是放下了？"
    answers: &pose {true: 举起, false: 放下}
    say: 他的左臂是{answer}的。
  right_arm_pose:
    ask:
      - "{subject}自己的右臂是举起还是放下的？"
      - "{subject}把他的右臂举起了还是放下了？"
    answers: *pose
    say: 他的右臂是{answer}的。
  any_arm_raised:
    ask:
      - "{subject}有没有举起手臂？"
      - "{subject}有举着的手臂吗？"
    answers: {yes: 有, no: 没有}
    say:
      yes: 有，他举起了手臂。
      no: 没有，他的双臂都放下了。
  raised_arms:
    ask:
      - "{subject}举起了几只手臂？"
      - "{subject}有几只手是举着的？"
    say:
      0: 他举起的手臂数量是0。
      other: 他举起了{answer}只手臂。
  empty_hands:
    ask:
      - "{subject}有几只手是空着的？"
      - "{subject}有几只手没拿东西？"
    say: 他有{answer}只手是空着的。
  glove_color:
    ask:
      - "{subject}戴着什么颜色的手套？"
      - "{subject}戴的手套是什么颜色？"
    say: 手套是{answer}的。
  in_left_hand:
    ask:
      - "{subject}的左手拿着什么？"
      - "{subject}自己的左手里有什么？"
    answers: &held {true: 指示牌, false: 什么也没有}
    say:
      true: 他的左手拿着一块指示牌。
      false: 他的左手里什么也没有。
  in_right_hand:
    ask:
      - "{subject}的右手拿着什么？"
      - "{subject}自己的右手里有什么？"
    answers: *held
    say:
      true: 他的右手拿着一块指示牌。
      false: 他的右手里什么也没有。
  sign_hand:
    ask:
      - "{subject}用自己的左手还是右手拿着指示牌？"
      - 指示牌在{subject}自己的哪只手里，左手还是右手？
    answers: {larm: 左手, rarm: 右手}
    say: 指示牌在他的{answer}里。
  in_raised_hand:
    ask:
      - "{subject}举起的那只手里有什么？"
      - "{subject}举着的那只手拿着什么？"
    answers: *held
    say:
      true: 他举起的手里有一块指示牌。
      false: 他举起的手里什么也没有。
  color_in_raised_hand:
    ask:
      - "{subject}举起的那只手里的东西是什么颜色的？"
      - "{subject}举着的手里拿的东西是什么颜色？"
    say: 他举起的手里的东西是{answer}的。
  color_in_lowered_hand:
    ask:
      - "{subject}放下的那只手里的东西是什么颜色的？"
      - "{subject}垂着的手里拿的东西是什么颜色？"
    say: 他放下的手里的东西是{answer}的。
  sign_arm_pose:
    ask:
      - "{subject}拿指示牌的那只手是举起还是放下的？"
      - "{subject}把拿着指示牌的手臂举起了还是放下了？"
    answers: *pose
    say: 他拿指示牌的手是{answer}的。
  why_stop:
    ask:
      - "{subject}面前的车辆为什么必须停下？"
      - 从哪里能看出{subject}在示意停止？
      - 为什么说{subject}在命令车辆停下？
    answers: {sign: 举起了指示牌, two_arms: 举起了双臂}
    say: 因为他{answer}。
  why_not_stop:
    ask:
      - "{subject}面前的车辆为什么还不用停下？"
      - 从哪里能看出{subject}没有命令车辆立即停止？
    answers: {arms_down: 双臂都放下了, one_arm: 只举起了一只空手}
    say: 因为他{answer}。
