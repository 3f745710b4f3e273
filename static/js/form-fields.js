// A form's fields as lists of values by name, as a server would get them.
const isTick = (field) => ["checkbox", "radio"].includes(field.type);
const NOT_WRITTEN = "button, [type=hidden], [type=file], [type=password], [readonly]:not(textarea), :disabled, [data-no-draft] *";

export const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);
export const named = (form, name) => [...form.elements].filter((field) => field.name === name);

// The names of the fields that a person fills in.
export function writtenNames(form) {
  const fields = [...form.elements].filter((field) => field.name && !field.matches(NOT_WRITTEN));
  return [...new Set(fields.map((field) => field.name))];
}

export function valuesOf(form, name) {
  return named(form, name).flatMap((field) => {
    if (field.options) return [...field.selectedOptions].map((option) => option.value);
    return isTick(field) && !field.checked ? [] : [field.value];
  });
}

// What the server drew, whatever has been typed since.
export function defaultsOf(form, name) {
  return named(form, name).flatMap((field) => {
    if (isTick(field)) return field.defaultChecked ? [field.value] : [];
    if (!field.options) return [field.defaultValue];
    const chosen = [...field.options].filter((option) => option.defaultSelected);
    return (chosen.length || field.multiple ? chosen : [...field.options].slice(0, 1)).map((option) => option.value);
  });
}

export function setValues(form, name, values) {
  for (const field of named(form, name)) {
    if (field.type === "radio") field.checked ||= values.includes(field.value);
    else if (field.type === "checkbox") field.checked = values.includes(field.value);
    else if (field.multiple) for (const option of field.options) option.selected = values.includes(option.value);
    else if (field.options) choose(field, values[0] ?? "");
    else field.value = values[0] ?? "";
  }
}

// A whisper whose reader is no longer listed must not fall back to everyone.
export function choose(select, value) {
  if (![...select.options].some((option) => option.value === value)) select.add(new Option("No longer available", value));
  select.value = value;
}

export function setHidden(form, name, values) {
  for (const field of named(form, name)) field.remove();
  for (const value of values) form.append(Object.assign(document.createElement("input"), { type: "hidden", name, value }));
}

export function labelOf(form, name) {
  const [field] = named(form, name);
  const legend = named(form, name).length > 1 && field.closest("fieldset")?.querySelector("legend");
  return (legend || field.labels?.[0])?.textContent.trim() || field.ariaLabel || name;
}
