"""The page that steps through one logged game. Its script begins in `steps.js`."""
