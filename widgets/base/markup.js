// The page's half of markup.py.

// Change only what differs, so that focus, scrolling and CSS transitions survive a redraw.
function patch(old, fresh) {
  const olds = [...old.childNodes];
  const freshes = [...fresh.childNodes];
  freshes.forEach((node, i) => {
    const current = olds[i];
    if (!current) old.append(node);
    else if (current.isEqualNode(node)) return;
    else if (current.nodeName !== node.nodeName || node.matches?.("input, select")) {
      current.replaceWith(node);
    } else if (node.nodeType !== Node.ELEMENT_NODE) current.nodeValue = node.nodeValue;
    else {
      for (const name of current.getAttributeNames()) {
        if (!node.hasAttribute(name)) current.removeAttribute(name);
      }
      for (const { name, value } of node.attributes) {
        if (current.getAttribute(name) !== value) current.setAttribute(name, value);
      }
      patch(current, node);
    }
  });
  olds.slice(freshes.length).forEach((node) => node.remove());
}

function render({ model, el }) {
  el.classList.add("gg-markup", "mathjax_ignore", "tex2jax_ignore");
  let timer = 0;
  let lastClicked = null;

  function send(target) {
    const { click, input } = target.dataset;
    const value = input ? el.querySelector(`[name="${input}"]`).value : "";
    model.send({ click: click + value, stamp: model.get("stamp") });
  }

  function draw() {
    const template = document.createElement("template");
    template.innerHTML = model.get("html");
    patch(el, template.content);
    el.hidden = !model.get("html");
    clearTimeout(timer);
    const automatic = el.querySelector("[data-auto]");
    if (automatic) timer = setTimeout(() => send(automatic), Number(automatic.dataset.auto));
  }

  el.addEventListener("click", (event) => {
    const target = event.target.closest("[data-click]");
    // The second half of a double click must not land on whatever has replaced the button.
    if (!target || (event.detail > 1 && target.dataset.click !== lastClicked)) return;
    lastClicked = target.dataset.click;
    send(target);
  });
  el.addEventListener("change", async ({ target }) => {
    const stamp = model.get("stamp");
    if (target.dataset.change) model.send({ click: target.dataset.change + target.value, stamp });
    const file = target.dataset.upload && target.files[0];
    if (!file) return;
    // Send no more than it takes to see that a file is too large: a huge one would drop the socket.
    const content = await file.slice(0, Number(target.dataset.upload) + 1).arrayBuffer();
    model.send({ upload: file.name }, undefined, [content]);
    target.value = "";
  });
  // Keys pressed on a control are not JupyterLab's shortcuts.
  el.addEventListener("focusin", (event) => (event.target.dataset.lmSuppressShortcuts = "true"));
  el.addEventListener("keydown", (event) => {
    const { target, key } = event;
    const drawn = target instanceof SVGElement && target.dataset.click;
    const typed = target.name && el.querySelector(`[data-input="${target.name}"]`);
    if ((drawn && (key === "Enter" || key === " ")) || (typed && key === "Enter")) {
      event.preventDefault();
      send(typed || target);
    }
  });

  model.on("change:html", draw);
  model.on("change:stamp", draw);
  draw();
  return () => {
    clearTimeout(timer);
    model.off("change:html", draw);
    model.off("change:stamp", draw);
  };
}

export default { render };
