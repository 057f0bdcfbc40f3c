// Keeps the scene that the game sends, and redraws what depends on the parts that changed.

import { drawCard, drawClock, drawVerdict, fitText } from "./card.js";
import { $ } from "./dom.js";
import { Link } from "./link.js";
import { drawCaptions, drawPlayers, drawPoster, drawStatus, drawSummary } from "./panels.js";
import { Remote } from "./remote.js";
import { Setup } from "./setup.js";
import { drawTokens } from "./tokens.js";
import { drawMarks, drawWheel } from "./wheel.js";

const main = document.querySelector("main");
const scene = {};
const undrawn = new Set();
let frame = 0;
const link = new Link(receive, showLink);
const remote = new Remote((order) => link.send(order));
const setup = new Setup((plan) => link.send({ start: plan, prompt: scene.prompt }), scene);

const drawings = [
  [["stage"], ({ stage }) => (document.body.dataset.stage = stage)],
  [["wheel", "categories", "stage"], drawWheel],
  [["players", "journeys", "verdict"], drawTokens],
  [["card", "verdict"], drawMarks],
  [["players", "categories"], drawPlayers],
  [["players", "categories", "stage"], drawSummary],
  [["poster"], drawPoster],
  [["verdict"], drawVerdict],
  [["card", "categories"], drawCard],
  [["status", "card"], drawClock],
  [["captions"], drawCaptions],
  [["status"], drawStatus],
  [["card", "players", "verdict", "stage"], fitText],
  [["prompt"], () => remote.follow(scene)],
  [["prompt"], () => setup.finish()],
];

function receive({ problem, ...changes }) {
  if (problem) (setup.waiting ? setup : remote).complain(problem);
  if (scene.run && changes.run && changes.run !== scene.run) {
    location.reload(); // the program has restarted, perhaps as a newer version
    return;
  }
  Object.assign(scene, changes);
  for (const name of Object.keys(changes)) undrawn.add(name);
  cancelAnimationFrame(frame);
  frame = requestAnimationFrame(redraw); // so that a slow TV draws only the latest of a burst
}

function redraw() {
  if (!scene.prompt || !$("join").hidden) return;
  main.hidden = false;
  for (const [parts, draw] of drawings) {
    if (parts.some((name) => undrawn.has(name))) draw(scene);
  }
  undrawn.clear();
}

function showLink(state) {
  const locked = state === "locked";
  $("join").hidden = !locked;
  $("offline").hidden = locked || state === "open";
  $("offline").textContent = state;
  document.body.classList.toggle("offline", state !== "open");
  if (locked) main.hidden = true;
  if (state === "open") navigator.wakeLock?.request("screen").catch(() => {});
}

async function join(code) {
  $("join-problem").textContent = await link.join(code);
}

/** The QR code carries the join code after a "#". */
function joinByAddress() {
  const code = location.hash.slice(1);
  history.replaceState(null, "", location.pathname);
  if (code) join(code);
}

$("join").onsubmit = (event) => {
  event.preventDefault();
  join($("code").value);
};
$("show-remote").onclick = ({ currentTarget }) => {
  currentTarget.setAttribute("aria-pressed", document.body.classList.toggle("with-remote"));
  fitText();
};
addEventListener("resize", fitText);
addEventListener("hashchange", joinByAddress);
joinByAddress();
link.mend();
