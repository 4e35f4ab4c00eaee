"""Plays any legal move, each as likely as the next."""

from pr_cli import View


def choose(view: View) -> str:
    return view.rng.choice(view.legal)
