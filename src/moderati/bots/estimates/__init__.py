"""Quick estimates of what an attack or a push of the reactor comes to, in pure Python."""
