"""The part of the build that runs inside Pyodide, since only its own Python can write its bytecode."""
