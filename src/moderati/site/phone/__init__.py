"""What runs in the browser's worker in place of a server. The worker's side of it is in ../browser/shell/."""
