# The groups of tasks. Each name is a suite, and "all" is every group in this order.
traffic: [clutter, crowd, junction, semaphore, difference]
perception: [crossings, circles, nested, wires, clock, counting, stacking]
relations: [nearest, same, inside, rotation, symmetry, odd_one]
induction: [raven, bongard, analogy, sequence, trains]
diagrams: [bars, maze, network, gears, circuit, molecule, flowchart]
