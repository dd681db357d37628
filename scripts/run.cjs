// What the npm scripts run: sets up whatever is missing, then starts the command.
// Written in old JavaScript, so that an old Node gets as far as the message about it.
const { spawn, spawnSync } = require("node:child_process");
const { createHash } = require("node:crypto");
const fs = require("node:fs");
const path = require("node:path");

const root = path.join(__dirname, "..");
const windows = process.platform === "win32";
const venv = path.join(root, ".venv");
const python = path.join(venv, windows ? "Scripts/python.exe" : "bin/python");

function fail(message) {
  console.error(`microtick: ${message}`);
  process.exit(1);
}

function succeeds(command, args) {
  return spawnSync(command, args, { cwd: root, stdio: ["ignore", 2, 2] }).status === 0;
}

// Runs `install`, unless the marker says that it ended well for these very files.
function once(marker, files, what, install) {
  const hash = createHash("sha256").update(root);
  for (const file of files) hash.update(fs.readFileSync(path.join(root, file)));
  const digest = hash.digest("hex");
  if (fs.existsSync(marker) && fs.readFileSync(marker, "utf8") === digest) return;
  console.error(`microtick: installing ${what} (once)`);
  if (!install()) fail(`could not install ${what}. The first run needs the network.`);
  fs.writeFileSync(marker, digest);
}

function versionOf(command) {
  const args = command.slice(1).concat("-c", "import sys; print('%d.%d' % sys.version_info[:2])");
  const result = spawnSync(command[0], args, { encoding: "utf8" });
  return result.status === 0 ? result.stdout.trim().split(".").map(Number) : null;
}

function findPython() {
  const names = [
    "python3",
    "python",
    "py -3",
    "python3.14",
    "python3.13",
    "python3.12",
    "python3.11",
  ];
  const chosen = process.env.MICROTICK_PYTHON;
  let found = chosen ? `MICROTICK_PYTHON is ${chosen}, which does not run` : "none was found";
  for (const command of chosen ? [[chosen]] : names.map((name) => name.split(" "))) {
    const version = versionOf(command);
    if (version && version[0] === 3 && version[1] >= 11) return command;
    if (version) found = `${command[0]} is ${version.join(".")}`;
  }
  return fail(`Python 3.11 or newer is needed, and ${found}. Install it, or set MICROTICK_PYTHON.`);
}

function setUp(withTools) {
  if (!fs.existsSync(path.join(venv, ".made")) || !versionOf([python])) {
    const host = findPython();
    console.error("microtick: making a virtual environment in .venv (once)");
    if (!succeeds(host[0], host.slice(1).concat("-m", "venv", "--clear", venv))) {
      fail("could not make a virtual environment. On Debian or Ubuntu, install python3-venv.");
    }
    fs.writeFileSync(path.join(venv, ".made"), "");
  }
  once(path.join(root, "node_modules", ".microtick"), ["package-lock.json"], "npm packages", () => {
    const args = ["ci", "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund"];
    const npm = process.env.npm_execpath;
    return npm ? succeeds(process.execPath, [npm].concat(args)) : succeeds("npm", args);
  });
  const pins = ["pyproject.toml", "requirements-dev.txt"];
  const pip = (args) => succeeds(python, ["-m", "pip", "install", "--quiet"].concat(args));
  once(path.join(venv, ".package"), pins, "microtick", () => pip(["-c", pins[1], "-e", "."]));
  if (withTools)
    once(path.join(venv, ".tools"), pins, "the test tools", () => pip(["-r", pins[1]]));
}

function handOver(args, cwd) {
  const child = spawn(python, args, { cwd, stdio: "inherit" });
  process.on("SIGINT", () => {}); // the terminal sends it to the child too, which ends cleanly
  process.on("SIGTERM", () => child.kill("SIGTERM"));
  child.on("exit", (code) => process.exit(code === null ? 1 : code));
}

function lint() {
  const biome = path.join(root, "node_modules", "@biomejs", "biome", "bin", "biome");
  const examples = fs.readdirSync(path.join(root, "examples"));
  const results = [
    succeeds(python, ["-m", "ruff", "check"]),
    succeeds(python, ["-m", "ruff", "format", "--check"]),
    succeeds(process.execPath, [biome, "ci", "--error-on-warnings"]),
    succeeds(python, ["-m", "mypy"]),
    ...examples.map((name) => succeeds(python, ["-m", "mypy", path.join("examples", name)])),
    succeeds(process.execPath, [path.join(root, "node_modules", "typescript", "bin", "tsc")]),
    succeeds(path.join(path.dirname(python), "lint-imports"), ["--no-cache"]),
  ];
  process.exit(results.every(Boolean) ? 0 : 1);
}

if (Number.parseInt(process.versions.node, 10) < 20) {
  fail(`Node 20 or newer is needed, and this is ${process.versions.node}.`);
}
const [task, ...rest] = process.argv.slice(2);
const caller = process.env.INIT_CWD || root;
const withTools = ["test", "lint", "record", "demo"].includes(task) || rest[0] === "bench";
if (withTools) process.env.MICROTICK_APT = process.env.MICROTICK_APT || "1"; // for Chromium, as root
setUp(withTools);
if (task === "lint") lint();
else if (task === "record") handOver(["scripts/record_talk.py"].concat(rest), root);
else if (task === "demo") handOver(["scripts/demo.py"].concat(rest), root);
else if (task === "test") handOver(["-m", "pytest"].concat(rest), root);
else handOver(["-m", "microtick"].concat(task === "start" ? "talk" : [], rest), caller);
