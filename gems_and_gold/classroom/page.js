// The student's page. It shows what the room sends, and holds no rule and no clock of its own.
"use strict";

const FINAL = 4000; // the room has dismissed this tab
const TOO_BIG = 1009;
const SILENCE_MS = 10000; // the room pings every three seconds
const TEXTS = "name title rules value_label value price button headline status profit".split(" ");

const byId = (id) => document.getElementById(id);
const joinForm = byId("join");
const sealedForm = byId("sealed");

// The token is this student's only proof of who they are. The phone makes it, so that a join
// whose answer is lost can simply be sent again.
const me = { token: newToken(), ...remembered() };
let socket = null;
let joined = false;
let heardAt = 0;
let shown = {};

function newToken() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

function remembered() {
  try {
    return JSON.parse(localStorage.getItem("gems-and-gold"));
  } catch {
    return {}; // storage is switched off
  }
}

function remember() {
  try {
    localStorage.setItem("gems-and-gold", JSON.stringify(me));
  } catch {
    // Without storage the page still works, until it is reloaded.
  }
}

function setText(id, text) {
  if (byId(id).textContent !== (text || "")) byId(id).textContent = text || "";
  byId(id).hidden = !text;
}

function draw(screen) {
  if (screen.round !== shown.round) sealedForm.reset();
  if (screen.round !== shown.round || screen.control !== shown.control) setText("refusal", "");
  shown = screen;
  for (const id of TEXTS) setText(id, screen[id]);
  byId("card").hidden = !screen.value;
  byId("clock").hidden = !screen.price;
  byId("button").disabled = Boolean(screen.paused);
  sealedForm.hidden = screen.control !== "amount";
  joinForm.hidden = true;
  byId("play").hidden = false;
}

function askToJoin(reason) {
  hangUp();
  joinForm.hidden = false;
  byId("play").hidden = byId("offline").hidden = true;
  setText("name", "");
  setText("refusal", reason);
}

function hangUp() {
  if (socket) {
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
  }
  socket = null;
  joined = false;
}

function connect() {
  hangUp();
  heardAt = Date.now();
  socket = new WebSocket(`ws://${location.host}/socket`);
  socket.onopen = () => socket.send(JSON.stringify({ type: "join", ...me }));
  socket.onmessage = (event) => receive(JSON.parse(event.data));
  socket.onclose = ({ code, reason }) => {
    joined = false;
    if (code === FINAL || code === TOO_BIG) {
      askToJoin(code === FINAL ? reason : "That message was too long for the room.");
    } else {
      byId("offline").hidden = false;
    }
  };
}

function receive(message) {
  heardAt = Date.now();
  if (message.type === "ping") {
    socket.send(JSON.stringify({ type: "pong" }));
  } else if (message.type === "refused") {
    if (!joined) return askToJoin(message.reason);
    draw(shown);
    setText("refusal", message.reason);
  } else {
    if (message.type === "saved") setText("refusal", "");
    joined = byId("offline").hidden = true;
    draw(message.screen);
  }
}

function act(action) {
  if (!joined) return setText("refusal", "Not sent: there is no connection. Try again.");
  socket.send(JSON.stringify({ ...action, round: shown.round }));
  setText("status", "Sending…");
}

// A phone that wakes up often holds a dead connection that still looks open.
function stayConnected() {
  if (socket && (socket.readyState === WebSocket.CLOSED || Date.now() - heardAt > SILENCE_MS)) {
    byId("offline").hidden = false;
    connect();
  }
}

joinForm.onsubmit = (event) => {
  event.preventDefault();
  me.code = joinForm.code.value.trim().toUpperCase();
  me.name = joinForm.student.value;
  remember();
  history.replaceState(null, "", `#${encodeURIComponent(me.code)}`);
  connect();
};
sealedForm.onsubmit = (event) => {
  event.preventDefault();
  sealedForm.amount.blur(); // puts the keyboard away, which would hide the answer
  act({ type: "bid", amount: sealedForm.amount.value });
};
byId("out").onclick = () => act({ type: "bid", amount: null });
byId("button").onclick = () => act({ type: shown.control });
document.addEventListener("visibilitychange", stayConnected);
setInterval(stayConnected, 1000);

function start() {
  const code = location.hash.slice(1).toUpperCase() || me.code || "";
  joinForm.code.value = code;
  joinForm.student.value = me.name || "";
  if (me.name && code === me.code) connect();
  else askToJoin("");
}
window.addEventListener("hashchange", start); // another room's QR code was scanned
start();
