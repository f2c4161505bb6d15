// The page as a file, and the data that a copy of it can carry.

/** Browser extensions add elements of their own, so a copy is made only of the ones named here. */
const HEAD = [
  "meta[charset]",
  'meta[http-equiv="Content-Security-Policy"]',
  'meta[name="viewport"]',
  'meta[name="color-scheme"]',
];

function markup(selector: string): string {
  return document.querySelector(selector)?.outerHTML ?? "";
}

/** This page as it was built, with `data` ahead of its script. */
export function pageSource(data = ""): string {
  return [
    '<!doctype html>\n<html lang="en">\n<head>',
    ...HEAD.map(markup),
    "<title>Suspectra</title>",
    markup('link[rel="icon"]'),
    markup("#page-style"),
    "</head>\n<body>",
    '<div id="app"><noscript>Suspectra needs JavaScript.</noscript></div>',
    data + [...document.querySelectorAll("script[id^=page-]")].map((it) => it.outerHTML).join(""),
    "</body>\n</html>\n",
  ].join("\n");
}

/** A copy of the page in which `embedded(name)` gives this JSON. */
export function pageWith(name: string, json: string): string {
  const data = Object.assign(document.createElement("script"), {
    type: "application/json",
    id: `embedded-${name}`,
    // In JSON a "<" can only be inside a string, and without one nothing can end the element early.
    textContent: json.replaceAll("<", "\\u003c"),
  });
  return pageSource(data.outerHTML);
}

/** The JSON that this copy of the page carries under a name. */
export function embedded(name: string): string | undefined {
  return document.getElementById(`embedded-${name}`)?.textContent;
}

/** Whether the page's address is in a home folder, which names its owner and is on no other computer. */
const isAddressPrivate =
  location.protocol === "file:" && /\/(home|users|root)\//i.test(location.pathname);

/** A link to this page that ends in `hash`, which starts with "#". */
export function linkTo(hash: string): string {
  // A query may hold a CI server's access token.
  const address = `${location.protocol}//${location.host}${location.pathname}`;
  return (isAddressPrivate ? "suspectra.html" : address) + hash;
}
