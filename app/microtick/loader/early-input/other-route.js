// A visitor who starts on another route must not see the prerendered one.
import { ROUTE, VIEW } from "./marks.js";

const root = document.documentElement;

function isOnAnotherRoute() {
  const { hash } = location;
  const route = hash.startsWith("#/") ? hash.slice(1) : (history.state?.microtickRoute ?? "/");
  const [path] = route.split("?");
  const rendered = root.getAttribute(ROUTE)?.split("?")[0];
  return rendered !== undefined && path !== "/" && path !== rendered;
}

/** Puts back what index.html had, such as the loading message. */
export function dropViewsOfAnotherRoute() {
  whileParsing.replaceSync("");
  if (!isOnAnotherRoute()) return;
  for (const container of document.querySelectorAll(`[${VIEW}]`)) {
    container.innerHTML = container.getAttribute(VIEW) ?? "";
    container.removeAttribute(VIEW);
  }
}

// The browser may paint a page before all of it is parsed.
const whileParsing = new CSSStyleSheet();
if (isOnAnotherRoute()) {
  whileParsing.replaceSync(`[${VIEW}] { display: none !important }`);
  document.adoptedStyleSheets.push(whileParsing);
}

addEventListener("hashchange", dropViewsOfAnotherRoute);
