"""Resolves overloads from the output of --gen-json, as docs/json.md says."""

import json
from typing import Any

Object = dict[str, Any]


class Catalog:
    def __init__(self, path: str) -> None:
        with open(path, encoding="utf-8") as file:
            root = json.load(file)
        if root["format_version"] != 1:
            raise ValueError("unknown format version")
        self.targets: Object = {each["name"]: each for each in root["targets"]}
        self.intrinsics: Object = {each["name"]: each for each in root["intrinsics"]}
        self.processors: Object = {
            name.lower(): each
            for each in root["processors"]
            for name in [each["name"], *each["aliases"]]
        }

    def variant(self, cpu: str, version: int | None, modes: set[str]) -> int | None:
        """None if the processor does not take that version."""
        processor = self.processors[cpu.lower()]
        if version is None:
            version = processor["settings"][0]["version"]
        elif version not in self.targets[processor["target"]]["versions"]:
            return None
        if version > processor.get("last_version", version):
            return None
        for setting in reversed(processor["settings"]):
            if setting["version"] <= version and modes.issuperset(setting["modes"]):
                return int(setting["variant"])
        return None

    def resolve(
        self, name: str, types: list[str], variant: int, used: bool
    ) -> tuple[str, str] | None:
        """The mangled name and the instruction, or None for a refusal."""
        intrinsic = self.intrinsics[name]
        result = "used" if used and intrinsic["result"] != "void" else "unused"
        for overload in intrinsic["overloads"]:
            if overload["types"] != types:
                continue
            for support in overload["support"]:
                if variant in support["variants"] and result in support["results"]:
                    return overload["mangled_name"], support["instruction"]
        return None
