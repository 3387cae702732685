# What may be asked about the ship. The words are in ship.LANG.yaml.

things:
  hull: [color, width, height]
  mast: {ask: [count, position, height], only_with: ship}
  sail: {ask: [existence, count, color, position, width, height], only_with: ship}
  flag: {ask: [existence, count, color, position, width, height], only_with: ship}
  porthole: {ask: [existence, count], only_with: ship}

programs:
  afloat: scene().filter_symbol(ship).exist()
  sail_on_it: subject.attached().filter_symbol(sail)
  flag_on_it: subject.attached().filter_symbol(flag)
  with_sail: sail_on_it.exist()
  with_flag: flag_on_it.exist()

questions:
  ship_sails_spread:
    family: action
    only_if: scene().filter_symbol(sail).count().is_number(1).negate()
    program: scene().filter_symbol(ship).unique().is_mirrored()
  ship_bare_mast:
    family: existence
    only_if: afloat
    program: scene().filter_symbol(rig).filter_attribute(has_sail, false).exist()
  ship_more_flags:
    family: count
    only_if: afloat
    program: scene().filter_symbol(flag).count().greater_than(scene().filter_symbol(porthole).count())
  ship_on_mast:
    family: attachment
    about: mast
    program: which(with_sail, with_flag, both(with_sail.negate(), with_flag.negate()), sail, flag, nothing)
  ship_flag_on_mast:
    family: attachment
    about: mast
    program: with_flag
  ship_sail_color:
    family: two-step
    about: mast
    only_if: scene().filter_symbol(sail).count().is_number(1).negate()
    program: sail_on_it.unique().query_color()
  ship_flag_color:
    family: two-step
    about: mast
    only_if: scene().filter_symbol(flag).count().is_number(1).negate()
    program: flag_on_it.unique().query_color()
  ship_flag_over_sail:
    family: two-step
    about: sail
    only_if: scene().filter_symbol(flag).count().is_number(1).negate()
    program: subject.attached().unique().attached().filter_symbol(flag).unique().query_color()
