// The attributes that build/prerender/ writes for this folder's scripts.

/** On each element with a prerendered view. Its value is what index.html had there. */
export const VIEW = "data-microtick-prerendered";
/** On <html>, if the app has routes: the one that was rendered. */
export const ROUTE = "data-microtick-route";
/** On an element of index.html itself: the events that Python will listen for. */
export const EVENTS = "data-microtick-events";
/** On such a form, which sends nothing meanwhile: the method that it was written with. */
export const METHOD = "data-microtick-method";
