# What may be asked about the twelve classes, beside what the house and the ship bring.

things:
  hat: [color, position, width, height]
  torso: [color]
  trousers: [color, position]
  pedestal: [color, position, width, height]
  head: []
  arm: []
  hand: []
  baton_arm: []

programs:
  man: scene().filter_symbol(policeman).unique()

questions:
  picture_of:
    family: object
    program: scene().filter_symbol(policeman, ship, house).unique().query_symbol()
  left_arm_pose:
    family: action
    program: man.query_attribute(left_raised)
  in_right_hand:
    family: attachment
    program: man.part(rarm).query_attribute(holds_baton)
