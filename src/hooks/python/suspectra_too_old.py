"""Names a Python or a runner that is too old for the hooks. Python 2 can run this file."""

import json
import os
import sys


def refuse(tool, version, oldest):
    message = "{0} {1} is too old: Suspectra needs {0} {2} or later.".format(tool, version, oldest)
    hint = "Run the tests with a newer {0}. With tox, choose the environment with -e.".format(tool)
    if "SUSPECTRA_PLAN" in os.environ:
        with open(os.environ["SUSPECTRA_PLAN"], "rb") as plan:
            folder = json.loads(plan.read().decode("utf-8"))["journal"]
        with open(os.path.join(folder, "{0}.jsonl".format(os.getpid())), "a") as journal:
            journal.write(json.dumps({"event": "unsupported", "message": message, "hint": hint}) + "\n")
    sys.exit(message)


class RefuseRunners(object):
    """A finder for `sys.meta_path`. A program that is no test runner may use an old Python."""

    def find_module(self, name, path=None):
        if name in ("_pytest", "unittest") and "SUSPECTRA_PARENT" not in os.environ:
            refuse("Python", "{0}.{1}".format(*sys.version_info), "3.8")
