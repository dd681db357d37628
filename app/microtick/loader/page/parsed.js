/** In a prerendered page, the loader's scripts run before the body is parsed. */
export const parsed = new Promise((resolve) => {
  if (document.readyState === "loading") addEventListener("DOMContentLoaded", resolve);
  else resolve(0);
});
