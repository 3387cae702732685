# What may be asked about the house. The words are in house.LANG.yaml.
# A grammar that includes this one may also draw ships, whose portholes someone might call windows.

things:
  wall: [color]
  roof: [color, position, width, height]
  chimney: {ask: [existence, color, position, width, height], only_with: house}
  smoke: {ask: [existence, position], only_with: house}
  door: {ask: [existence, color, position, width, height], only_with: house}
  window: {ask: [existence, count, position], only_with: house}

programs:
  the_house: scene().filter_symbol(house).unique()
  on_roof: scene().filter_symbol(roof).unique().attached().filter_symbol(chimney)
  smoking: scene().filter_symbol(chimney).unique().attached().filter_symbol(smoke).exist()
  left_window: the_house.query_attribute(upper_left).is_value(true)
  right_window: the_house.query_attribute(upper_right).is_value(true)

questions:
  house_smoking:
    family: action
    program: smoking
  house_lower_window:
    family: existence
    program: the_house.query_attribute(lower_left).is_value(true)
  house_upper_window:
    family: position
    only_if: the_house.is_mirrored().negate()
    program: which(left_window, right_window, left, right)
  house_on_roof:
    family: attachment
    program: on_roof.exist()
  house_from_chimney:
    family: attachment
    program: smoking
  house_color_on_roof:
    family: two-step
    program: on_roof.unique().query_color()
  house_color_under_smoke:
    family: two-step
    program: scene().filter_symbol(smoke).unique().attached().unique().query_color()
