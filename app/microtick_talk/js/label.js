// For recording a picture: an element whose writes and paints can be observed.

/**
 * A real element of the page, unseen. `note(type, text)` hears of each "dom" write and "paint".
 * @param {(type: string, text: string) => void} note
 */
export function openLabel(note) {
  const label = Object.assign(document.createElement("p"), {
    className: "scratch",
    ariaHidden: "true",
  });
  const text = label.appendChild(new Text("0"));
  document.body.append(label);
  let unpainted = false;
  // On a page that has drawn nothing for a while, a frame that is asked for comes at once.
  let frame = requestAnimationFrame(function keepTheBeat() {
    frame = requestAnimationFrame(keepTheBeat);
  });
  // It is called in the render step, after the frame's callbacks and just before the paint.
  const rendering = new ResizeObserver(() => {
    rendering.disconnect();
    unpainted = false;
    note("paint", text.data);
  });
  Object.defineProperty(label, "textContent", {
    get: () => text.data,
    set(value) {
      text.data = value;
      note("dom", text.data);
      unpainted = true;
      rendering.observe(label);
    },
  });
  return {
    label,
    isPainted: () => !unpainted,
    close() {
      cancelAnimationFrame(frame);
      rendering.disconnect();
      label.remove();
    },
  };
}
