// Enters the value of one form control in another, as the visitor would.

/** @type {(plain: any, live: any) => void} */
export function copyValue(plain, live) {
  if (plain.type === "checkbox" || plain.type === "radio") {
    if (plain.checked !== live.checked && (plain.checked || plain.type === "checkbox"))
      live.click();
    return;
  }
  if (plain.type === "file") live.files = plain.files;
  else if (plain.type === "select-multiple") {
    const chosen = [...plain.selectedOptions].map((option) => option.value);
    for (const option of live.options) option.selected = chosen.includes(option.value);
  } else if ("value" in plain) live.value = plain.value;
  else live.replaceChildren(...plain.childNodes);
  for (const type of ["input", "change"]) live.dispatchEvent(new Event(type, { bubbles: true }));
}
