# English for the policeman. The wording is model-written.

things:
  policeman: {word: policeman, it: he}
  hat: {word: hat, with: in, of: worn by, shortest: shortest}
  mbody: {word: coat, with: in, of: worn by}
  sign: {word: sign, of: held by}
  legs: {word: trousers, with: in, of: worn by}
  pedestal: {word: pedestal, with: on, of: under}

briefings:
  signals: >
    A policeman gives one of three different signals with his arms.
    A raised sign, or both arms raised, means "stop".
    Just one arm raised, with that hand empty, means "prepare for stop".
    Both arms lowered means "go".
    A sign in a lowered hand means nothing, and neither do the colours.
  sides: A policeman's left and right are his own, not the viewer's.

synonyms:
  policeman: [police officer, officer, cop, traffic policeman, traffic cop, traffic officer]
  hat: [cap, police hat, police cap, peaked cap]
  coat: [jacket, tunic, uniform jacket]
  trousers: [pants, slacks]
  pedestal: [platform, podium, plinth, stand]
  raised: [up, lifted, held up]
  lowered: [down, hanging down]
  nothing: [empty]
  sign: [stop sign, traffic sign, road sign, paddle, placard]
  stop: [halt]
  prepare for stop: [prepare to stop, get ready to stop, be ready to stop]
  go: [proceed, go ahead, drive on]
  the sign is raised: [the sign is up, a raised sign, he is raising the sign, he is holding up the sign]
  both arms are raised: [both arms are up, both his arms are raised, both hands are raised, both arms raised]
  both arms are lowered: [both arms are down, both his arms are lowered, both hands are down, both arms lowered]
  only one empty hand is raised: [only one hand is raised, only one arm is raised, one empty hand is raised]

questions:
  signal:
    briefing: signals
    ask:
      - What is {subject} signalling?
      - What is {subject} telling the traffic to do?
      - Which signal is {subject} giving?
    answers: {stop: stop, prepare for stop: prepare for stop, go: go}
    say: He is signalling "{answer}".
  signals_stop:
    briefing: signals
    ask:
      - Is {subject} telling the traffic to stop now?
      - Is {subject} giving the stop signal?
    say:
      yes: Yes, he is signalling "stop".
      no: No, he is not signalling "stop".
  signals_go:
    briefing: signals
    ask:
      - Is {subject} giving the go signal?
      - Is {subject} telling the traffic to go?
    say:
      yes: Yes, he is signalling "go".
      no: No, he is not signalling "go".
  left_arm_pose:
    briefing: sides
    ask:
      - Does {subject} have his left arm raised or lowered?
      - Look at {subject}. Is his left arm raised or lowered?
    answers: &pose {true: raised, false: lowered}
    say: His left arm is {answer}.
  right_arm_pose:
    briefing: sides
    ask:
      - Does {subject} have his right arm raised or lowered?
      - Look at {subject}. Is his right arm raised or lowered?
    answers: *pose
    say: His right arm is {answer}.
  any_arm_raised:
    ask:
      - Does {subject} have an arm raised?
      - Is {subject} raising at least one arm?
    say:
      yes: Yes, he has an arm raised.
      no: No, both his arms are lowered.
  raised_arms:
    ask:
      - How many arms does {subject} have raised?
      - How many arms is {subject} holding up?
    say:
      1: He has 1 arm raised.
      other: He has {answer} arms raised.
  empty_hands:
    ask:
      - How many empty hands does {subject} have?
      - How many hands does {subject} have free?
    say:
      1: He has 1 empty hand.
      other: He has {answer} empty hands.
  glove_color:
    ask:
      - What colour gloves is {subject} wearing?
      - What colour are the gloves worn by {subject}?
    say: His gloves are {answer}.
  in_left_hand:
    briefing: sides
    ask:
      - What does {subject} have in his left hand?
      - What is {subject} holding in his left hand?
    answers: &held {true: sign, false: nothing}
    say:
      true: There is a sign in his left hand.
      false: There is nothing in his left hand.
  in_right_hand:
    briefing: sides
    ask:
      - What does {subject} have in his right hand?
      - What is {subject} holding in his right hand?
    answers: *held
    say:
      true: There is a sign in his right hand.
      false: There is nothing in his right hand.
  sign_hand:
    briefing: sides
    ask:
      - Is {subject} holding the sign in his left or right hand?
      - Which hand is {subject} holding the sign in, his left or his right?
    answers: {larm: left, rarm: right}
    say: The sign is in his {answer} hand.
  in_raised_hand:
    ask:
      - What does {subject} have in his raised hand?
      - What is in the hand that {subject} is holding up?
    answers: *held
    say:
      true: There is a sign in his raised hand.
      false: There is nothing in his raised hand.
  color_in_raised_hand:
    ask:
      - What colour is the thing that {subject} has in his raised hand?
      - Look at {subject}. What colour is the thing in his raised hand?
    say: The thing in his raised hand is {answer}.
  color_in_lowered_hand:
    ask:
      - What colour is the thing that {subject} has in his lowered hand?
      - Look at {subject}. What colour is the thing in his lowered hand?
    say: The thing in his lowered hand is {answer}.
  sign_arm_pose:
    ask:
      - Does {subject} have the sign raised or lowered?
      - Look at {subject}. Is the arm with the sign raised or lowered?
    answers: *pose
    say: The arm with the sign is {answer}.
  why_stop:
    briefing: signals
    ask:
      - Why does the traffic have to stop for {subject}?
      - How can you tell that {subject} is giving the stop signal?
      - What shows that {subject} wants the traffic to stop?
    answers: {sign: the sign is raised, two_arms: both arms are raised}
    say: Because {answer}.
  why_not_stop:
    briefing: signals
    ask:
      - Why doesn't the traffic have to stop yet for {subject}?
      - How can you tell that {subject} is not giving the stop signal?
    answers: {arms_down: both arms are lowered, one_arm: only one empty hand is raised}
    say: Because {answer}.
