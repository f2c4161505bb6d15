"""How releases are fetched, tested and recorded in each language."""

from languages.c import C
from languages.javascript import JavaScript
from languages.python import Python
from languages.rust import Rust

LANGUAGES = [Python, JavaScript, Rust, C]
