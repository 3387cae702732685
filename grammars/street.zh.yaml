# Chinese for the street. The wording is model-written. The briefing is the policeman's.

questions:
  street_any_stop:
    briefing: signals
    ask:
      - 有警察在示意车辆立即停止吗？
      - 有没有哪名警察在示意车辆马上停下？
    answers: {yes: 有, no: 没有}
    say:
      yes: 有，至少有一名警察在示意车辆立即停止。
      no: 没有，没有警察在示意车辆立即停止。
  street_stopping:
    briefing: signals
    ask:
      - 有几名警察在示意车辆立即停止？
      - 示意车辆马上停下的警察有几名？
    say: 有{answer}名警察在示意停止。
  street_letting_go:
    briefing: signals
    ask:
      - 有几名警察在示意车辆通行？
      - 正在放行的警察有几名？
    say: 有{answer}名警察在示意通行。
  street_majority:
    briefing: signals
    ask:
      - 示意停止和示意通行的警察，哪种更多？
      - 是示意停止的警察多，还是示意通行的多？
    answers: {stop: 停止, go: 通行}
    say: 示意{answer}的警察更多。
  street_coat_of_stop:
    briefing: signals
    ask:
      - 示意车辆立即停止的那名警察穿着什么颜色的上衣？
      - 示意车辆马上停下的那名警察，上衣是什么颜色的？
    say: 他的上衣是{answer}的。
  street_hat_of_go:
    briefing: signals
    ask:
      - 示意车辆通行的那名警察戴着什么颜色的帽子？
      - 正在放行的那名警察，帽子是什么颜色的？
    say: 他的帽子是{answer}的。
