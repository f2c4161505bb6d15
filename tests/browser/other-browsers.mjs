import { execSync, spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { launch } from "puppeteer-core";

/** Starts the Firefox that FIREFOX names, or the one on PATH, with a mock as its only way out. */
export async function launchFirefox(t, proxy, userDataDir) {
  const search = "command -v firefox-esr || command -v firefox";
  const browser = await launch({
    browser: "firefox",
    userDataDir,
    executablePath: process.env.FIREFOX ?? execSync(search, { encoding: "utf8" }).trim(),
    defaultViewport: { width: 1440, height: 900 },
    extraPrefsFirefox: {
      // Puppeteer turns this off, but users have it on.
      "security.fileuri.strict_origin_policy": true,
      "network.proxy.type": 1,
      "network.proxy.http": proxy.hostname,
      "network.proxy.http_port": Number(proxy.port),
      "network.proxy.ssl": proxy.hostname,
      "network.proxy.ssl_port": Number(proxy.port),
    },
  });
  t.after(() => browser.connected && browser.close());
  return browser;
}

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** Starts WebKitGTK on a screen of its own, and gives the part of a Puppeteer page that the tests use. */
export async function launchWebKit(t) {
  const port = await freePort();
  const options = { detached: true, stdio: "ignore" };
  const driver = spawn(
    "xvfb-run",
    ["--auto-servernum", "WebKitWebDriver", `--port=${port}`],
    options,
  );
  t.after(() => process.kill(-driver.pid));
  const post = async (path, body = {}) => {
    const request = { method: "POST", body: JSON.stringify(body) };
    const { value } = await (
      await fetch(`http://127.0.0.1:${port}/session${path}`, request)
    ).json();
    if (value?.error) throw new Error(`${value.error}: ${value.message}`);
    return value;
  };
  const isUp = () => fetch(`http://127.0.0.1:${port}/status`).catch(() => false);
  for (let tries = 0; tries < 100 && !(await isUp()); tries++) await sleep(200);
  const capabilities = { alwaysMatch: { timeouts: { script: 120_000 } } };
  const session = `/${(await post("", { capabilities })).sessionId}`;
  await post(`${session}/window/rect`, { width: 1280, height: 900 });
  return {
    goto: (url) => post(`${session}/url`, { url }),
    reload: () => post(`${session}/refresh`),
    evaluate: (script) => post(`${session}/execute/sync`, { script: `return ${script}`, args: [] }),
  };
}
