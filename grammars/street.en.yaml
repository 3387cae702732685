# English for the street. The wording is model-written. The briefing is the policeman's.

questions:
  street_any_stop:
    briefing: signals
    ask:
      - Is there a policeman telling the traffic to stop now?
      - Are any of the policemen giving the stop signal?
    say:
      yes: Yes, at least one of them is signalling "stop".
      no: No, none of them is signalling "stop".
  street_stopping:
    briefing: signals
    ask:
      - How many policemen are telling the traffic to stop now?
      - How many of the policemen are giving the stop signal?
    say:
      1: Just 1 policeman is signalling "stop".
      other: There are {answer} policemen signalling "stop".
  street_letting_go:
    briefing: signals
    ask:
      - How many policemen are giving the go signal?
      - How many of the policemen are telling the traffic to go?
    say:
      1: Just 1 policeman is signalling "go".
      other: There are {answer} policemen signalling "go".
  street_majority:
    briefing: signals
    ask:
      - Which signal are more of the policemen giving, stop or go?
      - Are more of the policemen signalling stop or go?
    answers: {stop: stop, go: go}
    say: More of them are signalling "{answer}".
  street_coat_of_stop:
    briefing: signals
    ask:
      - One policeman is telling the traffic to stop now. What colour is his coat?
      - Find the policeman giving the stop signal. What colour is his coat?
    say: His coat is {answer}.
  street_hat_of_go:
    briefing: signals
    ask:
      - One policeman is telling the traffic to go. What colour is his hat?
      - Find the policeman giving the go signal. What colour is his hat?
    say: His hat is {answer}.
