# Chinese for the ship. The wording is model-written.

things:
  hull: {word: 船身, measure: 个}
  mast: {word: 桅杆, measure: 根}
  sail: {word: 船帆, measure: 面}
  flag: {word: 旗子, measure: 面}
  porthole: {word: 舷窗, measure: 个}

synonyms:
  船身: [船体, 船壳]
  桅杆: [船桅]
  船帆: [帆, 风帆]
  旗子: [旗, 旗帜, 小旗, 小旗子]
  舷窗: [圆窗, 船窗]
  什么也没有: [什么都没有, 没有东西]

questions:
  ship_sails_spread:
    ask:
      - 在画面上，船帆在桅杆的左边还是右边？
      - 从图上看，帆挂在桅杆的左边还是右边？
    answers: {yes: 右边, no: 左边}
    say: 船帆在桅杆的{answer}。
  ship_bare_mast:
    ask:
      - 船上有哪根桅杆没挂帆吗？
      - 有没有哪根桅杆没挂帆？
    answers: &presence {yes: 有, no: 没有}
    say:
      yes: 有，有的桅杆没挂帆。
      no: 没有，每根桅杆都挂着帆。
  ship_more_flags:
    ask:
      - 船上的旗子是不是比舷窗多？
      - 旗子比舷窗多吗？
    say:
      yes: 是的，旗子比舷窗多。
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
      - "{subject}上，帆是什么颜色的？"
      - "{subject}上挂着什么颜色的帆？"
    say: 那根桅杆上的帆是{answer}的。
  ship_flag_color:
    ask:
      - "{subject}上，旗子是什么颜色的？"
      - "{subject}上挂着什么颜色的旗子？"
    say: 那根桅杆上的旗子是{answer}的。
  ship_flag_over_sail:
    ask:
      - 和{subject}挂在同一根桅杆上的旗子是什么颜色的？
      - "{subject}所在的桅杆上，旗子是什么颜色？"
    say: 那根桅杆上的旗子是{answer}的。
