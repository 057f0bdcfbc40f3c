// What stands beside the board: players, captions, the microphone, the way to join, and the results.

import { $, chip, html, icon, svg } from "./dom.js";
import { face } from "./tokens.js";

const ACTIVITIES = {
  speaking: ["speaker", "Speaking"],
  listening: ["microphone", "Listening"],
  muted: ["muted", "Muted"],
  "push to talk": ["muted", "Push to talk"],
  "no microphone": ["muted", "No microphone"],
};

const portrait = (player) => svg("svg", { class: "portrait", viewBox: "-45 -45 90 90", "aria-hidden": true }, face(player));

export function drawPlayers({ players, categories }) {
  const row = (player) => {
    const held = player.wedges.map((colour) => categories[colour].name).join(", ") || "none";
    const chips = categories.map((_, colour) => {
      const wedge = chip(categories, colour);
      wedge.classList.toggle("missing", !player.wedges.includes(colour));
      return wedge;
    });
    return html("li", { "aria-current": player.turn },
      portrait(player),
      html("b", {}, player.name),
      html("span", { class: "wedges", role: "img", "aria-label": `Wedges: ${held}` }, ...chips));
  };
  $("players").replaceChildren(...players.map(row));
  $("players").classList.toggle("many", players.length > 3);
}

export function drawSummary({ stage, players, categories }) {
  if (stage !== "over") return $("summary").replaceChildren();
  const winner = players.find(({ won }) => won);
  const ranked = [...players].sort((a, b) =>
    b.won - a.won || b.wedges.length - a.wedges.length || b.total.right - a.total.right);
  const score = ({ right, asked }) => (asked ? [html("b", {}, right), `/${asked}`] : ["–"]);
  const heading = ({ name }, colour) =>
    html("th", { scope: "col", "aria-label": name }, chip(categories, colour), html("span", {}, name));
  const cell = (player) => (result, colour) => {
    const held = player.wedges.includes(colour);
    return html("td", { "data-colour": held && colour, title: held && "Wedge won" }, ...score(result));
  };
  const row = (player) =>
    html("tr", {},
      html("th", { scope: "row" }, html("span", {}, portrait(player), html("b", {}, player.name))),
      ...player.results.map(cell(player)),
      html("td", { class: "total" }, ...score(player.total)));
  $("summary").replaceChildren(
    html("h1", {}, icon("crown"), `${winner.name} wins!`),
    html("table", {},
      html("caption", {}, "Right answers out of those asked. A filled square is a wedge won."),
      html("thead", {}, html("tr", {}, html("td"), ...categories.map(heading), html("th", { scope: "col" }, "All"))),
      html("tbody", {}, ...ranked.map(row))));
}

export function drawCaptions({ captions }) {
  const line = ({ text, heard }) => html("li", { class: heard ? "heard" : "said" }, heard ? `“${text}”` : text);
  $("captions").replaceChildren(...captions.map(line));
}

export function drawStatus({ status }) {
  const [picture, words] = ACTIVITIES[status.activity];
  $("meter").style.setProperty("--level", status.level);
  if (document.body.dataset.activity === status.activity) return;
  document.body.dataset.activity = status.activity;
  $("status").replaceChildren(icon(picture), words);
}

export function drawPoster({ poster }) {
  $("poster").hidden = !poster;
  if (!poster) return;
  $("qr").src = poster.picture;
  $("address").textContent = poster.address;
  $("join-code").textContent = `${poster.code.slice(0, 3)} ${poster.code.slice(3)}`;
}
