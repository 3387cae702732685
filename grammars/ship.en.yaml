# English for the ship. The wording is model-written.

things:
  hull: hull
  mast: {word: mast, shortest: shortest}
  sail: {word: sail, shortest: shortest}
  flag: flag
  porthole: porthole

synonyms:
  hull: [ship's hull, body of the ship, body of the boat]
  mast: [pole]
  sail: [ship's sail]
  flag: [pennant, banner]
  porthole: [round window]

questions:
  ship_sails_spread:
    ask:
      - In the picture, are the sails to the left or right of their masts?
      - As you look at the ship, which side of their masts are the sails on, left or right?
    answers: {yes: right, no: left}
    say: The sails are to the {answer} of their masts.
  ship_bare_mast:
    ask:
      - Is there a mast without a sail?
      - Does the ship have a mast with no sail on it?
    say:
      yes: Yes, there is a mast without a sail.
      no: No, every mast has a sail.
  ship_more_flags:
    ask:
      - Does the ship have more flags than portholes?
      - Are there more flags than portholes?
    say:
      yes: Yes, there are more flags than portholes.
      no: No, there are at least as many portholes as flags.
  ship_on_mast:
    ask:
      - What is on {subject}?
      - What can you see on {subject}?
    answers: {sail: sail, flag: flag, nothing: nothing}
    say:
      nothing: There is nothing on that mast.
      other: There is a {answer} on that mast.
  ship_flag_on_mast:
    ask:
      - Is there a flag on {subject}?
      - Does {subject} have a flag on it?
    say:
      yes: Yes, there is a flag on that mast.
      no: No, there is no flag on that mast.
  ship_sail_color:
    ask:
      - What colour is the sail on {subject}?
      - What colour sail does {subject} have?
    say: The sail on that mast is {answer}.
  ship_flag_color:
    ask:
      - What colour is the flag on {subject}?
      - What colour is the flag flying from {subject}?
    say: The flag on that mast is {answer}.
  ship_flag_over_sail:
    ask:
      - What colour is the flag on the same mast as {subject}?
      - Find the mast with {subject}. What colour is its flag?
    say: The flag on that mast is {answer}.
