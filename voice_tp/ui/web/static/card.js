// The card with the question or the choice, its clock, and the last verdict.

import { $, capitalised, chip, html, icon, svg } from "./dom.js";

const SMALLEST_TEXT = 0.3;
const PIPS = { 1: [4], 2: [2, 6], 3: [2, 4, 6], 4: [0, 2, 6, 8], 5: [0, 2, 4, 6, 8], 6: [0, 2, 3, 5, 6, 8] };

export function drawCard({ card, categories, wheel }) {
  const about = [card.colour !== null && categories[card.colour].name, card.stake].filter(Boolean).join(" · ");
  const picture = card.colour !== null ? chip(categories, card.colour) : card.die !== null && die(card.die);
  $("card").dataset.colour = card.colour ?? "";
  $("card").dataset.kind = card.kind;
  $("heading").hidden = !card.player;
  $("heading").replaceChildren(
    html("p", {}, html("b", {}, card.player), html("span", {}, capitalised(about))), picture || "");
  $("asking").textContent = card.text;

  const button = ({ phrase, label, space }) => {
    const colour = space === null ? categories.findIndex(({ name }) => name === label) : wheel.spaces[space].colour;
    const badge = card.kind !== "answer" && colour !== null && colour >= 0 && chip(categories, colour);
    const spot = space !== null && icon(wheel.spaces[space].kind === "hub" ? "crown" : "die");
    return html("button", { "data-say": phrase }, badge || spot, html("span", {}, label));
  };
  $("options").replaceChildren(...card.options.map(button));
  $("others").replaceChildren(...card.others.map(button));
  $("other-moves").hidden = card.others.length === 0;
  $("other-moves").open = false;
}

function die(value) {
  const pips = PIPS[value].map((n) => svg("circle", { cx: 9 + (n % 3) * 9, cy: 9 + Math.floor(n / 3) * 9, r: 3.2 }));
  return svg("svg", { class: "die", viewBox: "0 0 36 36", role: "img", "aria-label": `Rolled ${value}` },
    svg("rect", { width: 36, height: 36, rx: 7 }), ...pips);
}

/** A TV cannot scroll, so long words shrink until they fit. */
export function fitCard() {
  for (const panel of [$("words"), $("verdict")]) {
    for (let size = 1; size >= SMALLEST_TEXT; size *= 0.96) {
      panel.style.setProperty("--fit", size);
      if (panel.scrollHeight <= panel.clientHeight + 1) break;
    }
  }
}

export function drawClock({ card, status }) {
  const left = status.seconds_left ?? card.seconds;
  $("clock").hidden = card.seconds === 0;
  $("clock").style.setProperty("--left", left / (card.seconds || 1));
  $("clock").classList.toggle("urgent", left <= 5);
  $("seconds").textContent = `${left} s`;
}

export function drawVerdict({ verdict }) {
  const panel = $("verdict");
  panel.hidden = !verdict;
  document.body.classList.toggle("telling", Boolean(verdict?.telling));
  if (!verdict) return;
  const { player, right, wedge, question } = verdict;
  panel.className = right ? "right" : "wrong";
  panel.replaceChildren(
    icon(panel.className),
    html("b", {}, wedge ? `${player} wins the ${wedge} wedge` : `${player} ${right ? "was right" : "missed"}`),
    html("p", {}, question));
}
