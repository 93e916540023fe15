"""Installs the `.oxt` that `LIKEWISE_EXTENSION` names in a new profile, and starts Calc."""

import os
import pwd
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import uno
from com.sun.star.beans import NamedValue
from com.sun.star.connection import NoConnectException


@contextmanager
def started():
    packed = Path(os.environ["LIKEWISE_EXTENSION"]).read_bytes()
    # LibreOffice installs no extension for root alone.
    if os.geteuid() == 0:
        user = pwd.getpwnam("nobody")
        os.setgroups([])
        os.setgid(user.pw_gid)
        os.setuid(user.pw_uid)
        os.chdir("/")
        os.environ["PATH"] = os.defpath
    with tempfile.TemporaryDirectory() as folder:
        profile = f"-env:UserInstallation={Path(folder).as_uri()}"
        os.environ["HOME"] = folder
        (extension := Path(folder, "likewise.oxt")).write_bytes(packed)
        subprocess.run(["unopkg", "add", profile, extension], check=True)
        address = f"pipe,name={Path(folder).name};urp;"
        command = ["soffice", profile, "--headless", "--norestore", f"--accept={address}"]
        with subprocess.Popen(command, start_new_session=True) as process:
            try:
                yield connect(address)
            finally:
                os.killpg(process.pid, 9)


def connect(address):
    resolver = create(uno.getComponentContext(), "com.sun.star.bridge.UnoUrlResolver")
    for _ in range(1200):
        try:
            return resolver.resolve(f"uno:{address}StarOffice.ComponentContext")
        except NoConnectException:
            time.sleep(0.1)
    raise TimeoutError("LibreOffice did not start")


def create(context, service):
    return context.ServiceManager.createInstanceWithContext(service, context)


class Calc:
    def __init__(self, office):
        self.office = office
        desktop = self.create("com.sun.star.frame.Desktop")
        self.document = desktop.loadComponentFromURL("private:factory/scalc", "_blank", 0, ())
        self.sheet = self.document.Sheets[0]

    def create(self, service):
        return create(self.office, service)

    def __getitem__(self, name):
        return self.sheet.getCellRangeByName(name)

    def enter(self, *rows):
        """Enter cells from A1 on, as a user would type them."""
        for y, row in enumerate(rows):
            for x, text in enumerate(row):
                if text:
                    self.sheet.getCellByPosition(x, y).FormulaLocal = text

    def shown(self, name):
        cells = self[name]
        return [cells.getCellByPosition(0, row).String for row in range(cells.Rows.Count)]

    def select(self, name):
        self.document.CurrentController.select(self[name])

    def dispatch(self, command):
        frame = self.document.CurrentController.Frame
        frame.activate()
        self.create("com.sun.star.frame.DispatchHelper").executeDispatch(frame, command, "", 0, ())

    def fill(self, name, formulas=False):
        self.select(name)
        arguments = NamedValue("Document", self.document), NamedValue("Formulas", formulas)
        return self.create("org.likewise.Fill").execute(arguments)
