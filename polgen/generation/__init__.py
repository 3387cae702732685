"""From options to a dataset: the plan of samples, recipes, twins, and the workers that write them."""
