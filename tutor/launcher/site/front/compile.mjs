// Runs archives.py under Node in the very Python that the browser will use, for its bytecode.

import { join } from "node:path";
import { argv } from "node:process";
import { pathToFileURL } from "node:url";

const scratch = argv[2];
const { loadPyodide } = await import(pathToFileURL(join(scratch, "pyodide.mjs")));
// With no source to point into, the columns of each instruction would only take room.
const pyodide = await loadPyodide({ env: { PYTHONNODEBUGRANGES: "1" } });
pyodide.mountNodeFS("/build", scratch);
try {
  pyodide.runPython(
    "import runpy; runpy.run_path('/build/tutor/tutor/launcher/site/archives.py', run_name='__main__')",
  );
} catch (error) {
  console.log(error.message);
  globalThis.process.exit(1);
}
