"""Relations for projects that read URLs and HTTP."""

from random import Random

from groups.subject import WORDS, Json, Subject, equals, idempotence, phrase, some, unchanged_by


def url(chance: Random) -> str:
    host = chance.choice(
        ["example.com", "Example.ORG:8080", "user:pw@example.net", "[::1]:81", "bücher.test"]
    )
    path = "/".join(some(chance, [*WORDS[:4], "a b", "%7Ex", "é", "..", ".", "a%2Fb", "p;v=1", ""]))
    query = "&".join(some(chance, ["a=1", "b=two+words", "c=", "d=%C3%A9", "e", "f=é", "g=x%26y"], 3))
    return f"{chance.choice(['http', 'https'])}://{host}/{path}?{query}{chance.choice(['', '#top'])}"


def with_query_reversed(address: str) -> str:
    start, _, rest = address.partition("?")
    query, mark, fragment = rest.partition("#")
    return f"{start}?{'&'.join(query.split('&')[::-1])}{mark}{fragment}"


def with_w3lib(address: str) -> str:
    from w3lib.url import canonicalize_url, safe_url_string

    return canonicalize_url(safe_url_string(address))


def with_furl(address: str) -> str:
    from furl import furl

    parsed = furl(address)
    parsed.path.normalize()
    return parsed.set(args=sorted(parsed.args.allitems(), key=str)).url


NORMALIZATION = {
    "idempotent": idempotence,
    "query reversed": unchanged_by(with_query_reversed),
    "escaped": unchanged_by(lambda address: address.replace("é", "%C3%A9").replace(" ", "%20")),
    "other case": unchanged_by(lambda address: address.replace("http", "HTTP").replace("example", "EXAMPLE")),
}


def request(chance: Random) -> Json:
    headers = ["Host: example.com", *some(chance, ["Accept: */*", "X-A:  b ", "X-B: c\r\n d", "TE: x"], 2)]
    parts = [phrase(chance) for _ in range(chance.randint(0, 3))]
    if chance.random() < 0.5:
        headers.append("Transfer-Encoding: chunked")
        body = "".join(f"{len(part):x}\r\n{part}\r\n" for part in parts)
        body += chance.choice(["0\r\n\r\n", "0\r\nX-End: 1\r\n\r\n"])
    else:
        body = "".join(parts)
        headers.append(f"Content-Length: {len(body)}")
    first = f"{chance.choice(['POST', 'PUT'])} /{chance.choice(WORDS)} HTTP/1.1"
    return {"text": "\r\n".join([first, *headers, "", body]), "piece": chance.choice([7, 30, 1000])}


def with_h11(given: Json) -> list[Json]:
    """Each request that a server reads from the text, when it arrives in pieces."""
    import h11

    server, text, requests = h11.Connection(h11.SERVER), given["text"].encode(), []
    for start in range(0, len(text), given["piece"]):
        server.receive_data(text[start : start + given["piece"]])
        while (event := server.next_event()) not in (h11.NEED_DATA, h11.PAUSED):
            if isinstance(event, h11.Request):
                requests.append([repr((event.method, event.target, list(event.headers))), ""])
            elif isinstance(event, h11.Data):
                requests[-1][1] += event.data.decode()
            else:
                requests[-1].append(repr(list(event.headers)))
                server.send(h11.Response(status_code=204, headers=[]))
                server.send(h11.EndOfMessage())
                server.start_next_cycle()
    return requests


HTTP = {
    "in small pieces": unchanged_by(lambda given: given | {"piece": 3}),
    "sent twice": lambda given, requests: (given | {"text": given["text"] * 2}, equals(requests * 2)),
    "other case": unchanged_by(
        lambda given: given | {"text": given["text"].replace("Host", "HOST").replace("chunked", "Chunked")}
    ),
}

SUBJECTS = {
    "furl": Subject(url, with_furl, NORMALIZATION),
    "h11": Subject(request, with_h11, HTTP),
    "w3lib": Subject(url, with_w3lib, NORMALIZATION),
}
