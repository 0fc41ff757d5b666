"""Reading what people type and save: files, and checked values."""
