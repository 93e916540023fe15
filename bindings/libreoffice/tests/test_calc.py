import re
import time
from pathlib import Path

import pytest
import uno
from com.sun.star.accessibility.AccessibleStateType import ENABLED
from com.sun.star.awt import Key, KeyEvent, KeyModifier
from com.sun.star.beans import NamedValue
from com.sun.star.util import Date

NAMES = [["Ada Lovelace", "Lovelace"], ["Alan Turing", "Turing"], ["Grace Hopper"], ["Kurt Gödel"]]
SURNAMES = ["Lovelace", "Turing", "Hopper", "Gödel"]
PLACES = [
    ["Leuven, Belgium, 2009", "Belgium"],
    ["Corvallis, OR, USA, 2007"],
    ["Austin, TX, USA, 2011"],
]
NO_COLOUR = -1
MANUAL = (Path(__file__).parents[3] / "docs/libreoffice.md").read_text(encoding="utf-8")
both_ways = pytest.mark.parametrize("formulas", [False, True])


def bar(calc, name):
    return calc.document.CurrentController.Frame.LayoutManager.getElement(
        f"private:resource/{name}"
    )


def use_menu(calc):
    def ids(menu):
        return [menu.getItemId(position) for position in range(menu.ItemCount)]

    menus = bar(calc, "menubar/menubar").XMenuBar
    [data] = [
        menus.getPopupMenu(it) for it in ids(menus) if menus.getCommand(it) == ".uno:DataMenu"
    ]
    commands = {data.getItemText(it).replace("~", ""): data.getCommand(it) for it in ids(data)}
    assert commands["Fill by Example with a Formula"].endswith("?formulas")
    calc.dispatch(commands["Fill by Example"])


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def use_toolbar(calc):
    tools = bar(calc, "toolbar/standardbar").RealInterface.AccessibleContext
    children = map(tools.getAccessibleChild, range(tools.AccessibleChildCount))
    buttons = {it.AccessibleName: it for it in children}
    # A new toolbar's buttons do nothing until a timer connects them, which also greys out Redo.
    wait_until(lambda: not buttons["Redo"].AccessibleStateSet.contains(ENABLED))
    buttons["Fill by Example"].doAccessibleAction(0)
    wait_until(lambda: calc.document.CurrentController.hasInfobar("org.likewise.Fill"))


def use_shortcut(calc):
    name = "/singletons/com.sun.star.ui.theModuleUIConfigurationManagerSupplier"
    module = "com.sun.star.sheet.SpreadsheetDocument"
    shortcuts = calc.office.getByName(name).getUIConfigurationManager(module).getShortCutManager()
    key = KeyEvent(KeyCode=Key.E, Modifiers=KeyModifier.MOD1 | KeyModifier.SHIFT)
    calc.dispatch(shortcuts.getCommandByKeyEvent(key))


@pytest.mark.parametrize("use", [use_menu, use_toolbar, use_shortcut])
def test_the_command_fills_and_reports(calc, use):
    calc.enter(*NAMES)
    calc.select("B3")
    use(calc)
    assert calc.document.CurrentController.hasInfobar("org.likewise.Fill")
    assert calc.shown("B1:B4") == SURNAMES


@both_ways
@pytest.mark.parametrize("recording", [False, True])
def test_a_block_keeps_its_comments_and_formats(calc, formulas, recording):
    calc.enter(["a 1x", "1x"], ["b y", "y"], *([f"c 00{row}"] for row in range(3, 21)))
    calc.sheet.Annotations.insertNew(calc["B8"].CellAddress, "mine")
    calc["B14"].CharWeight = 150
    calc.document.RecordChanges = recording
    calc.fill("B3", formulas)
    assert calc["B8"].Annotation.String == "mine"
    filled = [f"00{row}" for row in range(3, 21)]
    for command, shown in [(".uno:Undo", filled), (".uno:Redo", [""] * 18), (".uno:Undo", filled)]:
        assert calc.shown("B3:B20") == shown
        assert [calc[it].CharWeight for it in ("B13", "B14", "B15")] == [100, 150, 100]
        calc.dispatch(command)
    assert {calc[f"B{row}"].NumberFormat for row in range(3, 21)} == {0}


def test_a_row_of_totals_is_not_filled(calc):
    calc.enter(["3", *NAMES[0]], ["4", *NAMES[1]], ["5", "Li Wu"], ["=SUM(A1:A3)", "All staff"])
    calc.fill("C3")
    assert calc.shown("C3:C4") == ["Wu", ""]


@both_ways
def test_unsure_cells_are_marked_and_one_undo_takes_all_back(calc, formulas):
    calc.enter(*PLACES, *PLACES[1:] * 4)
    history = calc.document.UndoManager
    steps = len(history.AllUndoActionTitles)
    report = calc.fill("B2", formulas)
    assert "10 marked as unsure" in report
    assert calc["B1"].CellBackColor == NO_COLOUR != calc["B2"].CellBackColor
    assert "could be" in calc["B2"].Annotation.String
    assert len(history.AllUndoActionTitles) == steps + 1
    filled = calc.shown("B1:B11")
    calc.dispatch(".uno:Undo")
    assert calc.shown("B1:B11") == ["Belgium"] + [""] * 10
    assert calc["B2"].CellBackColor == NO_COLOUR
    assert calc.sheet.Annotations.Count == 0
    calc.dispatch(".uno:Redo")
    assert calc.shown("B1:B11") == filled
    assert len(history.AllUndoActionTitles) == steps + 1
    calc.dispatch(".uno:Undo")
    assert calc.shown("B2:B11") == [""] * 10


@pytest.mark.parametrize("selection", ["B4", "B1:B1048576"])
@pytest.mark.parametrize("above", [[["Name", "Surname"]], [["Staff list"], ["Name", "Surname"]]])
@pytest.mark.parametrize("examples", [1, 2])
def test_a_header_and_a_title_are_no_examples(calc, above, selection, examples):
    calc.enter(*above, *NAMES[:examples], *([row[0]] for row in NAMES[examples:]))
    calc.fill(selection)
    assert calc.shown(f"B1:B{len(above) + 4}") == [""] * (len(above) - 1) + ["Surname", *SURNAMES]


def test_a_first_row_that_is_a_case_of_its_own_is_an_example(calc):
    calc.enter(
        ["Cher", "none"], *NAMES[:2], ["Li Wu", "Wu"], ["Plato", "none"], ["Sting"], *NAMES[2:]
    )
    assert "B1:B8" in calc.fill("B6")
    assert calc.shown("B6:B8") == ["none", "Hopper", "Gödel"]


def test_a_bold_header_alone_is_no_example(calc):
    calc.enter(["Name", "Surname"], ["Ada Lovelace"], ["Alan Turing"])
    calc["A1:B1"].CharWeight = 150
    assert "type an example" in calc.fill("B2")
    assert calc.shown("B2:B3") == ["", ""]


def test_nothing_is_overwritten(calc):
    calc.enter(
        *NAMES, ["Li Wu", '=""'], ["Emmy Noether"], ["Not Shown"], ["Count", "=COUNTA(B1:B7)"]
    )
    calc.sheet.Rows[6].IsVisible = False
    calc.fill("B3")
    assert calc.shown("B1:B7") == [*SURNAMES, "", "Noether", ""]
    assert (calc["B5"].Formula, calc["B8"].Formula) == ('=""', "=COUNTA(B1:B7)")


def test_a_selection_limits_the_rows_and_crosses_empty_ones(calc):
    calc.enter(*NAMES[:2], [], *NAMES[2:])
    calc.fill("B1:B4")
    assert calc.shown("B1:B5") == ["Lovelace", "Turing", "", "Hopper", ""]


def test_a_slip_is_reported_and_left(calc):
    calc.enter(*NAMES[:2], ["Grace Hopper", "Hoper"], ["Li Wu", "Wu"], ["Kurt Gödel"])
    assert "B3 looks mistyped; the others suggest “Hopper”" in calc.fill("B5")
    assert calc.shown("B3:B5") == ["Hoper", "Wu", "Gödel"]


@pytest.mark.parametrize("times", [1, 3])
def test_text_stays_text(calc, times):
    calc.enter(["a x", "x"], ["b y", "y"], *[["c =1+1"], ["d 007"], ["e 'q"]] * times)
    calc.fill("B3")
    assert calc["B3:B5"].DataArray == (("=1+1",), ("007",), ("'q",))


@pytest.mark.parametrize("null_date", [Date(30, 12, 1899), Date(1, 1, 1904)])
def test_dates_are_read_and_written_as_dates(calc, null_date):
    calc.document.NullDate = null_date
    calc.enter(["5 March 2021.", "2021-03-05"], ["17 May 2020.", "2020-05-17"], ["9 June 1999."])
    calc.fill("B3")
    assert calc["B3"].String == "1999-06-09"
    assert calc["B3"].Value == calc["B1"].Value - 7940
    calc["C1"].String, calc["C2"].String = "Friday", "Sunday"
    calc["A1:A3"].clearContents(uno.getConstantByName("com.sun.star.sheet.CellFlags.STRING"))
    calc.fill("C3")
    assert calc["C3"].String == "Wednesday"


@both_ways
def test_numbers_keep_the_examples_format(calc, formulas):
    calc.enter(
        ["Units", "Price", "Sum"], ["3", "2.5", "$7.50"], ["4", "1.25", "$5.00"], ["7", "300"]
    )
    calc.fill("C4", formulas)
    assert (calc["C4"].String, calc["C4"].Value) == ("$2,100.00", 2100)


@both_ways
def test_a_series_fills_the_selected_rows(calc, formulas):
    calc.enter([], ["INV-0041"], ["INV-0042"])
    calc.fill("A2:A5", formulas)
    assert calc.shown("A4:A6") == ["INV-0043", "INV-0044", ""]


def test_a_formula_follows_its_inputs(calc):
    calc.enter(
        ["King, A.", "Ada", "King"], ["Wu, L.", "Li", "Wu"], ["", "Al", "Roy"], ["", "Bo", "Ek"]
    )
    calc.fill("A3", formulas=True)
    calc["C4"].String = "Berg"
    assert calc.shown("A3:A4") == ["Roy, A.", "Berg, B."]


def test_a_formula_that_calc_computes_otherwise_is_taken_back(calc):
    calc.enter(["INV-0041"], ["INV-0042"])
    calc.sheet.Rows[3].IsVisible = False
    steps = calc.document.UndoManager.AllUndoActionTitles
    assert "another value in A5" in calc.fill("A1:A5", formulas=True)
    assert calc.shown("A3:A5") == ["", "", ""]
    assert calc.document.UndoManager.AllUndoActionTitles == steps


def test_the_macro_in_the_manual_runs(calc):
    calc.enter(*NAMES)
    calc.select("B3")
    [macro] = re.findall(r"```python\n(.*?)```", MANUAL, re.DOTALL)
    names = {"context": calc.office, "document": calc.document, "NamedValue": NamedValue}
    exec(macro, names)
    assert names["report"].startswith("Filled 2")
    assert calc.shown("B1:B4") == SURNAMES


def test_refusals_name_their_cause(calc):
    calc.enter(*NAMES)
    assert "select one cell" in calc.fill("A1:B4")
    assert "type an example" in calc.fill("C1")
    assert "no empty cell" in calc.fill("A1")
    calc.sheet.protect("")
    assert "protected" in calc.fill("B3")
    assert calc.shown("B3:B4") == ["", ""]
