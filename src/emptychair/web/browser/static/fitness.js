// Marks the page if this browser cannot run the site. It is in old JavaScript, so that any browser runs it.
// biome-ignore-all lint/complexity: newer syntax would stop this in the browsers that it is for.
(function () {
  function lack() {
    if (window.isSecureContext === false || location.protocol === "file:") return "address";
    if (!window.DecompressionStream || !window.CSS || !CSS.supports("selector(:has(a))")) return "age";
    try {
      if (!window.WebAssembly || !navigator.serviceWorker || !navigator.locks || !localStorage)
        return "features";
    } catch (_refusal) {
      return "features";
    }
  }
  var root = document.documentElement;
  root.className = "site";
  var lacking = lack();
  if (lacking) root.setAttribute("data-unfit", lacking);
})();
