"""Turns a trace into the journal's terms: statements and their branches, by the name of the file."""

from __future__ import annotations

import inspect
import os
import sys
from typing import Any, Iterable

from suspectra_journal import Journal
from suspectra_scope import Scope
from suspectra_source import Source
from suspectra_tracer import ARCS, LINES, STAGES, Trace


def is_in_package(path: str) -> bool:
    folder, name = os.path.split(path)
    return name != "__main__.py" and os.path.exists(os.path.join(folder, "__init__.py"))


class Translator:
    def __init__(self, scope: Scope, journal: Journal) -> None:
        self.scope = scope
        self.journal = journal
        self.names: dict[str, str] = {}

    def imported(self, paths: set[str]) -> set[str]:
        """Those of the files that are modules of this process. Plain `getattr` would wake a lazy module."""
        stems = {os.path.splitext(os.path.basename(path))[0] for path in paths}
        stems |= {os.path.basename(os.path.dirname(path)) for path in paths}
        modules = (module for name, module in list(sys.modules.items()) if name.rpartition(".")[2] in stems)
        files = (inspect.getattr_static(module, "__file__", None) for module in modules)
        return paths & {
            self.scope.original(os.path.realpath(file)) for file in files if isinstance(file, str)
        }

    def leave_out_import(self, trace: Trace, paths: Iterable[str]) -> None:
        for path in paths:
            source = self.scope.file(path).source()
            trace[LINES, path] = source.statements(trace[LINES, path]) & source.beyond_import()

    def name(self, path: str, source: Source) -> str:
        """Describes the file in the journal, the first time."""
        if path not in self.names:
            self.names[path] = self.scope.name(path)
            lines = sorted(set(source.statement_at.values()))
            text = {"source": source.decoded()} if self.journal.is_for_page else {}
            self.journal.write("file", path=self.names[path], lines=lines, functions=source.functions, **text)
        return self.names[path]

    def fields(self, trace: Trace, cut: int = 0) -> dict[str, dict[str, list[Any]]]:
        """`cut` is the stage that followed a failing test's last passing assertion."""
        fields: dict[str, dict[str, list[Any]]] = {"covered": {}, "branches": {}}
        for (kind, path), lines in trace.items():
            if kind != LINES:
                continue
            file = self.scope.file(path)
            source = file.source()
            statements = source.statements(lines)
            if not statements:
                continue
            name = self.name(path, source)
            fields["covered"][name] = list(statements)
            if file.is_test:
                continue
            fields["branches"][name] = list(source.branches(statements, trace.get((ARCS, path), ())))
            if cut:
                before = source.statements(
                    line for line, stage in trace.get((STAGES, path), ()) if stage < cut
                )
                fields.setdefault("checked", {})[name] = list(before & statements)
        return fields
