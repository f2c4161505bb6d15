// Serves the built page to this computer alone.
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import process from "node:process";

const page = new URL("../dist/suspectra.html", import.meta.url);
const server = createServer((_request, response) => {
  response.writeHead(200, { "content-type": "text/html; charset=utf-8" });
  response.end(readFileSync(page));
});
server.on("listening", () => {
  console.log(`Suspectra is at http://localhost:${server.address().port}/ (Ctrl-C stops it)`);
});
// Port 0 takes any free one.
server.once("error", () => server.listen(0, "127.0.0.1"));
server.listen(Number(process.env.PORT ?? 8000), "127.0.0.1");
