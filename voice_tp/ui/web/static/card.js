// The card with the question or the choice, its clock, and the last verdict.

import { $, capitalised, chip, html, icon, svg } from "./dom.js";

const SMALLEST_TEXT = 0.3;
const URGENT_SECONDS = 5;
const PIPS = { 1: [4], 2: [2, 6], 3: [2, 4, 6], 4: [0, 2, 6, 8], 5: [0, 2, 4, 6, 8], 6: [0, 2, 3, 5, 6, 8] };

export function drawCard({ card, categories, wheel }) {
  const about = [card.colour !== null && categories[card.colour].name, card.stake].filter(Boolean).join(" · ");
  const picture = card.colour !== null ? chip(categories, card.colour) : card.die !== null && die(card.die);
  $("card").dataset.colour = card.colour ?? "";
  $("card").dataset.kind = card.kind;
  $("heading").hidden = !card.player;
  $("player").textContent = card.player;
  $("about").textContent = capitalised(about);
  $("badge").replaceChildren(picture || "");
  $("badge").hidden = card.seconds > 0; // the clock takes its place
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

/** A TV cannot scroll, and a phone should not have to, so long words shrink until they fit. */
export function fitText() {
  for (const panel of [$("words"), $("verdict"), $("summary")]) {
    const fits = (size) => {
      panel.style.setProperty("--fit", size);
      return panel.scrollHeight <= panel.clientHeight + 1;
    };
    if (fits(1)) continue;
    let size = SMALLEST_TEXT;
    for (let step = (1 - size) / 2; step > 0.02; step /= 2) {
      if (fits(size + step)) size += step;
    }
    fits(size);
  }
}

export function drawClock({ card, status }) {
  const left = status.seconds_left ?? card.seconds;
  $("clock").hidden = card.seconds === 0;
  $("clock").style.setProperty("--left", left / (card.seconds || 1));
  $("clock").classList.toggle("urgent", left <= URGENT_SECONDS);
  $("clock").textContent = left;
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
