#!/usr/bin/env python3
"""Plays any Roguewright game in a terminal, through `roguewright host`.

    python3 play.py game.json [--seed N] [--save FILE]
    python3 play.py game.json --replay RECORDING

It needs `roguewright` on the PATH, or in the environment variable ROGUEWRIGHT.
"""

import argparse
import json
import os
import random
import subprocess
from pathlib import Path

CELL = 960
WAYS = {"w": [0, -1], "a": [-1, 0], "s": [0, 1], "d": [1, 0]}
BUTTONS = {"f": "fire", "e": "interact", "x": "switch", "r": "ability"}


class HostError(Exception):
    pass


class Host:
    def __init__(self, game):
        command = [os.environ.get("ROGUEWRIGHT", "roguewright"), "host", game]
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8")

    def call(self, method, **fields):
        print(json.dumps({"method": method, "protocol": 1, **fields}), file=self.process.stdin, flush=True)
        line = self.process.stdout.readline()
        if not line:
            raise SystemExit("The host has stopped.")
        response = json.loads(line)
        if "error" in response:
            raise HostError(response["error"]["message"])
        return response["result"]


def words(spans):
    return "".join(span["text"] for span in spans)


def priced(thing):
    costs = ", ".join(f"{cost['label']} {cost['name']}" for cost in thing.get("costs", []))
    return thing["name"] + (f" ({costs})" if costs else "") + ": " + words(thing["text"])


def tell(played):
    for event in played["events"]:
        if event["kind"] != "cue":
            print("  " * (1 + event["depth"]) + words(event["text"]))


def draw(view):
    scene, prompt = view["scene"], view["prompt"]
    print(f"\n== {view['encounter'] or (scene['name'] if scene else 'The map')} ==")
    for fighter in view["fighters"]:
        if fighter["fallen"]:
            continue
        having = [thing for thing in fighter["resources"] + fighter["badges"] if thing["amount"] != 0]
        having = "".join(f", {thing['amount'] or ''} {thing['name']}" for thing in having)
        intent = f"  -> {words(fighter['intent']['text'])}" if fighter["intent"] else ""
        print(f"{fighter['name']} {fighter['health']}/{fighter['max_health']}{having}{intent}")
        for card in fighter["cards"]["hand"] if fighter["cards"] else []:
            print("   " + priced(card["face"]))
    if scene:
        print(scene["story"])
        for offer in scene["offers"]:
            price = f" [{offer['price']['label']} {offer['price']['resource']}]" if offer["price"] else ""
            if not offer["is_gone"]:
                print("   " + priced(offer["goods"]) + price)
        for option in scene["options"]:
            print("   " + priced(option))
    if prompt:
        print(f"{prompt['asker']}: {words(prompt['question'])}")


def draw_room(arena):
    """The part of the room that is near the hero."""
    floor = {"wall": "#", "hole": " "}
    tiles = [floor.get(arena["legend"][tile]["passage"], ".") for tile in arena["tiles"]]
    grid = [tiles[y * arena["width"] :][: arena["width"]] for y in range(arena["height"])]
    for door in arena["doors"]:
        grid[door["at"]["y"]][door["at"]["x"]] = "." if door["state"] == "open" else "+"
    hero = arena["bodies"][0]
    marks = [(thing, "!") for thing in arena["pickups"]] + [(shot, "*") for shot in arena["shots"]]
    marks += [(body, body["appearance"]["name"][:1] or "?") for body in arena["bodies"]] + [(hero, "@")]
    for thing, mark in marks:
        x, y = thing["at"]["x"] // CELL, thing["at"]["y"] // CELL
        if 0 <= x < arena["width"] and 0 <= y < arena["height"]:
            grid[y][x] = mark
    left, top = max(0, hero["at"]["x"] // CELL - 19), max(0, hero["at"]["y"] // CELL - 10)
    print(f"\n== {arena['room']['name']}: {hero['health']}/{hero['max_health']} health ==")
    for row in grid[top : top + 21]:
        print(" ".join(row[left : left + 39]))


def pick(labels):
    for number, label in enumerate(labels, 1):
        print(f"{number:>3}. {label}")
    while True:
        typed = input("> ").strip()
        if typed.isdecimal() and 1 <= int(typed) <= len(labels):
            return int(typed) - 1
        print(f"Type a number from 1 to {len(labels)}.")


def take_turn(host):
    inputs = host.call("inputs")
    if inputs[0]["input"].startswith("tick"):
        draw_room(host.call("arena"))
        # Each letter is held for a fifth of a second.
        for key in input("w a s d walk, f fires, e talks, x switches, r uses, . waits > ") or ".":
            held = {BUTTONS[key]: True} if key in BUTTONS else {"walk": WAYS.get(key, [0, 0])}
            tell(host.call("tick", times=12, **held))
            if not any(each["input"].startswith("tick") for each in host.call("inputs")):
                break
    else:
        draw(host.call("view"))
        tell(host.call("apply", input=inputs[pick([each["label"] for each in inputs])]["input"]))


def play(host, seed, save):
    if save and save.exists():
        host.call("load", save=save.read_text("utf-8"))
    else:
        lobby = host.call("lobby")
        print(lobby["title"])
        heroes = lobby["heroes"]
        hero = heroes[pick([each["face"]["name"] for each in heroes]) if len(heroes) > 1 else 0]
        tell(host.call("start", seed=str(seed), party=[hero["id"]]))
    try:
        while host.call("inputs"):
            take_turn(host)
        print(f"The run is over: {host.call('view')['outcome']['kind']}.")
        if save:
            save.unlink(missing_ok=True)
    except (EOFError, KeyboardInterrupt):
        if save:
            save.write_text(host.call("save"), "utf-8")
            print(f"\nSaved to {save}.")


def replay(host, recording):
    """Sends each input of a recording, and prints the hash that they lead to."""
    content = json.loads(recording.read_text("utf-8"))["content"]
    host.call("start", **content["setup"])
    for step in content["steps"]:
        for _ in range(step.get("times", 1)):
            host.call("apply", input=step["input"])
    print(host.call("hash"))


def main():
    parser = argparse.ArgumentParser(description="Plays a Roguewright game in a terminal.")
    parser.add_argument("game")
    parser.add_argument("--seed", type=int, default=random.getrandbits(64))
    parser.add_argument("--save", type=Path, help="go on from this file, and save to it on Ctrl+C")
    parser.add_argument("--replay", type=Path, help="a recording from `roguewright simulate --record`")
    arguments = parser.parse_args()
    host = Host(arguments.game)
    try:
        replay(host, arguments.replay) if arguments.replay else play(host, arguments.seed, arguments.save)
    except HostError as error:
        raise SystemExit(f"error: {error}")


if __name__ == "__main__":
    main()
