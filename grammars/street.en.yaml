# English for the street. The wording is model-written.

questions:
  street_any_stop:
    ask:
      - Is there a policeman who is ordering the traffic to stop now?
      - Is any of the policemen signalling an immediate stop?
    say:
      yes: Yes, at least one of them is signalling an immediate stop.
      no: No, none of them is signalling an immediate stop.
  street_stopping:
    ask:
      - How many policemen are ordering the traffic to stop now?
      - How many of the policemen are signalling an immediate stop?
    say:
      0: The number of policemen signalling stop is 0.
      1: Just 1 policeman is signalling stop.
      other: "{answer} policemen are signalling stop."
  street_letting_go:
    ask:
      - How many policemen are signalling go?
      - How many of the policemen are telling the traffic to go?
    say:
      0: The number of policemen signalling go is 0.
      1: Just 1 policeman is signalling go.
      other: "{answer} policemen are signalling go."
  street_majority:
    ask:
      - Which order do more of the policemen give, stop or go?
      - Are more of the policemen signalling stop or go?
    answers: {stop: stop, go: go}
    say: More of them are signalling {answer}.
  street_coat_of_stop:
    ask:
      - What colour is the coat of the policeman who is ordering the traffic to stop now?
      - What colour of coat is worn by the policeman signalling an immediate stop?
    say: His coat is {answer}.
  street_hat_of_go:
    ask:
      - What colour is the hat of the policeman who is signalling go?
      - What colour of hat is worn by the policeman telling the traffic to go?
    say: His hat is {answer}.
