"""The server behind `pr-cli host`: a lobby of tables that clients play at over WebSockets.

`hosting.py` starts it, and `routes.py` has its addresses. Each socket is a `Connection`, whose
requests `client_requests.py` checks and carries out on a `HostedTable`. `hosted_table.py` explains
the order in which a change is stored and sent, and is the place to start reading.

Everything runs on one event loop. Tables are written to disk in threads (`storage.py`), and bots
and the coach think in other processes (`workers.py`, `jobs.py`). `coaching/` has the coach's
warnings, reviews and practice. `webhook.py` makes the only requests that the host itself sends.
"""
