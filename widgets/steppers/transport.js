// The page's half of transport.py.

const AUTOPLAY_MS = 1500;
const REST_MS = 50; // between two steps sent to Python
const BURST_REST_MS = 300; // likewise, once clicks come faster than steps are drawn
const KEYS = { Home: "first", ArrowLeft: "back", ArrowRight: "next", End: "last", p: "play" };

function render({ model, el }) {
  el.classList.add("gg-transport");
  el.innerHTML = `
    <button class="gg-button" name="first" title="Home">First</button>
    <button class="gg-button" name="back" title="Left arrow">Back</button>
    <button class="gg-button gg-primary" name="next" title="Right arrow">Next</button>
    <button class="gg-button" name="last" title="End">Last</button>
    <button class="gg-button" name="play" title="P">Play</button>
    <input type="range" min="0" aria-label="Step">
    <output></output>`;
  const scrubber = el.querySelector("input");
  const player = el.querySelector("[name=play]");
  const last = () => model.get("length") - 1;
  let timer = 0;
  let unsent = null;
  let clicks = 0; // since the last send
  let resting = 0;
  const current = () => unsent ?? model.get("index");

  function send() {
    resting = unsent === null ? 0 : setTimeout(send, clicks > 1 ? BURST_REST_MS : REST_MS);
    if (!resting) return;
    clicks = 0;
    model.set("index", unsent);
    model.save_changes();
    unsent = null;
  }

  function go(index) {
    unsent = Math.max(0, Math.min(index, last()));
    clicks += 1;
    if (!resting) send();
    draw();
  }

  function stop() {
    clearInterval(timer);
    timer = 0;
    player.textContent = "Play";
  }

  function play() {
    if (current() === last()) go(0);
    player.textContent = "Pause";
    timer = setInterval(() => {
      go(current() + 1);
      if (current() === last()) stop();
    }, AUTOPLAY_MS);
  }

  function act(name) {
    const wasPlaying = timer;
    stop();
    const index = current();
    if (name !== "play") go({ first: 0, back: index - 1, next: index + 1, last: last() }[name]);
    else if (!wasPlaying) play();
  }

  function draw() {
    scrubber.max = last();
    scrubber.value = current();
    el.querySelector("output").textContent = `${current() + 1} of ${last() + 1}`;
  }

  for (const control of el.children) control.dataset.lmSuppressShortcuts = "true";
  el.addEventListener("click", ({ target }) => target.name && act(target.name));
  el.addEventListener("keydown", (event) => {
    if (!KEYS[event.key] || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    event.stopPropagation();
    act(KEYS[event.key]);
  });
  scrubber.addEventListener("input", () => {
    stop();
    go(Number(scrubber.value));
  });
  model.on("change:index", draw);
  model.on("change:length", draw);
  draw();
  return () => {
    stop();
    model.off("change:index", draw);
    model.off("change:length", draw);
  };
}

export default { render };
