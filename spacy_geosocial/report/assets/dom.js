// Building the page. Users' text reaches it only as text nodes and attribute values, never as markup.

const byId = (id) => document.getElementById(id);
const figure = new Intl.NumberFormat("en").format;
const counted = (count, noun, plural = `${noun}s`) => `${figure(count)} ${count === 1 ? noun : plural}`;
const sum = (items, amount) => items.reduce((total, item) => total + amount(item), 0);
const isShown = (child) => child || child === 0;

function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.flat().filter(isShown));
  return made;
}

function drawing(tag, attributes = {}, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const name in attributes) made.setAttribute(name, attributes[name]);
  made.append(...children);
  return made;
}

const fill = (parent, ...children) => parent.replaceChildren(...children.flat().filter(isShown));
const note = (...children) => element("small", {}, ...children);
const linkButton = (text, onclick, properties) =>
  element("button", { className: "link", onclick, ...properties }, text);
const between = (items, mark) => items.filter(Boolean).flatMap((item, at) => (at ? [mark, item] : [item]));

// Shows the first items in `list`, and after it a button for more, which says how many are left.
function fillPaged(list, items, render, first, noun) {
  const holder = list.closest("table") ?? list;
  list.more ??= holder.insertAdjacentElement("afterend", element("button", { className: "more" }));
  let shown = 0;
  const show = (count) => {
    const added = items.slice(shown, (shown += count)).flatMap((item, at) => render(item, shown - count + at));
    list.append(...added);
    list.more.hidden = shown >= items.length;
    list.more.textContent = counted(items.length - shown, `more ${noun}`);
    return added[0];
  };
  list.more.onclick = () => {
    const next = show(Math.max(4 * first, 50));
    next.tabIndex = -1;
    next.focus();
  };
  list.replaceChildren();
  show(items.length <= first + 2 ? items.length : first);
}

// Lists are built anew at each choice. An element's `key` lets the keyboard find its place again.
function keepingFocus(rebuild) {
  const { key } = document.activeElement;
  rebuild();
  if (key === undefined || document.activeElement.key === key) return;
  ([...document.querySelectorAll("button")].find((button) => button.key === key) ?? byId("selected")).focus({
    preventScroll: true,
  });
}
