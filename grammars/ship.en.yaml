# English for the ship. The wording is model-written.

things:
  hull: hull
  mast: mast
  sail: sail
  flag: flag
  porthole: porthole

questions:
  ship_sails_spread:
    ask:
      - As we see it, do the sails spread to the left or to the right of their masts?
      - Towards which side of the picture are the sails billowing, left or right?
    answers: {yes: right, no: left}
    say: The sails spread to the {answer}.
  ship_bare_mast:
    ask:
      - Is there a mast without a sail?
      - Does the ship have a mast that carries no sail?
    say:
      yes: Yes, there is a mast without a sail.
      no: No, every mast carries a sail.
  ship_more_flags:
    ask:
      - Does the ship have more flags than portholes?
      - Are there more flags than portholes?
    say:
      yes: Yes, there are more flags than portholes.
      no: No, there are not more flags than portholes.
  ship_on_mast:
    ask:
      - What is on {subject}?
      - What does {subject} carry?
    answers: {sail: sail, flag: flag, nothing: nothing}
    say:
      nothing: There is nothing on that mast.
      other: There is a {answer} on that mast.
  ship_flag_on_mast:
    ask:
      - Is there a flag on {subject}?
      - Does {subject} fly a flag?
    say:
      yes: Yes, there is a flag on that mast.
      no: No, there is no flag on that mast.
  ship_sail_color:
    ask:
      - What colour is the sail on {subject}?
      - What is the colour of the sail that {subject} carries?
    say: The sail on that mast is {answer}.
  ship_flag_color:
    ask:
      - What colour is the flag on {subject}?
      - What is the colour of the flag that flies from {subject}?
    say: The flag on that mast is {answer}.
  ship_flag_over_sail:
    ask:
      - What colour is the flag on the same mast as {subject}?
      - What is the colour of the flag that shares a mast with {subject}?
    say: The flag on that mast is {answer}.
