// A form that comes back unsaved must not look saved, however far down its fault is.
import { named, setValues, valuesOf } from "./form-fields.js";

export function showFormErrors() {
  for (const button of document.querySelectorAll("[data-other-version]")) {
    button.hidden = false;
    button.addEventListener("click", () => takeOtherVersion(button));
  }
  const field = document.querySelector("main .errorlist:not([role=status])")?.closest(".field");
  if (!field || document.querySelector("main [role=alert]")) return;
  field.querySelector("input:not([type=hidden]), select, textarea")?.focus({ preventScroll: true });
  field.scrollIntoView({ block: "center" });
}

// After a clash, the form says that it was drawn with the other version.
function takeOtherVersion(button) {
  const { form, dataset: { otherVersion: name } } = button;
  const [field] = named(form, name);
  const theirs = valuesOf(form, `initial-${name}`);
  const isTick = field.type === "checkbox" && named(form, name).length === 1;
  setValues(form, name, isTick ? (theirs[0] === "True" ? [field.value] : []) : theirs);
  field.dispatchEvent(new Event("input", { bubbles: true }));
  field.focus();
}
