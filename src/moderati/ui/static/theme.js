// Runs before the first paint, so a light page never flashes dark.
try {
  document.documentElement.dataset.theme = localStorage.getItem("theme") ?? "dark";
} catch {
  // Storage is blocked: the page stays dark.
}
