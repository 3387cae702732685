# Chinese for the house. The wording is model-written.

things:
  wall: {word: 墙, measure: 面}
  roof: {word: 屋顶, measure: 个}
  chimney: {word: 烟囱, measure: 根}
  smoke: {word: 炊烟, measure: 缕}
  door: {word: 门, measure: 扇}
  window: {word: 窗户, measure: 扇}

synonyms:
  墙: [墙壁, 墙面, 外墙]
  屋顶: [房顶]
  烟囱: [烟筒]
  炊烟: [烟, 烟雾, 白烟]
  门: [大门, 房门]
  窗户: [窗, 窗子]
  什么也没有: [什么都没有, 没有东西]

questions:
  house_smoking:
    ask:
      - 烟囱在冒烟吗？
      - 烟囱是不是正在冒烟？
    say:
      yes: 是的，烟囱正在冒烟。
      no: 不是，烟囱没在冒烟。
  house_lower_window:
    ask:
      - 房子的一楼有窗户吗？
      - 楼下有没有窗户？
    answers: {yes: 有, no: 没有}
    say:
      yes: 有，门旁边有一扇窗户。
      no: 没有，楼下没有窗户。
  house_upper_window:
    ask:
      - 在画面上，楼上的窗户在房子的左边还是右边？
      - 从图上看，二楼的窗户在左边还是右边？
    say: 楼上的窗户在{answer}。
  house_on_roof:
    ask:
      - 屋顶上有什么？
      - 房顶上能看到什么？
    answers: {yes: 烟囱, no: 什么也没有}
    say:
      yes: 屋顶上有一根烟囱。
      no: 屋顶上什么也没有。
  house_from_chimney:
    ask:
      - 烟囱里冒出了什么？
      - 烟囱口上方有什么？
    answers: {yes: 炊烟, no: 什么也没有}
    say:
      yes: 烟囱里冒出了一缕炊烟。
      no: 烟囱口什么也没有。
  house_color_on_roof:
    ask:
      - 屋顶上的东西是什么颜色的？
      - 立在屋顶上的那个东西是什么颜色？
    say: 屋顶上的东西是{answer}的。
  house_color_under_smoke:
    ask:
      - 冒烟的那个东西是什么颜色的？
      - 正在冒烟的东西是什么颜色？
    say: 冒烟的东西是{answer}的。
