# English for the policeman. The wording is model-written.

things:
  policeman: {word: policeman, it: he}
  hat: {word: hat, with: in}
  mbody: {word: coat, with: in}
  sign: sign
  legs: {word: trousers, with: in}
  pedestal: {word: pedestal, with: on}

questions:
  signal:
    ask:
      - What is {subject} signalling?
      - What is {subject} telling the traffic to do?
      - Which order is {subject} giving?
    answers: {stop: stop, prepare for stop: prepare for stop, go: go}
    say: He is signalling "{answer}".
  signals_stop:
    ask:
      - Is {subject} ordering the traffic to stop now?
      - Is {subject} signalling an immediate stop?
    say:
      yes: Yes, he is ordering the traffic to stop now.
      no: No, he is not ordering the traffic to stop now.
  signals_go:
    ask:
      - Is {subject} signalling go?
      - Is {subject} telling the traffic to go?
    say:
      yes: Yes, he is signalling go.
      no: No, he is not signalling go.
  left_arm_pose:
    ask:
      - Does {subject} have his own left arm raised or lowered?
      - How is {subject} holding his own left arm, raised or lowered?
    answers: &pose {true: raised, false: lowered}
    say: His left arm is {answer}.
  right_arm_pose:
    ask:
      - Does {subject} have his own right arm raised or lowered?
      - How is {subject} holding his own right arm, raised or lowered?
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
      - How many of his arms is {subject} holding up?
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
      - What colour are the gloves of {subject}?
      - What is the colour of the gloves that {subject} is wearing?
    say: His gloves are {answer}.
  in_left_hand:
    ask:
      - What does {subject} have in his left hand?
      - What is {subject} holding in his own left hand?
    answers: &held {true: sign, false: nothing}
    say:
      true: There is a sign in his left hand.
      false: There is nothing in his left hand.
  in_right_hand:
    ask:
      - What does {subject} have in his right hand?
      - What is {subject} holding in his own right hand?
    answers: *held
    say:
      true: There is a sign in his right hand.
      false: There is nothing in his right hand.
  sign_hand:
    ask:
      - Is {subject} holding the sign in his own left or right hand?
      - In which of his own hands does {subject} hold the sign, left or right?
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
      - What is the colour of the thing in the raised hand of {subject}?
    say: The thing in his raised hand is {answer}.
  color_in_lowered_hand:
    ask:
      - What colour is the thing that {subject} has in his lowered hand?
      - What is the colour of the thing in the lowered hand of {subject}?
    say: The thing in his lowered hand is {answer}.
  sign_arm_pose:
    ask:
      - Is the arm with which {subject} holds the sign raised or lowered?
      - Does {subject} have the hand with the sign raised or lowered?
    answers: *pose
    say: The arm with the sign is {answer}.
  why_stop:
    ask:
      - Why must the traffic facing {subject} stop?
      - How can you tell that {subject} is signalling stop?
      - What shows that {subject} wants the traffic to stop?
    answers: {sign: the sign is raised, two_arms: both arms are raised}
    say: The traffic must stop because {answer}.
  why_not_stop:
    ask:
      - Why does the traffic facing {subject} not have to stop yet?
      - How can you tell that {subject} is not ordering an immediate stop?
    answers: {arms_down: both arms are lowered, one_arm: only one empty hand is raised}
    say: The traffic need not stop yet because {answer}.
