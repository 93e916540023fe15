"""The service `org.likewise.Fill`, behind the menu, the toolbar and the shortcut."""

from typing import Any

import unohelper
from com.sun.star.frame import InfobarType
from com.sun.star.task import XJob, XJobExecutor
from likewise_calc import fill_selection

NAME = "org.likewise.Fill"


class Fill(unohelper.Base, XJobExecutor, XJob):
    """Fills the column of the selection."""

    def __init__(self, context: Any) -> None:
        self._desktop = context.getByName("/singletons/com.sun.star.frame.theDesktop")

    def trigger(self, mode: str) -> None:
        """Fill with `values` or `formulas`, and report in a bar above the sheet."""
        document = self._desktop.CurrentComponent
        report = fill_selection(document, with_formulas=mode == "formulas")
        view = document.CurrentController
        if view.hasInfobar(NAME):
            view.removeInfobar(NAME)
        kind = InfobarType.WARNING if report.needs_attention else InfobarType.SUCCESS
        view.appendInfobar(NAME, "Fill by Example", report.text, kind, (), True)

    def execute(self, arguments: Any) -> str:
        """Fill the `Document` that a macro names, perhaps with `Formulas`, and give the report."""
        named = {it.Name: it.Value for it in arguments}
        return fill_selection(named["Document"], with_formulas=named.get("Formulas", False)).text


g_ImplementationHelper = unohelper.ImplementationHelper()
g_ImplementationHelper.addImplementation(Fill, NAME, (NAME,))
