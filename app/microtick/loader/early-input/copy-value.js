// Reads the value of a form control, and enters it in another.

/** @param {any} control */
export const isCheckable = ({ type }) => type === "checkbox" || type === "radio";

/** What the functions below read of a control. But for files, it is JSON. @param {any} control */
export function valueIn(control) {
  const { type, checked, files, value, selectedOptions = [] } = control;
  if (!("value" in control)) return { innerHTML: control.innerHTML };
  const chosen = [...selectedOptions].map((option) => ({ value: option.value }));
  return { type, checked, files, value, selectedOptions: chosen };
}

/** Sends no event. @type {(from: any, live: any) => void} */
export function showValue(from, live) {
  if (isCheckable(from)) live.checked = from.checked;
  else if (from.type === "file") live.files = from.files;
  else if (from.type === "select-multiple") {
    const chosen = [...from.selectedOptions].map((option) => option.value);
    for (const option of live.options) option.selected = chosen.includes(option.value);
  } else if ("value" in from) live.value = from.value;
  else live.innerHTML = from.innerHTML;
}

/** As the visitor would. @type {(from: any, live: any) => void} */
export function copyValue(from, live) {
  if (isCheckable(from)) {
    if (from.checked !== live.checked && (from.checked || from.type === "checkbox")) live.click();
    return;
  }
  showValue(from, live);
  for (const type of ["input", "change"]) live.dispatchEvent(new Event(type, { bubbles: true }));
}
