"""The force builder's actions. Each changes a `ForceDraft`; none refuses a list for being illegal."""
