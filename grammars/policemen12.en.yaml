# English for the twelve classes. The wording is model-written.

things:
  hat: hat
  torso: coat
  trousers: trousers
  pedestal: pedestal

questions:
  picture_of:
    ask:
      - What is this a picture of?
      - What does the picture show?
    answers: {policeman: policeman, ship: ship, house: house}
    say: The picture shows a {answer}.
  left_arm_pose:
    ask:
      - Does the policeman have his own left arm raised or lowered?
      - How is the policeman holding his own left arm, raised or lowered?
    answers: {true: raised, false: lowered}
    say: His left arm is {answer}.
  in_right_hand:
    ask:
      - What does the policeman have in his right hand?
      - What is the policeman holding in his own right hand?
    answers: {true: baton, false: nothing}
    say:
      true: There is a baton in his right hand.
      false: There is nothing in his right hand.
