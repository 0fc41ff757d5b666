/** node run.mjs STEP PYODIDE SOURCE INPUT OUTPUT: runs a step of the compiler in Pyodide, with those folders mounted. */
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [step, pyodide, source, input, output] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(pyodide, "pyodide.mjs")));

const compiled = join(input, "python_stdlib.zip");
const python = await loadPyodide({
  indexURL: pyodide,
  stdLibURL: existsSync(compiled) ? compiled : undefined, // it starts sooner
  env: {
    PYTHONHASHSEED: "0", // so that the same source gives the same packs
    PYTHONNODEBUGRANGES: "1", // a traceback's columns are a fifth of the bytecode
    PYTHONDONTWRITEBYTECODE: "1",
  },
});
for (const [name, folder] of Object.entries({ pyodide, source, input, output })) python.mountNodeFS(`/${name}`, folder);

try {
  python.runPython(readFileSync(join(source, "site", "compiler", "packs.py"), "utf8"));
  await python.runPythonAsync(`await ${step}()`);
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
