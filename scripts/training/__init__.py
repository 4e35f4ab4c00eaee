"""The parts of `scripts/train.py`.

selfplay.py plays games, samples.py turns their decisions into samples, and buffer.py keeps those.
learner.py fits the model of model.py to batches of them, in the stages of schedule.py.
"""
