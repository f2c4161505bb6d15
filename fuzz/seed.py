"""Writes seeds for the fuzz targets into fuzz/corpus: small sets of real files that join."""
import gzip
import io
import json
import tarfile
import zipfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
FIXTURES = HERE.parent / "tests/fixtures"
RUN = b"""{"suspectra":1,"elements":["a.c:1","a.c:2","p$C#m():3"],"sources":{"a.c":"int f() {\\n return 1;\\n}"},
"functions":[{"name":"f","file":"a.c","start":1,"end":3}],"changed":[1],"faults":[[1]],"shard":{"index":1,"count":2,"suite":"s"},
"tests":[{"name":"t1","outcome":"failed","covered":[0,1],"trace":"at f (a.c:2)","slices":{"x":[1]}},{"name":"t2","outcome":"passed","covered":[0,2]}]}"""
WRITTEN = [
    {"matrix": b"1 0 1 -\n0 1 1 +\n", "spectra": b"name\np$A#m(int):3\np.B#4\na.c:1\n", "faults.txt": b"a.c:1\t1\n",
     "tests.csv": b"name,outcome,runtime,stacktrace\nT#a,FAIL,5,E at p.A.m(A.java:3)\nT#b,PASS,1,\n"},
    {"x": b"#tests\nt1 FAILED e\nt2 PASSED\n\n#uuts\np.A:m():3 | 0\na.c:4\n\n#matrix\n0 2 1 1\n1 1\n"},
    {"t.csv": b"test;a.c:1;s2;outcome\nt1;1;x;fail\nt2;0;1;pass\n"},
    {"t.csv": b"line,t1,t2\na.c:1,1,0\na.c:2,x,1\noutcome,fail,pass\n"},
    {"r.json": RUN, "g.csv": b"group,relation,sources,follow_ups,verdict\ng,r,t1,t2;t1,violated\nh,q,t2,t2,satisfied\n"},
    {"r.json": RUN, "d": b'diff --git a/a.c b/a.c\n--- a/a.c\n+++ "b/a\\056c"\n@@ -1,2 +1,2 @@\n x\n-a\n+b\n'},
]
RUNNER_TEXTS = json.loads((HERE / "runner_seeds.json").read_text())


def write(target, name, content):
    folder = HERE / "corpus" / target
    folder.mkdir(parents=True, exist_ok=True)
    (folder / name).write_bytes(content)


def pack(files):
    return b"".join(b"==> %s\n%s" % (name.encode(), content) for name, content in files.items())


def read(folder, path):
    content = path.read_bytes()
    return str(path.relative_to(folder)), gzip.decompress(content) if path.suffix == ".gz" else content


def archives(files):
    as_zip, as_tar = io.BytesIO(), io.BytesIO()
    with zipfile.ZipFile(as_zip, "w") as zipped, tarfile.open(fileobj=as_tar, mode="w") as tarred:
        for name, content in files.items():
            zipped.writestr(name, content)
            entry = tarfile.TarInfo(name)
            entry.size = len(content)
            tarred.addfile(entry, io.BytesIO(content))
    return [as_zip.getvalue(), as_tar.getvalue()[:5120], gzip.compress(as_tar.getvalue())]


seeds = list(WRITTEN)
for sample in (FIXTURES / "samples").iterdir():
    paths = [path for path in sorted(sample.rglob("*")) if path.is_file() and "expected" not in path.name]
    results = [path for path in paths if path.name == "results.csv"] or [path for path in paths if path.name == "junit.xml"]
    sources = [path for path in paths if path.parent.name == "src" and "pricing" in path.name]
    for path in paths:
        is_other_test = any(f"/{number:02}" in str(path) for number in [1, *range(3, 11)])
        if not is_other_test and path.parent.name not in ("src", "tests") and path.stat().st_size < 60_000:
            seeds.append(dict(read(sample, each) for each in [path, *results, *sources]))
seeds += [{"saved": path.read_bytes()} for path in FIXTURES.glob("saved/*")]
seeds += [{"archive": archive} for archive in archives(WRITTEN[0])]
for number, files in enumerate(seeds):
    write("inputs", f"seed-{number}", pack(files))
for number, formula in enumerate(["ef / sqrt((ef + nf) * (ef + ep))", "flitsr-star:-ep ^ 2.5e1 + max(np, 1)", "tg:dstar"]):
    write("formula", f"seed-{number}", formula.encode())
write("packed", "seed", bytes([0] * 7 + [1, 0, 2, 2, 0, 0, 2, 0]))
for number, path in enumerate(FIXTURES.glob("samples/*/src/pricing.*")):
    trace = f'at total (/home/ada/{path.name}:15:3)\n  File "C:\\Users\\Ada L\\{path.name}", line 3'
    texts = [f"/home/ada/{path.name}", "tests/test_a.py::Cart::test_total[1]", trace, path.read_text()]
    write("text", f"seed-{number}", "\0".join(texts).encode())
for number, seed in enumerate(RUNNER_TEXTS):
    write("runner_text", f"seed-{number}", seed.encode())
