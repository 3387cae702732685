# English for the house. The wording is model-written.

things:
  wall: wall
  roof: roof
  chimney: chimney
  smoke: {word: smoke, a: smoke, many: smoke}
  door: door
  window: window

questions:
  house_smoking:
    ask:
      - Is the chimney smoking?
      - Is smoke rising from the chimney?
    say:
      yes: Yes, the chimney is smoking.
      no: No, the chimney is not smoking.
  house_lower_window:
    ask:
      - Is there a window on the ground floor?
      - Does the house have a window downstairs?
    say:
      yes: Yes, there is a window beside the door.
      no: No, there is no window downstairs.
  house_upper_window:
    ask:
      - As you look at the house, is its upstairs window on the left or on the right?
      - On which side do we see the upstairs window, left or right?
    say: The upstairs window is on the {answer}.
  house_on_roof:
    ask:
      - What is on the roof?
      - What stands on the roof of the house?
    answers: {yes: chimney, no: nothing}
    say:
      yes: There is a chimney on the roof.
      no: There is nothing on the roof.
  house_from_chimney:
    ask:
      - What is coming out of the chimney?
      - What is rising from the chimney?
    answers: {yes: smoke, no: nothing}
    say: "{answer} is coming out of the chimney."
  house_color_on_roof:
    ask:
      - What colour is the thing on the roof?
      - What is the colour of the thing that stands on the roof?
    say: The thing on the roof is {answer}.
  house_color_under_smoke:
    ask:
      - What colour is the thing that the smoke comes out of?
      - What is the colour of the thing that is giving off smoke?
    say: The thing that the smoke comes out of is {answer}.
