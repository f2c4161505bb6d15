// For `mocha --require`, without `suspectra run`.
const { realpathSync } = require("node:fs");
const { createRequire } = require("node:module");
const { hook } = require("./mocha.cjs");

hook(createRequire(realpathSync(String(process.argv[1])))("mocha"), { mayBail: true });
