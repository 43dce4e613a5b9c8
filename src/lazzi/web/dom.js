// Building elements. Strings only ever become text nodes or attribute values, never markup.

import { t } from "./words.js";

function fill(element, properties, children) {
  for (const [name, value] of Object.entries(properties ?? {})) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), guarded(value));
    else if (name === "value" && "value" in element) element.value = value;
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  return put(element, children);
}

/** Replace an element's children. Lists are flattened, and null, false and "" are left out. */
export function put(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
  return element;
}

/** h("button.primary", {onclick}, "Text") */
export function h(selector, properties, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = fill(document.createElement(tag), properties, children);
  element.classList.add(...classes);
  return element;
}

export function svg(tag, properties, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), properties, children);
}

let fading;
export function toast(message) {
  const box = put(document.getElementById("toast"), message && h("p", null, message));
  clearTimeout(fading);
  fading = setTimeout(() => put(box), 8000);
}

/** Whatever it throws is shown to the player. */
export function guarded(work) {
  return async (...given) => {
    try {
      return await work(...given);
    } catch (error) {
      if (error.name !== "AbortError") toast(error.message);
    }
  };
}

export function button(label, onclick, classes = "", properties = {}) {
  return h(`button${classes}`, { type: "button", onclick, ...properties }, label);
}

export function field(label, control, hint) {
  return h("label.field", null, h("span", null, label), control, hint && h("small", null, hint));
}

/** `options` are [value, label] pairs. */
export function select(options, chosen, properties) {
  const choices = options.map(([value, label]) =>
    h("option", { value, selected: value === chosen }, label),
  );
  return h("select", properties, choices);
}

/** A modal form. It stays open, with the reason shown, if `submit` throws. */
export function dialog(title, body, submit, label = t("save")) {
  const problem = h("p.problem", { role: "alert" });
  const confirm = h("button.primary", null, label);
  const onsubmit = async (event) => {
    event.preventDefault();
    confirm.disabled = true;
    try {
      await submit(Object.fromEntries(new FormData(event.target)));
      box.close();
    } catch (error) {
      put(problem, error.message);
    }
    confirm.disabled = false;
  };
  const buttons = h("div.row.end", null, button(t("close"), () => box.close()), confirm);
  const form = h("form", { onsubmit }, h("h2", null, title), body, problem, buttons);
  const box = h("dialog", { "aria-label": title, onclose: () => box.remove() }, form);
  document.body.append(box);
  box.showModal();
  return box;
}

/** Tabs that the arrow keys move between. `choose` is given a key, and fills `panel`. */
export function tabs(labels, chosen, choose, name) {
  const keys = Object.keys(labels);
  const pick = (key) => {
    for (const [at, tab] of [...list.children].entries()) {
      tab.setAttribute("aria-selected", keys[at] === key);
      tab.tabIndex = keys[at] === key ? 0 : -1;
    }
    chosen = key;
    return choose(key);
  };
  const onkeydown = (event) => {
    const step = { ArrowRight: 1, ArrowLeft: keys.length - 1 }[event.key];
    if (!step) return;
    const at = (keys.indexOf(chosen) + step) % keys.length;
    list.children[at].focus();
    return pick(keys[at]);
  };
  const each = (key) =>
    button(labels[key], () => pick(key), "", {
      role: "tab",
      "aria-selected": String(key === chosen),
      tabindex: key === chosen ? 0 : -1,
    });
  const list = h("div.tabs", { role: "tablist", "aria-label": name, onkeydown }, keys.map(each));
  return list;
}
