// Runs before the first paint, so that a dark page never flashes white.
{
  const system = matchMedia("(prefers-color-scheme: dark)");
  const root = document.documentElement;
  const apply = () => {
    root.dataset.theme = localStorage.theme ?? (system.matches ? "dark" : "light");
  };
  apply();
  system.addEventListener("change", apply);
  document.addEventListener("click", (event) => {
    if (!(event.target instanceof Element && event.target.closest("#theme"))) return;
    const wantsDark = root.dataset.theme !== "dark";
    if (wantsDark === system.matches) localStorage.removeItem("theme");
    else localStorage.theme = wantsDark ? "dark" : "light";
    apply();
  });
}
