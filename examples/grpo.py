"""Trains a vision-language model on polgen's problems with TRL's GRPO, and raises the level as the reward climbs.

    pip install ".[datasets,learn]" trl torchvision
    python examples/grpo.py gears circuit --model Qwen/Qwen2.5-VL-3B-Instruct --out trained

For several GPUs, start it with `accelerate launch`. The defaults are a starting point, and have not been tuned.
"""

import argparse
from statistics import fmean

import torch
from transformers import AutoModelForImageTextToText, AutoProcessor, TrainerCallback
from trl import GRPOConfig, GRPOTrainer

import polgen


class StopWhenPassed(TrainerCallback):
    """Ends a level once the mean reward of the last `window` steps reaches `goal`."""

    def __init__(self, goal: float, window: int) -> None:
        self.goal, self.window = goal, window
        self.rewards: list[float] = []

    def on_log(self, args, state, control, logs, **others) -> None:
        if "reward" in logs:
            self.rewards.append(logs["reward"])
            if len(self.rewards) >= self.window and self.recent_reward() >= self.goal:
                control.should_training_stop = True

    def recent_reward(self) -> float:
        return fmean(self.rewards[-self.window :])


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__.splitlines()[0], formatter_class=argparse.ArgumentDefaultsHelpFormatter
    )
    parser.add_argument("tasks", nargs="+", help="tasks, suites or grammars' paths")
    parser.add_argument("--model", required=True, help="a name on Hugging Face, or a folder")
    parser.add_argument("--out", required=True, help="the folder for the trained model")
    parser.add_argument(
        "--style", default="reason", choices=["short", "choice", "reason"], help="of the prompt"
    )
    parser.add_argument("--steps", type=int, default=1000, help="at most, over all the levels")
    parser.add_argument("--goal", type=float, default=0.7, help="the mean reward that passes a level")
    parser.add_argument("--window", type=int, default=20, help="the steps to take that mean over")
    parser.add_argument("--generations", type=int, default=8, help="replies to each problem")
    parser.add_argument("--problems", type=int, default=4, help="in a step, on each device")
    parser.add_argument("--max-tokens", type=int, default=512, help="the longest reply")
    parser.add_argument("--learning-rate", type=float, default=1e-6, help="it stays constant")
    return parser.parse_args()


def main() -> None:
    options = parse_arguments()
    levels = {
        level: polgen.problems(options.tasks, level=level, style=options.style, split="train")
        for level in range(1, 6)
    }
    # Steps this small would be rounded away in 16-bit weights.
    model = AutoModelForImageTextToText.from_pretrained(options.model, dtype=torch.float32)
    processor = AutoProcessor.from_pretrained(options.model, padding_side="left")
    steps_left = options.steps
    for level, problems in levels.items():
        config = GRPOConfig(
            options.out,
            max_steps=steps_left,
            num_generations=options.generations,
            per_device_train_batch_size=options.generations,
            gradient_accumulation_steps=options.problems,
            max_completion_length=options.max_tokens,
            learning_rate=options.learning_rate,
            lr_scheduler_type="constant",
            shuffle_dataset=False,  # endless problems are in no order already
            bf16=torch.cuda.is_available(),
            logging_steps=1,
            save_strategy="no",
        )
        stop = StopWhenPassed(options.goal, options.window)
        trainer = GRPOTrainer(
            model,
            reward_funcs=polgen.reward,
            train_dataset=problems.to_dataset(),
            processing_class=processor,
            args=config,
            callbacks=[stop],
        )
        steps = trainer.train().global_step
        trainer.save_model()
        trainer.accelerator.print(
            f"level {level}: {steps} steps, ending at reward {stop.recent_reward():.2f}"
        )
        steps_left -= steps
        if not steps_left:
            break


if __name__ == "__main__":
    main()
