# Chinese for the ship. The wording is model-written.

things:
  hull: {word: 船身, measure: 个}
  mast: {word: 桅杆, measure: 根}
  sail: {word: 船帆, measure: 面}
  flag: {word: 旗子, measure: 面}
  porthole: {word: 舷窗, measure: 个}

questions:
  ship_sails_spread:
    ask:
      - 从我们的角度看，船帆是向桅杆的左边还是右边展开的？
      - 船帆朝画面的哪一边鼓起，左边还是右边？
    answers: {yes: 右边, no: 左边}
    say: 船帆向{answer}展开。
  ship_bare_mast:
    ask:
      - 船上有没挂帆的桅杆吗？
      - 有没有哪根桅杆没挂帆？
    answers: &presence {yes: 有, no: 没有}
    say:
      yes: 有，船上有不挂帆的桅杆。
      no: 没有，每根桅杆都挂着帆。
  ship_more_flags:
    ask:
      - 船上的旗子是不是比舷窗多？
      - 旗子的数量是比舷窗多吗？
    say:
      yes: 是，旗子比舷窗多。
      no: 不是，旗子不比舷窗多。
  ship_on_mast:
    ask:
      - "{subject}上有什么？"
      - "{subject}上挂着什么？"
    answers: {sail: 船帆, flag: 旗子, nothing: 什么也没有}
    say:
      nothing: 那根桅杆上什么也没有。
      other: 那根桅杆上挂着一面{answer}。
  ship_flag_on_mast:
    ask:
      - "{subject}上有旗子吗？"
      - "{subject}上有没有挂旗子？"
    answers: *presence
    say:
      yes: 有，那根桅杆上挂着旗子。
      no: 没有，那根桅杆上没有旗子。
  ship_sail_color:
    ask:
      - "{subject}上的帆是什么颜色的？"
      - 挂在{subject}上的船帆是什么颜色？
    say: 那根桅杆上的帆是{answer}的。
  ship_flag_color:
    ask:
      - "{subject}上的旗子是什么颜色的？"
      - 挂在{subject}上的旗子是什么颜色？
    say: 那根桅杆上的旗子是{answer}的。
  ship_flag_over_sail:
    ask:
      - 和{subject}挂在同一根桅杆上的旗子是什么颜色的？
      - "{subject}所在的桅杆上，旗子是什么颜色？"
    say: 那根桅杆上的旗子是{answer}的。
