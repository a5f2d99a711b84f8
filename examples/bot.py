#!/usr/bin/env python3
"""A bot that steps away from the nearest enemy. Usage: bot.py [PROGRAM [MAP]]"""
import json, subprocess, sys

program, *level = sys.argv[1:] or ["astar-chase"]
sim = subprocess.Popen([program, "sim", *level, "--json", "--inputs", "-", "--ticks", "600"],
                       stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
for line in sim.stdout:
    state = json.loads(line)
    if state["tick"] == 0:
        floor = {(r, c) for r, row in enumerate(state["grid"]) for c, mark in enumerate(row) if mark != "#"}
    if state["status"] != "running" or state["tick"] == 600:
        break
    r, c = state["player"]
    moves = {"U": (r - 1, c), "D": (r + 1, c), "L": (r, c - 1), "R": (r, c + 1), ".": (r, c)}
    room = lambda key: min((abs(moves[key][0] - er) + abs(moves[key][1] - ec) for er, ec in state["enemies"]), default=0)
    print(max((key for key in moves if moves[key] in floor), key=room), file=sim.stdin, flush=True)
print(state["status"], "after", state["tick"], "ticks")
