// A JupyterLab extension. It imports nothing, so it needs no build.
(() => {
  const LOST = "Error displaying widget: model not found";
  const WORKSPACE = /\/workspaces\/gems-and-gold(\/|$)/;
  const ASKS = /^lesson\.predict\(/m;
  const PREDICTED = "gems-and-gold-predicted"; // in a cell's metadata

  // The cells below a prediction stay hidden while its cell shows only a picture, or nothing
  // because it is waiting to run. Once the widget is there, widgets/lessons/prediction.css decides.
  const HOLDS = `.jp-Cell:is(.gg-asks, :has(.gg-answer)):not(
    .gg-predicted, :has(.gg-answer[open], .gg-predict, [data-mime-type$="stderr"]))`;
  const STYLE = `
    ${HOLDS} ~ .jp-Cell { display: none !important; }
    ${HOLDS}::after {
      content: "The rest of the lesson appears once you have predicted. If the question has no buttons: Run ▸ Run All Cells.";
      color: var(--jp-ui-font-color2);
      display: block;
      padding: 4px 0 0 80px;
    }
    .gg-still img { max-width: 100%; }`;

  // The kernel keeps the prediction itself. The notebook notes only that there is one, so that it
  // reopens with the reader's work on show before any kernel has run.
  function markPrediction({ model, node }) {
    const card = node.querySelector(".gg-predict");
    if (card?.matches(".gg-own")) model.setMetadata(PREDICTED, true);
    else if (card && model.getMetadata(PREDICTED)) model.deleteMetadata(PREDICTED);
    node.classList.toggle("gg-asks", ASKS.test(model.sharedModel.getSource()));
    node.classList.toggle("gg-predicted", Boolean(model.getMetadata(PREDICTED)));
  }

  // Run All selects the last cell. If that is hidden, the reader is taken to what hides it.
  function leaveHiddenCell(notebook) {
    if (!notebook.activeCell?.node.matches(`:is(${HOLDS}, :has(.gg-waiting)) ~ .jp-Cell`)) return;
    const asking = notebook.widgets.find(({ node }) => node.matches(`${HOLDS}, :has(.gg-waiting)`));
    notebook.activeCellIndex = notebook.widgets.indexOf(asking);
    if (asking.node.getBoundingClientRect().top < notebook.node.getBoundingClientRect().top) {
      asking.node.scrollIntoView({ block: "center" });
    }
  }

  // A saved widget outlives its kernel only as the picture that was stored with it.
  function showPictures({ outputArea }) {
    outputArea.widgets.forEach((item, index) => {
      const node = item.node.querySelector(".jp-OutputArea-output.jupyter-widgets");
      if (node?.firstChild?.nodeValue !== LOST) return;
      const output = outputArea.model.get(index);
      const picture = output.trusted && output.data["text/html"];
      node.classList.add("gg-still", "jp-RenderedHTMLCommon");
      if (picture) node.innerHTML = [picture].flat().join("");
      else node.textContent = "This widget's kernel has stopped. Run its cell again.";
    });
  }

  function tendNotebooks(app) {
    for (const { content: notebook } of app.shell.widgets("main")) {
      if (!notebook?.activeCell) continue;
      for (const cell of notebook.widgets.filter(({ outputArea }) => outputArea)) {
        showPictures(cell);
        markPrediction(cell);
      }
      leaveHiddenCell(notebook);
    }
  }

  function activate(app) {
    if (!app.shell.collapseLeft) return; // Voila loads JupyterLab's extensions too
    document.head.appendChild(document.createElement("style")).textContent = STYLE;
    setInterval(tendNotebooks, 200, app); // nothing signals that a widget was not found
    if (WORKSPACE.test(location.pathname)) app.restored.then(() => app.shell.collapseLeft());
  }

  const plugin = { id: "gems-and-gold:lessons", autoStart: true, activate };
  (window._JUPYTERLAB ??= {})["gems-and-gold"] = {
    init() {},
    get: async () => () => ({ __esModule: true, default: plugin }),
  };
})();
