# What may be asked about the street, beside all that policeman.questions.yaml asks of each policeman.

things:
  road: []

programs:
  policemen: scene().filter_symbol(policeman)
  stopping: policemen.filter_attribute(state, stop)
  letting_go: policemen.filter_attribute(state, go)
  stops: stopping.count()
  goes: letting_go.count()

questions:
  street_any_stop:
    family: existence
    program: stopping.exist()
  street_stopping:
    family: count
    program: stops
  street_letting_go:
    family: count
    program: goes
  street_majority:
    family: action
    program: which(stops.greater_than(goes), goes.greater_than(stops), stop, go)
  street_coat_of_stop:
    family: two-step
    program: stopping.unique().parts().filter_symbol(mbody).unique().query_color()
  street_hat_of_go:
    family: two-step
    program: letting_go.unique().parts().filter_symbol(hat).unique().query_color()
