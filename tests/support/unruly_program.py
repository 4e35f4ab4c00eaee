"""A `cmd:` bot that misbehaves on request, at its third decision: `unruly_program.py dies`."""

import json
import os
import sys
import time


def write(data):
    sys.stdout.buffer.write(data)
    sys.stdout.buffer.flush()


def behaves(move):
    write(move + b"\n")


def is_untidy(move):
    write(b"\r\n\xef\xbb\xbf  " + move.upper().replace(b" ", b" _") + b" \r\n\r\n")


def notes(move):
    behaves(json.dumps({"move": move.decode(), "note": "caf\u00e9", "mood": 1}).encode())


def preview_of(*moves):
    behaves(json.dumps({"preview": moves}).encode())
    return json.loads(sys.stdin.readline())


def previews(move):
    [refused] = preview_of("build mall")["refused"]
    answer = preview_of(move.decode())
    [legal] = answer["previews"]
    behaves(json.dumps({"move": legal, "note": f"{answer['type']}, refused: {refused}"}).encode())


def previews_forever(move):
    while True:
        preview_of(move.decode())


def floods_stderr(move):
    sys.stderr.buffer.write(b"chatter \xff\n" * 100_000)
    sys.stderr.buffer.flush()
    behaves(move)


def cheats(move):
    behaves(b"build city-hall")


def raises(move):
    raise RuntimeError("out of ideas")


def dies_mid_line(move):
    write(move)
    sys.exit(0)


def dies_before_its_child(move):
    if os.fork() == 0:
        time.sleep(600)
    os._exit(4)


def closes_its_output(move):
    os.close(1)
    time.sleep(600)


def writes_latin_1(move):
    behaves(b"caf\xe9")


def writes_bad_json(move):
    behaves(b'{"move": ')


def writes_deep_json(move):
    behaves(b"[" * 50_000)


def never_ends_its_line(move):
    while True:
        write(b"x" * 1000)


def forgets_the_newline(move):
    write(move)


def writes_blank_lines(move):
    while True:
        write(b"\n" * 1000)


def answers_twice(move):
    write(move + b"\n" + move + b"\n")


def sleeps(move):
    time.sleep(600)


def main(how):
    if how == "never_reads":
        time.sleep(600)
    decisions = 0
    for line in sys.stdin:
        message = json.loads(line)
        if message["type"] == "decide":
            decisions += 1
            act = globals().get(how, behaves) if decisions == 3 else behaves
            act(message["legal"][0].encode())
            if how == "reads_late" and message["view"]["ending"]:
                time.sleep(0.05)  # so that the result and the next start may arrive together
        elif message["type"] == "start" and how == "leaves_at_a_second_start" and decisions:
            time.sleep(0.3)
            return
        elif message["type"] == "error":
            print("was told:", message["message"], file=sys.stderr)
        elif message["type"] == "result" and how in ("answers_late", "reads_late"):
            time.sleep(0.2)
            behaves(b"role captain")
        elif message["type"] == "result" and how == "plays_one_game":
            return


if __name__ == "__main__":
    main(sys.argv[1])
