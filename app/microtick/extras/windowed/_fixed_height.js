// The JavaScript side of a virtual list whose rows have one height.

/** @param {ReturnType<typeof import("./_viewport.js").default>} viewports */
export default function (viewports) {
  /** @type {(spacer: HTMLElement, onMeasure: any, offsetOfFocusedRow: any) => object} */
  function watch(spacer, onMeasure, offsetOfFocusedRow) {
    let shown = 0;

    function measure() {
      const { offset, height } = viewport.view();
      onMeasure(offset, height, viewport.maxHeight(), viewport.focused(shown));
    }

    const viewport = viewports.watch(spacer, measure, () => {
      const offset = offsetOfFocusedRow();
      if (offset === undefined) return;
      viewport.scrollBy(offset - viewport.view().offset);
      measure();
    });
    viewport.observeAncestors(true);

    return {
      /** @type {(positionsAsJson: string, total: number) => void} */
      rendered(positionsAsJson, total) {
        const positions = JSON.parse(positionsAsJson);
        shown = positions.length;
        viewport.number(positions, total);
      },

      stop() {
        viewport.stop();
        onMeasure.destroy();
        offsetOfFocusedRow.destroy();
      },
    };
  }
  return { watch };
}
