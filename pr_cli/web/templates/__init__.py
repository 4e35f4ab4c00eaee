"""The Jinja templates, style sheets and scripts of the pages, in a folder for each job.

The scripts are ES modules that run as they are written, with no build step. Their types are in
JSDoc comments and `.d.ts` files, which only `tsc` reads. Each folder is a Python package so that
its files go into the wheel.
"""
