"""The datasets and runs behind docs/baselines.md."""

from typing import NamedTuple

# Each bundled name, with its -n and any other options of `polgen generate`.
DATASETS = {
    "iid": (3000,),
    "policemen12": (3000, "--balance"),
    "compositional": (3300,),
    "confounded": (3300,),
    "depth": (3300,),
}
QUESTIONED = "iid"

# The CNN also learns the class of these tasks, at each of these levels.
TASKS = ("clutter", "crossings", "nested", "inside")
LEVELS = (1, 3, 5)
TASK_DATASETS = {
    f"{task} --level {level}": (2000, "--size", 192, "--split", "train=0.75,val=0.1,test=0.15")
    for task in TASKS
    for level in LEVELS
}
TASK_LEARNER = "cnn --size 96 --epochs 10"

# A learner is what follows --model.
CLASSIFIERS = ("recursive", "recursive --graph parts", "cnn")
VARIANTS = ("mqa", "mqa-avg-question", "mqa-same-lstms", "mqa-no-tws", "blind-qa")
DEPARTURES = ("mqa --schedule paper", "mqa --stage 4 --grid 1 --components 0")


class Job(NamedTuple):
    dataset: str
    learner: str
    seed: int = 0

    @property
    def name(self):
        return "-".join([*self.learner.replace("--", "").split(), "seed", str(self.seed)])


def plan(seeds):
    """The most important first. One mqa run fills the feature cache while the classifiers train."""
    classifying = [Job(dataset, learner) for dataset in DATASETS for learner in CLASSIFIERS]
    answering = [Job(QUESTIONED, learner, seed) for seed in range(seeds) for learner in VARIANTS]
    departing = [Job(QUESTIONED, learner) for learner in DEPARTURES]
    headline = [Job(QUESTIONED, "mqa"), *classifying[: len(CLASSIFIERS)], Job(QUESTIONED, "blind-qa")]
    two_seeds = answering[: 2 * len(VARIANTS)]
    tasks = [Job(dataset, TASK_LEARNER) for dataset in TASK_DATASETS]
    return list(dict.fromkeys([*headline, *classifying, *tasks, *two_seeds, *departing, *answering]))
