// Runs the functions of jobs.py in Pyodide. Each line of standard input is a request in JSON, which
// gets one line of standard output. The process exits at the end of its input, or after an error.
// Usage: node run_jobs.cjs PYODIDE_DIRECTORY STDLIB_ZIP [--lean]
const { readFileSync } = require("node:fs");
const { join } = require("node:path");
const { createInterface } = require("node:readline");
const { setFlagsFromString } = require("node:v8");

// Otherwise Node spends longer optimising the interpreter than a job takes.
setFlagsFromString("--liftoff-only");

async function main() {
  const [indexURL, stdLibURL, leanFlag] = process.argv.slice(2);
  const { loadPyodide } = require(join(indexURL, "pyodide.js"));
  // A fixed hash seed makes the same source give the same bytecode, and so the same file name.
  const env = { PYTHONHASHSEED: "0" };
  if (leanFlag) Object.assign(env, { PYTHONOPTIMIZE: "2", PYTHONNODEBUGRANGES: "1" });
  const pyodide = await loadPyodide({ indexURL, stdLibURL, env, stdout: console.error });
  pyodide.runPython(readFileSync(join(__dirname, "jobs.py"), "utf8"));
  const runJob = pyodide.globals.get("run_job");
  for await (const request of createInterface({ input: process.stdin })) {
    process.stdout.write(`${runJob(request)}\n`);
  }
}

main().catch((error) => {
  console.error(String(error));
  process.exit(1);
});
