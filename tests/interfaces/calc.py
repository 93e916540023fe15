"""The features through the extension, in headless Calc. See tests/src/benchmark/interfaces."""

import os
import sys
import time
from pathlib import Path

from headless import Calc, started

folder, passes = Path(sys.argv[1]), int(sys.argv[2])
tickets, owners, wanted, mistyped = (
    (folder / name).read_text(encoding="utf-8").splitlines()
    for name in ("tickets", "owners", "wanted", "mistyped")
)
last = len(wanted) + 1

# The examples, whether to write formulas, and words that the report must have.
FEATURES = {
    "Fill": (wanted[:3], False, f"Filled {len(wanted) - 3} "),
    "Doubts": (wanted[:1], False, "Filled"),
    "Slip": (mistyped, False, "looks mistyped"),
    "Formula": (wanted[:3], True, f"Filled {len(wanted) - 3} "),
}

with started() as office:
    calc, undoing = Calc(office), []
    calc["A1:C1"].DataArray = [("Ticket", "Owner", "Label")]
    calc["A1:C1"].CharWeight = 150
    calc[f"A2:B{last}"].DataArray = list(zip(tickets, owners, strict=True))
    for feature, (examples, formulas, words) in FEATURES.items():
        calc["C2:C6"].DataArray = [(it,) for it in [*examples, *[""] * 5][:5]]
        filling = []
        for _ in range(passes):
            start = time.perf_counter()
            report = calc.fill("C7", formulas)
            filled = time.perf_counter()
            calc.dispatch(".uno:Undo")
            undoing += [time.perf_counter() - filled] if feature == "Fill" else []
            filling.append(filled - start)
            if words not in report or calc[f"C{last}"].String:
                sys.exit(f"{feature}: {report}")
        print(feature, 1000 * min(filling), "", sep="\t")
    print("Undo a fill", 1000 * min(undoing), "", sep="\t")

# Python sometimes crashes as it shuts down with the bridge's threads still running.
sys.stdout.flush()
os._exit(0)
