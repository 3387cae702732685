# English for the twelve classes. The wording is model-written.

things:
  hat: hat
  torso: coat
  trousers: trousers
  pedestal: pedestal

briefings:
  sides: A policeman's left and right are his own, not the viewer's.

synonyms:
  policeman: [police officer, officer, cop, traffic policeman, traffic cop, traffic officer]
  ship: [boat, sailboat, sailing boat, sailing ship, vessel, yacht]
  house: [home, cottage, building]
  hat: [cap, police hat, police cap, peaked cap]
  coat: [jacket, tunic, uniform jacket]
  trousers: [pants, slacks]
  pedestal: [platform, podium, plinth, stand]
  raised: [up, lifted, held up]
  lowered: [down, hanging down]
  nothing: [empty]
  baton: [stick, truncheon, traffic baton, wand, rod]

questions:
  picture_of:
    ask:
      - What is this a picture of?
      - What does the picture show?
    answers: {policeman: policeman, ship: ship, house: house}
    say: The picture shows a {answer}.
  left_arm_pose:
    briefing: sides
    ask:
      - Does the policeman have his left arm raised or lowered?
      - Is the policeman's left arm raised or lowered?
    answers: {true: raised, false: lowered}
    say: His left arm is {answer}.
  in_right_hand:
    briefing: sides
    ask:
      - What does the policeman have in his right hand?
      - What is the policeman holding in his right hand?
    answers: {true: baton, false: nothing}
    say:
      true: There is a baton in his right hand.
      false: There is nothing in his right hand.
