"""The pages of a tournament's site. They build on the macros and styles in `reports/`."""
