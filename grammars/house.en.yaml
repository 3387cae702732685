# English for the house. The wording is model-written.

things:
  wall: wall
  roof: roof
  chimney: chimney
  smoke: {word: smoke, a: smoke, any: any smoke, many: smoke}
  door: door
  window: window

synonyms:
  wall: [house wall, facade, front wall]
  roof: [rooftop]
  chimney: [smokestack, chimney stack]
  smoke: [chimney smoke, puff of smoke, plume of smoke]
  door: [front door]

questions:
  house_smoking:
    ask:
      - Is there smoke coming out of the chimney?
      - Is smoke rising from the chimney?
    say:
      yes: Yes, smoke is coming out of the chimney.
      no: No, there is no smoke coming out of the chimney.
  house_lower_window:
    ask:
      - Is there a window on the ground floor?
      - Does the house have a window downstairs?
    say:
      yes: Yes, there is a window beside the door.
      no: No, there is no window downstairs.
  house_upper_window:
    ask:
      - As you look at the house, is the upstairs window on the left or the right?
      - In the picture, is the upstairs window on the left or the right of the house?
    say: The upstairs window is on the {answer}.
  house_on_roof:
    ask:
      - What is on the roof?
      - What can you see on the roof of the house?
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
      - What colour is the thing sticking up from the roof?
    say: The thing on the roof is {answer}.
  house_color_under_smoke:
    ask:
      - What colour is the thing that the smoke is coming from?
      - What colour is the thing giving off smoke?
    say: It is {answer}.
