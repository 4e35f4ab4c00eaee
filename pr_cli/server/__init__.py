"""Hosting tables: the lobby, the sockets, the files and the workers."""
