"""The routes. Each module here has a `router`; those whose prefix begins /api are described in /openapi.json."""
