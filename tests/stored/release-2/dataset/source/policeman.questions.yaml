# What may be asked about the policeman. The words are in policeman.LANG.yaml.

things:
  policeman: [count, position]
  hat: [existence, count, color, position, width, height]
  mbody: [color]                  # the coat, which the sleeves and the skirt make larger than this
  hand: []                        # the fist that holds a sign would pass for another
  sign: [existence, count, color, position, width]
  legs: [color]
  pedestal: [existence, count, color, position, width, height]
  face: []
  arm: []
  skirt: []
  leg: []

programs:
  unmirrored: subject.is_mirrored().negate()      # or his left arm would look to be his right
  state: subject.query_attribute(state)
  left_arm: subject.part(body).part(larm)
  right_arm: subject.part(body).part(rarm)
  arms: subject.parts().filter_symbol(larm, rarm)
  raised_arms: arms.filter_attribute(raised, true)
  left_up: left_arm.query_attribute(raised).is_value(true)
  right_up: right_arm.query_attribute(raised).is_value(true)
  sign_up: subject.part(body).query_attribute(sign_raised).is_value(true)

questions:
  signal:
    family: action
    about: policeman
    program: state
  signals_stop:
    family: action
    about: policeman
    program: state.is_value(stop)
  signals_go:
    family: action
    about: policeman
    program: state.is_value(go)
  left_arm_pose:
    family: action
    about: policeman
    only_if: unmirrored
    program: left_arm.query_attribute(raised)
  right_arm_pose:
    family: action
    about: policeman
    only_if: unmirrored
    program: right_arm.query_attribute(raised)
  any_arm_raised:
    family: existence
    about: policeman
    program: raised_arms.exist()
  raised_arms:
    family: count
    about: policeman
    program: raised_arms.count()
  empty_hands:
    family: count
    about: policeman
    program: arms.filter_attribute(holds_sign, false).count()
  glove_color:
    family: color
    about: policeman
    only_if: subject.parts().filter_symbol(sign).exist().negate()
    program: subject.parts().filter_symbol(hand).common_color()
  in_left_hand:
    family: attachment
    about: policeman
    only_if: unmirrored
    program: left_arm.query_attribute(holds_sign)
  in_right_hand:
    family: attachment
    about: policeman
    only_if: unmirrored
    program: right_arm.query_attribute(holds_sign)
  sign_hand:
    family: attachment
    about: policeman
    only_if: unmirrored
    program: arms.filter_attribute(holds_sign, true).unique().query_symbol()
  in_raised_hand:
    family: two-step
    about: policeman
    program: raised_arms.unique().query_attribute(holds_sign)
  color_in_raised_hand:
    family: two-step
    about: policeman
    program: raised_arms.unique().part(sign).query_color()
  color_in_lowered_hand:
    family: two-step
    about: policeman
    program: arms.filter_attribute(raised, false).unique().part(sign).query_color()
  sign_arm_pose:
    family: two-step
    about: policeman
    program: arms.filter_attribute(holds_sign, true).unique().query_attribute(raised)
  why_stop:
    family: reason
    about: policeman
    program: which(sign_up, both(left_up, right_up), sign, two_arms)
  why_not_stop:
    family: reason
    about: policeman
    program: which(state.is_value(go), state.is_value("prepare for stop"), arms_down, one_arm)
