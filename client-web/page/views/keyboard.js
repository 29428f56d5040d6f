// iOS lays its keyboard over the page and does not resize it. The styles are told what is left in sight.

function measure() {
  // A pinch also shrinks what is in sight, and must move nothing.
  if (!visualViewport || visualViewport.scale > 1.01) return;
  const { height, offsetTop } = visualViewport;
  const { style, clientHeight } = document.documentElement;
  style.setProperty("--hidden-above", `${Math.round(offsetTop)}px`);
  style.setProperty(
    "--hidden-below",
    `${Math.max(0, Math.floor(clientHeight - height - offsetTop))}px`,
  );
}

visualViewport?.addEventListener("resize", measure);
visualViewport?.addEventListener("scroll", measure);
