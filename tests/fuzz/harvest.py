#!/usr/bin/env python3
"""Make seeds of the saved programs, and print their words: `harvest.py TARGET CORPUS`."""

import re
import sys
from pathlib import Path

import tomllib

target, corpus = sys.argv[1], Path(sys.argv[2])
words = {"\\x0a---\\x0a"}
for path in sorted(Path(__file__).parent.parent.glob("saved/*/*.toml")):
    for table in tomllib.loads(path.read_text())["tables"]:
        language = re.findall(r"\(language (\w+)", table["head"])[0]
        cells = "\n---\n" + "\n".join(cell for cell in table["rows"][0] if isinstance(cell, str))
        for program, *_ in table["programs"]:
            formula = re.fullmatch(r'\(formula "(.*)"\)', program)
            seed = {
                "terms": f"{language}\n{program}{cells}",
                "saved": f"{table['head']}(program {program}){cells}",
                "formulas": formula and formula[1].replace('""', '"') + cells,
            }.get(target)
            if seed:
                (corpus / f"{path.stem}-{hash(seed):x}").write_text(seed)
            if formula or target != "formulas":
                words.update(re.findall(r"[A-Za-z][-+.\w]*", program, re.ASCII))
print("\n".join(f'"{word}"' for word in sorted(words)))
